/** The rules again, as simply as they can be put, for the few things that the soak plays with. It shares no code. */
import { OBJECTS } from "./map/things.ts";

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
  /** A hit leaves an effect with the weapon's name, for this many of the target's turns. */
  turns?: number;
  /** Its radius, in feet. */
  blast?: number;
  /** The name of the item of which an attack spends one: its ammunition, or itself. */
  spends?: string;
  /** A power with no range is melee too. */
  melee?: boolean;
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
  net: { dice: "1d4", type: "bludgeoning", ap: 0, kinetic: true, turns: 2 },
  hex: { dice: "1d4", type: "force", ap: 0, kinetic: false, turns: 1 },
  club: { dice: "1d6", type: "bludgeoning", ap: 1, kinetic: true, melee: true },
  grenade: { dice: "2d6", type: "piercing", ap: 0, kinetic: true, blast: 5 },
  carbine: { dice: "1d8", type: "piercing", ap: 1, kinetic: true, spends: "slugs" },
  bomb: { dice: "2d4", type: "slashing", ap: 0, kinetic: true, spends: "bomb" },
  surge: { dice: "1d6", type: "force", ap: 0, kinetic: false, spends: "surge", melee: true },
};

/** What one of each kind of stack costs. It sells for half, with the total rounded down. */
export const PRICES: Record<string, number> = { rations: 3, slugs: 2, bomb: 7 };

/** Any rest brings its uses back. */
export const POWER = { name: "surge", uses: 20 };

/** The only talent on offer, and the first level that brings one. */
export const TALENT = { name: "knack", level: 2 };

/** With a Constitution modifier of 0. */
export const HEALTH_PER_LEVEL = 3;

type Stacks = Record<string, number>;

/** A creature. `marked` counts boxes, `n` the N boxes among them, and `half` an odd Hit on one of those. */
export interface Combatant {
  marked: number;
  n: number;
  half: number;
  stacks: Stacks;
  effects: Record<string, { turns: number; counts: boolean }>;
  /** While a character is down. `left` counts turns, and `spent` has the cards and the turn that cannot take another. */
  fate?: "stable" | "dead" | { left: number; counts: boolean; spent: string[] };
}

/** A character is in the combat, or else only stands by. */
export type Role = "fighter" | "bystander" | "npc" | "object";

/** What one change does. `boxes` and `money` come from an edit by hand. */
export interface Outcome {
  damage?: number;
  n?: number;
  hits?: number;
  boxes?: number;
  money?: number;
  stacks?: Stacks;
  effect?: string;
  rests?: boolean;
  turn?: "start" | "end";
  stabilises?: boolean;
  /** It is a hit in melee. */
  melee?: boolean;
  /** A card says that a falling maximum has put it down. */
  falls?: boolean;
  byGM?: boolean;
}

/** A creature as one tab shows it. */
export interface View {
  /** The name of its row in `OBJECTS`, if it is an object. */
  object?: string;
  suit: string;
  hp: number;
  max: number;
  stacks: Stacks;
}

export interface Shot {
  name: string;
  weapon: Weapon;
  /** Fire and triggers have none. */
  roll?: { natural: number; total: number; byCharacter: boolean };
  results: number[];
  ignition: number;
  /** The grade of the object that is its target's cover. */
  cover?: number;
  /** The flammability of what its target stands in. */
  fuel?: string;
}

export interface Rulings {
  scale?: number;
  verdict?: string | null;
}

const ON_HIT: Record<string, string> = { cold: "chilled", electric: "distracted", acid: "corroding" };

const IGNITES_ON: Record<string, number> = { resistant: 9, flammable: 7, very: 5, extremely: 3 };

export function strike({ name, weapon, cover, ...shot }: Shot, view: View, { scale = 1, verdict }: Rulings): Outcome {
  const { suit, stacks } = view;
  const object = OBJECTS[view.object ?? ""];
  const roll = object ? undefined : shot.roll;
  const evasion = 8 + SUITS[suit]!.evasion - (stacks.stunned ?? 0) + (cover === undefined ? 0 : 2);
  const misses = roll && (roll.natural === 1 || (roll.natural < 20 && roll.total < evasion));
  if (verdict ? verdict !== "hit" : misses) return {};
  if (object && !object.isHarmedBy(weapon.type)) return {};
  const armored = weapon.kinetic && !(roll?.natural === 20 && roll.byCharacter);
  const grade = Math.max((object ?? SUITS[suit]!).grade - (stacks.corroding ?? 0), cover ?? 0);
  const threshold = armored ? grade - weapon.ap : 0;
  const damage = Math.floor(shot.results.reduce((dealt, die) => dealt + (die > threshold ? die : 0), 0) * scale);
  const ignitesOn = Math.min(IGNITES_ON[object?.flammability ?? "resistant"]!, IGNITES_ON[shot.fuel ?? "resistant"]!);
  const gains: Stacks = {};
  if (weapon.type in ON_HIT && (!object || weapon.type === "acid")) gains[ON_HIT[weapon.type]!] = 1;
  if (weapon.type === "fire" && shot.ignition >= ignitesOn) gains.burning = 1;
  if (weapon.type === "psychic" && damage > 0) gains.stunned = 1;
  const n = weapon.type === "necrotic" ? damage : 0;
  return { damage, n, stacks: gains, melee: weapon.melee, ...(weapon.turns && !object && { effect: name }) };
}

