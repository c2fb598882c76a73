/** What several kinds of card have in common. */
import * as v from "valibot";
import { AREA_SHAPES } from "../rules/area.ts";
import { naturalOf } from "../rules/d20.ts";
import { LIMITS } from "../rules/limits.ts";
import { passes } from "../rules/rolls.ts";
import { tableOf } from "../rules/tables.ts";
import { sentence, type Sentence } from "../schema/language.ts";
import {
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
import type { Author, PendingReason, Step, Viewer } from "./kind.ts";

export const TargetsSchema = listOf(CardTargetSchema, LIMITS.targets);

export const SourceSchema = v.object({ actor: Id, item: Id, hidden: v.boolean(), ammunition: v.nullable(v.string()) });

/** The fields of a card for the use of an item. */
export const USE_FIELDS = {
  title: v.string(),
  img: v.nullable(v.string()),
  source: SourceSchema,
  effects: listOf(AppliedEffectSchema, LIMITS.effects),
  /** The size of its area in feet, on a card that is still to be given its targets. */
  ...tableOf(AREA_SHAPES, () => v.optional(Count)),
  /** Its area was put on the map, so its author gives it no targets afterwards. */
  placed: v.optional(v.boolean()),
  targets: TargetsSchema,
};

/** Which of its attacker's attacks in one turn a card is, if that has more than one to an action. */
export const AttackCountSchema = v.optional(v.object({ turn: Id, nth: Count, of: Count }));

export function countLines(count: v.InferOutput<typeof AttackCountSchema>): Sentence[] {
  return count ? [sentence(count.nth > 0 ? "Card.nthAttack" : "Card.attacks", count)] : [];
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

export const checkLine = (check: AskedCheck): Sentence =>
  sentence(`Checks.Label.${check.success ?? "plain"}`, { name: nameOfCheck(check), difficulty: check.difficulty });

/** A check that its roller made as they posted the card. */
export const OwnCheckSchema = v.omit(RolledCheckSchema, ["passed"]);
export type OwnCheck = v.InferOutput<typeof OwnCheckSchema>;

export const totalOf = ({ test, d20s }: OwnCheck) => naturalOf(test.mode, d20s) + test.bonus;

/** For the template `rolled`. */
export const ownCheckView = (viewer: Viewer, check: OwnCheck, difficulty?: number) => ({
  roll: viewer.showCheck(check.test, check.d20s),
  against: difficulty !== undefined && {
    difficulty,
    outcome: passes(totalOf(check), difficulty) ? "passed" : "failed",
  },
});
