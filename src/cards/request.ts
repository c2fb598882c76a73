import * as v from "valibot";
import { ResultSchema } from "../ledger/replay.ts";
import { AREA_SHAPES } from "../rules/area.ts";
import { diceToRoll, doublesDice } from "../rules/attack.ts";
import { CONDITIONS } from "../rules/conditions.ts";
import { d20Count, withReasons } from "../rules/d20.ts";
import { couldShow, countDice, type Dice, firstHalves, joinHalves } from "../rules/dice.ts";
import { LIMITS } from "../rules/limits.ts";
import { STATUSES } from "../rules/statuses.ts";
import { isOneOf, tableOf } from "../rules/tables.ts";
import { EFFECT_KEYS } from "../schema/documents.ts";
import { hash } from "../schema/hash.ts";
import {
  type AppliedEffect,
  AppliedEffectSchema,
  AskedCheckSchema,
  type CardRoll,
  CardRollSchema,
  type CardTarget,
  CardTargetSchema,
  Count,
  Id,
  listOf,
  text,
} from "../schema/values.ts";

/** What a card can ask for besides damage and healing. */
const CARD_ACTIONS = ["shortRest", "longRest", "putOut", "stabilise", "turnEnd", "check"] as const;
export type CardAction = (typeof CARD_ACTIONS)[number];

/** What a card asks for. It outlives the weapon, the attacker and any client. */
export const RequestSchema = v.object({
  title: v.string(),
  img: v.nullable(v.string()),
  /** Who acts, by UUID, and with what. */
  source: v.nullable(v.object({ actor: Id, item: Id, hidden: v.boolean(), ammunition: v.nullable(v.string()) })),
  /** The turn's id, on a card that the tracker posts. */
  turn: v.nullable(text(60)),
  /** One; or one for each attacker, or for each thing that the start of a turn does. */
  rolls: listOf(CardRollSchema, LIMITS.targets),
  action: v.nullable(v.picklist(CARD_ACTIONS)),
  effects: listOf(AppliedEffectSchema, LIMITS.effects),
  /** The size of its area in feet, on a card that is still to be given its targets. */
  ...tableOf(AREA_SHAPES, () => v.optional(Count)),
  /** Its area was put on the map, so its author gives it no targets afterwards. */
  placed: v.optional(v.boolean()),
  /** Each target makes this check, and a hazard then does to it what the result leaves. */
  check: v.optional(AskedCheckSchema),
  /** Which of its attacker's attacks in one turn this is, if that has more than one to an action. */
  count: v.optional(v.object({ turn: Id, nth: Count, of: Count })),
  targets: listOf(CardTargetSchema, LIMITS.targets),
});
export type CardRequest = v.InferOutput<typeof RequestSchema>;

/** Why a card has not been applied. */
export const PENDING_REASONS = [
  "confirm",
  "blind",
  "notOwner",
  "wrongKind",
  "dice",
  "unshown",
  "edited",
  "absent",
  "old",
  "failed",
  "dismissed",
] as const;
export type PendingReason = (typeof PENDING_REASONS)[number];

/** One thing that a card does to each target. `id` names the change in the target's ledger. */
export type Step = { id: string; index: number } & (
  { roll: CardRoll; action?: never } | { action: CardAction; roll?: never }
);

/** A turn's steps are named after the turn, so that of two cards for one turn only one can count. */
export function stepsOf(cardId: string, { turn, rolls, action }: CardRequest): Step[] {
  const steps = rolls.map((roll, index): Step => {
    const name = roll.status ?? (turn || index === 0 ? "roll" : `roll${index}`);
    return { id: `${turn ?? cardId}-${name}`, index, roll };
  });
  return action ? [...steps, { id: `${turn ?? cardId}-${action}`, index: rolls.length, action }] : steps;
}

/** Those of a card's targets that its roll with this index is for. */
export const targetsOfRoll = (targets: readonly CardTarget[], index: number) =>
  targets.filter(({ roll = index }) => roll === index);

