/** What several kinds of card have in common. */
import * as v from "valibot";
import { AREA_SHAPES, areaOf, type AreaShape } from "../rules/area.ts";
import { naturalOf } from "../rules/d20.ts";
import { LIMITS } from "../rules/limits.ts";
import { passes } from "../rules/rolls.ts";
import { tableOf } from "../rules/tables.ts";
import { sentence, type Sentence } from "../schema/language.ts";
import {
  AimSchema,
  AppliedEffectSchema,
  type AskedCheck,
  type CardRoll,
  CardRollSchema,
  CardTargetSchema,
  Count,
  Id,
  listOf,
  nameOfCheck,
  RolledCheckSchema,
} from "../schema/values.ts";
import { EndsSchema } from "./ending.ts";
import type { Author, PendingReason, Step, Viewer } from "./kind.ts";
import { PlacingsSchema } from "./placings.ts";

export const TargetsSchema = listOf(CardTargetSchema, LIMITS.targets);

export const SourceSchema = v.object({
  actor: Id,
  token: v.optional(Id),
  item: Id,
  hidden: v.boolean(),
  ammunition: v.nullable(v.string()),
});

/** The fields of a card for the use of an item. */
export const USE_FIELDS = {
  title: v.string(),
  img: v.nullable(v.string()),
  source: SourceSchema,
  effects: listOf(AppliedEffectSchema, LIMITS.effects),
  ends: EndsSchema,
  /** The size of its area in feet, on a card that is still to be given its targets. */
  ...tableOf(AREA_SHAPES, () => v.optional(Count)),
  /** Its item's range, for targets that are added later. */
  range: v.optional(Count),
  /** Its area was put on the map, so its author gives it no targets afterwards. */
  placed: v.optional(v.boolean()),
  /** Where each roll's area was put. */
  aims: v.optional(listOf(v.nullable(AimSchema), LIMITS.targets)),
  placings: PlacingsSchema,
  targets: TargetsSchema,
};

/** How targets are added to the card of an item's use. */
export const addingTo = (request: Partial<Record<AreaShape | "range", number>> & { placed?: boolean }) => ({
  first: !request.placed,
  area: areaOf(request),
  range: request.range,
});

/**
 * Where a card stands among its attacker's attacks in one turn, if there are several. `nth` is the last that it makes,
 * or 0 outside combat, and `of` the attacks to an action. It `takes` several for several targets, or all for an area.
 */
export const AttackCountSchema = v.optional(
  v.object({ turn: Id, nth: Count, of: Count, takes: v.optional(v.union([Count, v.literal("action")])) }),
);
export type AttackCount = v.InferOutput<typeof AttackCountSchema>;

export function countLines(count: AttackCount): Sentence[] {
  if (!count) return [];
  const { nth, of, takes } = count;
  if (takes === "action") return [sentence("Card.wholeAction")];
  if (takes) return [sentence("Card.severalAttacks", { first: Math.max(1, nth - takes + 1), last: nth || takes, of })];
  return [sentence(nth > 0 ? "Card.nthAttack" : "Card.attacks", { nth, of })];
}

/** A roll that passes a test. No kind takes another's, so a hazard cannot bring an attack roll, or a heal damage. */
export const rollThat = (test: (roll: CardRoll) => boolean) => v.pipe(CardRollSchema, v.check(test));

export const hasAttackRoll = ({ attack }: CardRoll) => Boolean(attack?.roll);

export const rollSteps = (rolls: readonly CardRoll[]): Step[] =>
  rolls.map((roll, index) => ({ name: index === 0 ? "roll" : `roll${index}`, roll }));

/** A player acts only with their own creature, and only a character's critical ignores armor. */
export function doubtAboutAttacker(attacker: string, { attack }: CardRoll, author: Author): PendingReason | null {
  if (!author.owns(attacker)) return "notOwner";
  return attack?.roll?.byCharacter && !author.isCharacter(attacker) ? "wrongKind" : null;
}

export const notOwnerUnless = (isAllowed: boolean): PendingReason | null => (isAllowed ? null : "notOwner");

/** Names a check and what a success leaves. Players are told its difficulty only if whoever asked chose to show it. */
export function checkLine(check: AskedCheck, knowsDifficulty: boolean): Sentence {
  const form = knowsDifficulty || check.shown ? "Label" : "Unshown";
  const words = { name: nameOfCheck(check), difficulty: check.difficulty };
  return sentence(`Checks.${form}.${check.success ?? "plain"}`, words);
}

/** A check that its roller made as they posted the card. */
export const OwnCheckSchema = v.omit(RolledCheckSchema, ["passed", "secrecy"]);
export type OwnCheck = v.InferOutput<typeof OwnCheckSchema>;

export const totalOf = ({ test, d20s }: OwnCheck) => naturalOf(test.mode, d20s) + test.bonus;

/** For the template `rolled`. */
export const ownCheckView = (viewer: Viewer, check: OwnCheck, difficulty?: number, shown = true) => ({
  roll: viewer.showCheck(check.test, check.d20s),
  against: difficulty !== undefined && {
    known: (shown || viewer.isGM) && { difficulty },
    outcome: passes(check.test, check.d20s, difficulty) ? "passed" : "failed",
  },
});
