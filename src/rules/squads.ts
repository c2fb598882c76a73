/** Several tokens of one enemy: who is in a squad, their numbers, and whom each attacks. */

/** What decides a token's squad. */
export interface Recruit {
  /** The id of the actor that it was made from, or null if it is linked and so is one of a kind. */
  baseActor: string | null;
  isNpc: boolean;
  disposition: number;
}

/** A squad is the unlinked tokens of one NPC that are on one side. The key is null for a token that is in no squad. */
export const squadKeyOf = ({ baseActor, isNpc, disposition }: Recruit) =>
  baseActor && isNpc ? `${baseActor}-${disposition}` : null;

/** `Raider 3` and core's own `Raider (3)` are both the third Raider. */
export function readNumbered(name: string): { stem: string; number: number | null } {
  const [, stem = name, plain, bracketed] = /^(.*\S)\s+(?:(\d{1,6})|\((\d{1,6})\))$/.exec(name) ?? [];
  return { stem, number: plain || bracketed ? Number(plain ?? bracketed) : null };
}

/** A token's name without its number. `baseName` is the enemy's own name, which may itself end in a number. */
export const stemOf = (name: string, baseName: string) =>
  ` ${name}`.endsWith(` ${baseName}`) ? name : readNumbered(name).stem;

/** What players take a token for. `Angry Rat 2` is still a Rat, but an Assassin named `Villager 2` is a Villager. */
export const passesFor = (name: string, baseName: string) =>
  ` ${name} `.includes(` ${baseName} `) ? baseName : stemOf(name, baseName);

/**
 * The names, with a number for each that another shares. A number that is already one token's own stays, and so does
 * a name that only one has. `baseName` is the enemy's own name, which may itself end in a number.
 */
export function numbered(names: readonly string[], baseName = ""): string[] {
  const read = names.map((name) => (name === baseName ? { stem: name, number: null } : readNumbered(name)));
  const highest = new Map<string, number>();
  for (const { stem, number } of read) highest.set(stem, Math.max(highest.get(stem) ?? 0, number ?? 0));
  return read.map(({ stem, number }, index) => {
    const alike = read.filter((other) => other.stem === stem);
    const isOwn = number !== null && alike.find((other) => other.number === number) === read[index];
    if (isOwn || alike.length === 1) return names[index]!;
    highest.set(stem, highest.get(stem)! + 1);
    return `${stem} ${highest.get(stem)}`;
  });
}

/**
 * The index of each attacker's target, given each attacker's distance to each target. No target gets two attackers more
 * than another, and no two attackers would be nearer in all if they swapped.
 */
export function shareOut(distances: readonly (readonly number[])[]): number[] {
  const targets = distances[0]?.length ?? 0;
  const least = Math.floor(distances.length / targets);
  let spare = distances.length % targets;
  const chosen = distances.map(() => -1);
  const counts = Array<number>(targets).fill(0);
  const pairs = distances.flatMap((row, attacker) => row.map((distance, target) => ({ attacker, target, distance })));
  for (const { attacker, target } of pairs.sort((one, other) => one.distance - other.distance)) {
    const isFull = counts[target]! >= least + Number(spare > 0);
    if (chosen[attacker] !== -1 || isFull) continue;
    if (counts[target]!++ === least) spare--;
    chosen[attacker] = target;
  }
  const costOf = (one: number, other: number) => distances[one]![chosen[other]!]!;
  for (let swapped = true; swapped;) {
    swapped = false;
    for (const one of chosen.keys())
      for (const other of chosen.keys()) {
        if (costOf(one, other) + costOf(other, one) >= costOf(one, one) + costOf(other, other)) continue;
        [chosen[one], chosen[other]] = [chosen[other]!, chosen[one]!];
        swapped = true;
      }
  }
  return chosen;
}