/** The dice that are rolled after the d20, a list for each part. */
export function diceOf({ attack, healing }: Pick<CardRoll, "attack" | "healing">, d20s: readonly number[]): Dice[][] {
  if (attack) return attack.parts.map((part) => diceToRoll(part, attack.roll, d20s));
  return healing ? [healing.dice] : [];
}

/** A roll as one target meets it: with its own attack roll, and as much of the one damage roll as that earns. */
export function rollAgainst(roll: CardRoll, { reasons, d20s: own, secondD20, criticalDice }: CardTarget): CardRoll {
  const { attack, results } = roll;
  if (!attack?.roll) return roll;
  const test = withReasons(attack.roll, reasons);
  const shared = secondD20 === undefined ? results.attack : [...results.attack, secondD20];
  // A target's conditions may cancel the advantage with which the card's roll was made. Its first d20 then stands.
  const d20s = own ?? (test.mode === "normal" && attack.roll.mode !== "normal" ? shared.slice(0, 1) : shared);
  const doubles = doublesDice(test, d20s);
  const damage = results.damage.map((faces, index) => {
    const dice = attack.parts[index]?.dice ?? [];
    if (doubles) return criticalDice ? joinHalves(dice, faces, criticalDice[index] ?? []) : faces;
    return faces.length === countDice(dice) * 2 ? firstHalves(dice, faces) : faces;
  });
  return { ...roll, attack: { ...attack, roll: test }, results: { attack: d20s, damage } };
}

/** Could the roll's dice have given its results, no more and no fewer? */
function isPossible(roll: CardRoll): boolean {
  const { attack: d20s, damage } = roll.results;
  const test = roll.attack?.roll;
  const lists = diceOf(roll, d20s);
  return (
    couldShow(test ? [{ count: d20Count(test.mode), faces: 20 }] : [], d20s) &&
    lists.length === damage.length &&
    lists.every((dice, index) => couldShow(dice, damage[index]!))
  );
}

/** Whether each roll is possible as each of these targets meets it, or as it stands if there are none. */
export const arePossible = (rolls: readonly CardRoll[], targets: readonly CardTarget[]) =>
  rolls.every((roll, index) => {
    const own = targetsOfRoll(targets, index);
    return own.length > 0 ? own.every((target) => isPossible(rollAgainst(roll, target))) : isPossible(roll);
  });

/** An item's effect as a card carries it. Its id comes from its content, so the same one from any source renews it. */
export function appliedEffect({
  name,
  img,
  trigger,
  turns,
  statuses,
  changes,
  untilRest,
}: Omit<AppliedEffect, "id">): AppliedEffect {
  const content = { name, img, trigger, turns, statuses, changes, ...(untilRest && { untilRest }) };
  return { id: hash(content), ...content };
}

/**
 * As much of a card's effects as may be applied. Statuses come only as stacks. A player can write anything into
 * their own weapon, so its effects change only the system's keys, and cannot mark a creature dead.
 */
export function allowedEffects(effects: readonly AppliedEffect[], fromPlayer: boolean): AppliedEffect[] {
  const mayMark = (status: string) =>
    fromPlayer ? isOneOf(CONDITIONS, status) && status !== "dead" : !isOneOf(STATUSES, status);
  return effects.map((effect) => ({
    ...effect,
    statuses: effect.statuses.filter(mayMark),
    changes: effect.changes.filter(({ key }) => !fromPlayer || isOneOf(EFFECT_KEYS, key)),
  }));
}

/** A card's copy of a result, which it shows once the target's ledger no longer holds the change. */
export const CardResultSchema = v.object({
  target: Id,
  ...ResultSchema.entries,
  hit: v.union([v.pipe(v.string(), v.parseJson(), ResultSchema.entries.hit), ResultSchema.entries.hit]),
});
export type CardResult = v.InferOutput<typeof CardResultSchema>;

/** Foundry copies every object of every message as a world loads. The hit is most of a result, so it is stored as text. */
export const storedResult = (result: CardResult) => ({ ...result, hit: result.hit && JSON.stringify(result.hit) });
