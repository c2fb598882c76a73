/** Reads format 1's cards, and its receipts: the changes in a ledger, of which a card kept copies. */
import * as v from "valibot";
import { allowedEffects } from "../cards/effects.ts";
import { type CardResult, CardResultSchema } from "../cards/results.ts";
import { type Change, ChangeSchema } from "../ledger/change.ts";
import { type Corrections, CorrectionsSchema } from "../ledger/entries.ts";
import { HitSchema } from "../ledger/hit.ts";
import type { Result } from "../ledger/replay.ts";
import { namedChange } from "../schema/effect-changes.ts";
import { hash } from "../schema/hash.ts";
import { type AppliedEffect, CardTargetSchema, Count, DefenseSchema, Id, read, Whole } from "../schema/values.ts";
import { type Format2Request, Format2RequestSchema } from "./format-2-cards.ts";

const OldRequest = v.looseObject({
  turn: v.nullable(v.string()),
  blows: v.array(v.looseObject({ faces: v.unknown() })),
  gifts: v.array(
    v.looseObject({ changes: v.array(v.object({ key: v.string(), mode: v.number(), value: v.string() })) }),
  ),
});

const isOldRequest = (request: object) => "blows" in request && !("rolls" in request);

/** Null if it is no format 1 request, or cannot be read. */
function upgradeRequest(data: unknown): Format2Request | null {
  const old = read(OldRequest, data);
  if (!old) return null;
  return read(Format2RequestSchema, {
    ...old,
    rolls: old.blows.map((roll) => ({ ...roll, results: roll.faces })),
    action: old.turn && old.blows.length === 0 ? "turnEnd" : null,
    effects: old.gifts.map((effect) => ({ ...effect, changes: effect.changes.map(namedChange) })),
  });
}

export const OldTimer = v.object({ id: Id, turns: v.nullable(Count) });

export const OldReceipt = v.object({
  id: Id,
  change: v.partial(
    v.object({
      ...v.pick(ChangeSchema, ["damage", "necrotic", "heal", "boxes", "mended", "stacks", "clear", "ends"]).entries,
      marks: Whole,
      max: Count,
      effects: v.array(OldTimer),
      turnEnds: v.boolean(),
    }),
  ),
  undone: v.boolean(),
  correctedBy: v.nullable(Id),
  card: v.nullable(v.object({ id: Id, posted: v.number(), seal: Id })),
  report: v.nullable(
    v.object({
      blow: Count,
      mark: CardTargetSchema,
      defense: DefenseSchema,
      rules: HitSchema.entries.rules,
      ruling: v.pick(CorrectionsSchema, ["verdict", "scale", "ignoresArmor"]),
      contested: v.boolean(),
    }),
  ),
});
export type OldReceipt = v.InferOutput<typeof OldReceipt>;

/** A card as the upgrade of a receipt needs it. */
export interface OldCard {
  /** The hash of its request as format 1 stored it, which its receipts hold. */
  oldHash: string;
  hash: string;
  request: Format2Request;
}

/** A format 1 card in format 2's form, or null if it is none. `isFromPlayer` says whether a player could edit its effects. */
export function readFormat1Card(
  data: object,
  isFromPlayer: (source: Format2Request["source"]) => boolean,
): (OldCard & { stored: Format2Request }) | null {
  const stored = isOldRequest(data) && upgradeRequest(data);
  if (!stored) return null;
  const request = { ...stored, effects: allowedEffects(stored.effects, isFromPlayer(stored.source)) };
  return { oldHash: hash(data), hash: hash(stored), request, stored };
}

/** Format 1 kept only an effect's id and turns in the ledger. One whose data is nowhere to be found was never drawn. */
export const upgradeTimers = (timers: readonly v.InferOutput<typeof OldTimer>[], known: readonly AppliedEffect[]) =>
  timers.flatMap(({ id, turns }) => {
    const effect = known.find((candidate) => candidate.id === id);
    return effect ? [{ ...effect, turns }] : [];
  });

function correctionsOf({ undone, report }: OldReceipt): Corrections {
  const { verdict = null, ...ruling } = report?.ruling ?? {};
  const success = report?.contested === true && verdict === "defended";
  return {
    ...(undone && { undone }),
    ...(verdict && !success && { verdict }),
    ...ruling,
    // The feature and its check were not recorded.
    ...(report?.contested && { defended: { name: "", total: 0, success } }),
  };
}

/** A receipt whose card is gone or was edited has no dice to resolve again, so it can only be undone. */
export function upgradeReceipt(
  receipt: OldReceipt,
  oldCard: OldCard | null,
  drawn: readonly AppliedEffect[] = [],
): Result {
  const { marks, max: _max, turnEnds, effects = [], ...amounts } = receipt.change;
  const { report, card } = receipt;
  const intact = oldCard?.oldHash === card?.seal ? oldCard : null;
  const offered = intact?.request.effects ?? [];
  const roll = report && intact?.request.rolls[report.blow];
  const change: Change = {
    ...amounts,
    ...(marks && { necroticBoxes: marks }),
    // Every end of a turn counted for a timer, and the stacks that it took were recorded as amounts.
    ...(turnEnds && { turnStart: true, turnEnd: {} }),
    effects: upgradeTimers(effects, [...drawn, ...offered]),
  };
  return {
    id: receipt.id.replace(/-blow$/, "-roll").replace(/-decay$/, "-turnEnd"),
    change,
    card: card && { id: card.id, posted: card.posted, hash: intact?.hash ?? card.seal },
    hit:
      report && roll
        ? { roll, effects: offered, target: report.mark, defense: report.defense, rules: report.rules }
        : null,
    corrections: correctionsOf(receipt),
    correctedBy: receipt.correctedBy,
    moved: {
      boxes: (change.heal ?? 0) - (change.damage ?? 0),
      necrotic: change.necrotic ?? 0,
      stacks: change.stacks ?? {},
    },
  };
}

const OldResult = v.object({ target: Id, receipt: OldReceipt });

/** Null if it is no format 1 copy of a receipt. */
export function upgradeResult(data: unknown, card: OldCard | null): CardResult | null {
  const old = read(OldResult, data);
  return old && read(CardResultSchema, { target: old.target, ...upgradeReceipt(old.receipt, card) });
}
