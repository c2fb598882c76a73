import { type Stacks, stacksOf, type Status, STATUS, STATUSES, type StatusRow } from "./statuses.ts";
import type { Rarity } from "./trade.ts";

/** Everything that a GM may change for a world. */
export interface HouseRules extends Partial<Record<`${Status}Disadvantage`, boolean>> {
  evasionBase: number;
  npcCriticalDoubles: boolean;
  /** A part's flat bonus counts even when armor stops all of its dice. */
  flatAlwaysCounts: boolean;
  /** A ranged attack beyond its range has disadvantage. */
  rangeDisadvantage: boolean;
  /** Whoever can see a token knows its armor class and its present grade. */
  armorInSight: boolean;
  /** With this off, every condition is a plain marker. */
  conditionsWork: boolean;
  /** A wearer who is not proficient in their suit has disadvantage on Dexterity checks. */
  untrainedDisadvantage: boolean;
  /** A powered suit gives advantage on Strength checks. */
  poweredAdvantage: boolean;
  /** The most that effects and mods together add to a grade. Null sets no limit. */
  mostGradeBonus: number | null;
  /** The turns that a dying character has. 0 leaves death to the table. */
  dyingTurns: number;
  /** How many short rests heal between long ones. Null sets no limit. */
  shortRests: number | null;
  /** Tokens of one enemy are numbered, share an initiative and take their turns together. */
  squads: boolean;
  /** Players can undo what cards did to their own creatures. */
  playersUndo: boolean;
  /** Players pay for gear and can sell it, and take features and powers only by building and levelling. */
  trade: boolean;
  /** Players can buy from the compendia and the sidebar. With this off, only merchants sell. */
  catalogue: boolean;
  /** The rarest gear that players can buy. */
  onSale: Rarity;
  /** What a new character has to spend. */
  budget: number;
  /** The damage formula at the start of a creature's turn. */
  tick: Partial<Record<Status, string>>;
  /** What each stack costs: feet, points on a d20 roll, grade or Evasion. */
  perStack: Partial<Stacks>;
  /** The stacks lost at the end of a creature's turn. */
  decay: Stacks;
}

/** One column of the status table, for the statuses that have it. */
function column<Value>(valueOf: (row: StatusRow) => Value | undefined, suffix = ""): Record<string, Value> {
  const cells = STATUSES.map((status) => [status + suffix, valueOf(STATUS[status])]);
  return Object.fromEntries(cells.filter(([, value]) => value !== undefined));
}

export const STANDARD_RULES: HouseRules = {
  evasionBase: 8,
  npcCriticalDoubles: true,
  flatAlwaysCounts: false,
  rangeDisadvantage: true,
  armorInSight: true,
  conditionsWork: true,
  untrainedDisadvantage: true,
  poweredAdvantage: true,
  mostGradeBonus: 2,
  dyingTurns: 3,
  shortRests: 2,
  squads: true,
  playersUndo: true,
  trade: true,
  catalogue: true,
  onSale: "uncommon",
  budget: 600,
  tick: column(({ tick }) => tick),
  perStack: column(({ perStack }) => perStack?.by),
  decay: stacksOf(column(({ decay }) => decay)),
  ...column(({ disadvantage }) => disadvantage, "Disadvantage"),
};

/** What each status takes off one value, as negative numbers. */
export function penaltiesTo(
  value: NonNullable<StatusRow["perStack"]>["lowers"],
  stacks: Stacks,
  rules: HouseRules,
): [Status, number][] {
  const lowering = STATUSES.filter((status) => STATUS[status].perStack?.lowers === value);
  return lowering.map((status) => [status, -stacks[status] * (rules.perStack[status] ?? 0)]);
}
