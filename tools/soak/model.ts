/** The rules again, as simply as they can be put, for the few things that the soak plays with. It shares no code. */
const SUITS: Record<string, { grade: number; evasion: number }> = {
  none: { grade: 0, evasion: 6 },
  light: { grade: 2, evasion: 4 },
  medium: { grade: 3, evasion: 3 },
  heavy: { grade: 5, evasion: 2 },
};

export interface Weapon {
  dice: string;
  type: string;
  ap: number;
  kinetic: boolean;
}

export const WEAPONS: Record<string, Weapon> = {
  shotgun: { dice: "4d4", type: "piercing", ap: 0, kinetic: true },
  rifle: { dice: "2d8", type: "piercing", ap: 2, kinetic: true },
  torch: { dice: "1d4", type: "fire", ap: 0, kinetic: false },
  frost: { dice: "1d6", type: "cold", ap: 0, kinetic: false },
  prod: { dice: "2d6", type: "electric", ap: 1, kinetic: true },
  bile: { dice: "1d6", type: "acid", ap: 0, kinetic: true },
  rot: { dice: "1d8", type: "necrotic", ap: 0, kinetic: false },
  dread: { dice: "1d4", type: "psychic", ap: 0, kinetic: true },
};

export type Stacks = Record<string, number>;

export interface Body {
  hp: number;
  max: number;
  n: number;
  half: number;
  stacks: Stacks;
}

/** What one change does. `boxes`, `marks` and `half` come from edits by hand. */
export interface Deed {
  damage?: number;
  n?: number;
  hits?: number;
  boxes?: number;
  marks?: number;
  half?: number;
  stacks?: Stacks;
  clear?: boolean;
}

export interface Shot {
  weapon: Weapon;
  byCharacter: boolean;
  natural: number;
  total: number;
  faces: number[];
  ignition: number;
  scale: number;
}

const ON_HIT: Record<string, string> = { cold: "chilled", electric: "distracted", acid: "corroding" };

export function strike({ weapon, natural, total, ...shot }: Shot, suit: string, stacks: Stacks): Deed {
  const evasion = 8 + SUITS[suit]!.evasion - (stacks.stunned ?? 0);
  if (natural === 1 || (natural < 20 && total < evasion)) return {};
  const armored = weapon.kinetic && !(natural === 20 && shot.byCharacter);
  const threshold = armored ? SUITS[suit]!.grade - (stacks.corroding ?? 0) - weapon.ap : 0;
  const damage = Math.floor(shot.faces.reduce((dealt, face) => dealt + (face > threshold ? face : 0), 0) * shot.scale);
  const gains: Stacks = {};
  if (weapon.type in ON_HIT) gains[ON_HIT[weapon.type]!] = 1;
  if (weapon.type === "fire" && shot.ignition >= 9) gains.burning = 1;
  if (weapon.type === "psychic" && damage > 0) gains.stunned = 1;
  return { damage, n: weapon.type === "necrotic" ? damage : 0, stacks: gains };
}

export const fade = ({ stacks }: Body): Deed => ({
  stacks: Object.fromEntries(Object.keys(stacks).flatMap((status) => (status === "burning" ? [] : [[status, -1]]))),
});

function fitMarks(body: Body): void {
  body.n = Math.max(0, Math.min(body.n, body.max - body.hp));
  if (body.n === 0) body.half = 0;
}

export function suffer(before: Body, deed: Deed): Body {
  const body = { ...before, stacks: deed.clear ? {} : { ...before.stacks } };
  body.hp = Math.max(0, Math.min(body.max, body.hp + (deed.boxes ?? 0)));
  fitMarks(body);
  body.n += deed.marks ?? 0;
  body.half = deed.half ?? body.half;
  fitMarks(body);
  for (let point = 0; point < (deed.damage ?? 0) && body.hp > 0; point++) {
    body.hp--;
    if (point < (deed.n ?? 0)) body.n++;
  }
  for (let hit = 0; hit < (deed.hits ?? 0) && body.hp < body.max; hit++) {
    if (body.hp + body.n < body.max) body.hp++;
    else if (body.half === 0) body.half = 1;
    else Object.assign(body, { hp: body.hp + 1, n: body.n - 1, half: 0 });
  }
  for (const [status, gain] of Object.entries(deed.stacks ?? {})) {
    const count = Math.min((body.stacks[status] ?? 0) + gain, status === "burning" ? 1 : Infinity);
    if (count > 0) body.stacks[status] = count;
    else delete body.stacks[status];
  }
  return body;
}

/** The edit that a hand makes by typing these figures. */
export function retype(body: Body, typed: Pick<Body, "hp" | "n" | "half">): Deed {
  const wanted = { ...body, ...typed };
  fitMarks(wanted);
  const deed: Deed = { boxes: wanted.hp - body.hp };
  deed.marks = wanted.n - suffer(body, deed).n;
  if (wanted.half !== suffer(body, deed).half) deed.half = wanted.half;
  return deed;
}