/** The boxes as a sheet with this maximum shows them. */
export function boxesOf({ marked, n, half, fate }: Pick<Combatant, "marked" | "n" | "half" | "fate">, max: number) {
  const shown = fate === "dead" ? max : Math.max(0, Math.min(marked, max));
  const marks = Math.min(n, shown);
  return { marked: shown, n: marks, half: marks > 0 ? half : 0 };
}

const isRaised = ({ byGM, boxes = 0 }: Outcome) => Boolean(byGM) && boxes > 0;

function moveBoxes(combatant: Combatant, outcome: Outcome, max: number) {
  if (combatant.fate === "dead" && !isRaised(outcome)) return {};
  const before = boxesOf(combatant, max);
  const row = boxesOf({ ...before, marked: before.marked - (outcome.boxes ?? 0) }, max);
  for (let point = 0; point < (outcome.damage ?? 0) && row.marked < max; point++) {
    row.marked++;
    if (point < (outcome.n ?? 0)) row.n++;
  }
  for (let hit = 0; hit < (outcome.hits ?? 0) && row.marked > 0; hit++) {
    if (row.marked > row.n) row.marked--;
    else if (row.half === 0) row.half = 1;
    else Object.assign(row, { marked: row.marked - 1, n: row.n - 1, half: 0 });
  }
  return String(Object.values(row)) === String(Object.values(before)) ? {} : row;
}

function fateOf(
  before: Combatant,
  after: Combatant,
  outcome: Outcome,
  { max, role, cause }: Setting,
): Combatant["fate"] {
  const { fate } = before;
  if (fate === "dead" && !isRaised(outcome)) return fate;
  if (after.marked < max || role === "npc" || role === "object") return undefined;
  if (fate === "dead") return fate;
  const isWound = Boolean(outcome.damage);
  if (before.marked < max || (outcome.falls && !fate) || (isWound && typeof fate !== "object"))
    return role === "fighter" ? { left: 3, counts: false, spent: [cause] } : "stable";
  if (typeof fate !== "object") return fate;
  if (outcome.hits || outcome.stabilises) return "stable";
  const isNew = !fate.spent.includes(cause);
  const left = fate.left - Number((isWound && isNew) || (outcome.turn === "end" && fate.counts));
  const counts = fate.counts || (outcome.turn === "start" && isNew);
  return left === 0 ? "dead" : { left, counts, spent: isWound ? [...fate.spent, cause] : fate.spent };
}

interface Setting {
  max: number;
  role: Role;
  /** The card or the turn that the change is part of. */
  cause: string;
}

export function suffer(before: Combatant, outcome: Outcome, setting: Setting): Combatant {
  const { max } = setting;
  const combatant = {
    ...before,
    stacks: { ...before.stacks },
    effects: Object.fromEntries(Object.entries(before.effects).map(([name, effect]) => [name, { ...effect }])),
    ...moveBoxes(before, outcome, max),
    ...(outcome.rests && { stacks: {}, effects: {} }),
  };
  const fades = outcome.turn === "end" ? Object.keys(combatant.stacks).filter((status) => status !== "burning") : [];
  for (const [status, gain] of [
    ...Object.entries(outcome.stacks ?? {}),
    ...fades.map((status) => [status, -1] as const),
  ]) {
    const count = Math.min((combatant.stacks[status] ?? 0) + gain, status === "burning" ? 1 : Infinity);
    if (count > 0) combatant.stacks[status] = count;
    else delete combatant.stacks[status];
  }
  for (const [name, effect] of Object.entries(combatant.effects)) {
    if (outcome.turn === "start") effect.counts = true;
    if (outcome.turn === "end" && effect.counts && --effect.turns === 0) delete combatant.effects[name];
  }
  if (outcome.effect) combatant.effects[outcome.effect] = { turns: WEAPONS[outcome.effect]!.turns!, counts: false };
  return { ...combatant, fate: fateOf(before, combatant, outcome, setting) };
}
