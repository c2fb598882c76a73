import * as v from "valibot";
import { ReceiptSchema } from "../ledger/receipt.ts";
import { AttackSchema, between, FacesSchema, FormulaSchema, Id, listOf, MarkSchema, text } from "../schemas.ts";
import { diceToRoll } from "../rules/attack.ts";
import { d20Count } from "../rules/d20.ts";
import { couldShow, type Dice } from "../rules/dice.ts";
import { LIMITS } from "../rules/limits.ts";
import { STATUSES } from "../rules/statuses.ts";
import { TRIGGERS } from "../shapes.ts";

/** An ability's own effect. It has no place for flags or scripts. */
const GiftSchema = v.object({
  /** The same for each use of one ability, so that a second hit renews the effect. */
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{16}$/)),
  name: v.pipe(v.string(), v.trim(), v.nonEmpty()),
  img: v.nullable(v.string()),
  trigger: v.picklist(TRIGGERS),
  turns: v.nullable(between(1, LIMITS.flat)),
  statuses: v.array(Id),
  changes: listOf(v.object({ key: v.string(), mode: between(0, 5), value: v.string() }), LIMITS.changes),
});
export type Gift = v.InferOutput<typeof GiftSchema>;

/** One throw of the dice: damage, healing, or neither when an ability only gives effects. */
const BlowSchema = v.object({
  attack: v.nullable(AttackSchema),
  healing: v.nullable(FormulaSchema),
  /** The status whose damage this is. */
  status: v.nullable(v.picklist(STATUSES)),
  faces: FacesSchema,
});
export type Blow = v.InferOutput<typeof BlowSchema>;

/** What a card asks for. It outlives the weapon, the attacker and any client. */
export const RequestSchema = v.object({
  title: v.string(),
  img: v.nullable(v.string()),
  /** Who acts, by UUID, and with what. */
  source: v.nullable(v.object({ actor: Id, item: Id, hidden: v.boolean(), ammunition: v.nullable(v.string()) })),
  /** Names the turn, on a card that the tracker posts. Only such a card has more than one blow. */
  turn: v.nullable(text(60)),
  blows: listOf(BlowSchema, 2),
  gifts: listOf(GiftSchema, LIMITS.effects),
  targets: listOf(MarkSchema, LIMITS.targets),
});
export type Request = v.InferOutput<typeof RequestSchema>;

/** A copy of a receipt, for the card to show. Nothing is decided from it. */
export const ResultSchema = v.object({ target: Id, receipt: ReceiptSchema });
export type Result = v.InferOutput<typeof ResultSchema>;

/** Why a card has not landed. */
export const HOLDS = [
  "confirm",
  "blind",
  "notOwner",
  "wrongKind",
  "dice",
  "edited",
  "absent",
  "old",
  "lost",
  "failed",
  "dismissed",
] as const;
export type Hold = (typeof HOLDS)[number];

/** Two cards for one turn share their receipts' ids, so only one of them can land. */
export const receiptId = (cardId: string, request: Request, step: string) => `${request.turn ?? cardId}-${step}`;

export const stepOf = (blow: Blow) => blow.status ?? "blow";

/** The dice that a blow rolls after its d20, a list for each part. */
export function diceOf({ attack, healing }: Pick<Blow, "attack" | "healing">, d20s: readonly number[]): Dice[][] {
  if (attack) return attack.parts.map((part) => diceToRoll(part, attack.roll, d20s));
  return healing ? [healing.dice] : [];
}

/** Are these the faces of the dice that the blow calls for, no more and no fewer? */
export function isPossible(blow: Blow): boolean {
  const { attack: d20s, damage } = blow.faces;
  const roll = blow.attack?.roll;
  const lists = diceOf(blow, d20s);
  return (
    couldShow(roll ? [{ count: d20Count(roll.mode), faces: 20 }] : [], d20s) &&
    lists.length === damage.length &&
    lists.every((dice, index) => couldShow(dice, damage[index]!))
  );
}
