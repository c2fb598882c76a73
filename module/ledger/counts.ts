/**
 * Keeps quantities and money right when two writes cross. A write can only store a total, so each of the system's also
 * says, in its options, how many it moved. Every tab adds those up in the server's order, and a total that differs from
 * the sum is corrected.
 */
import * as v from "valibot";
import { read } from "../../src/schema/values.ts";
import { answered, isStale, unlessGone } from "../sync/connection.ts";
import { schedule } from "../sync/tasks.ts";
import { findDocument } from "../utils/lookup.ts";
import { update } from "../utils/update.ts";

/** An item has a quantity, and a creature money. */
export type Counted = Item.Implementation | Actor.Implementation;

/** One with no `from` is a gain, and one with no `to` is spent. */
export interface Transfer {
  from?: Counted;
  to?: Counted;
  count: number;
}

const SideSchema = v.optional(v.object({ uuid: v.string(), was: v.number() }));

const WriteSchema = v.object({
  /** A write that is sent twice counts once. */
  id: v.string(),
  transfers: v.array(v.object({ from: SideSchema, to: SideSchema, count: v.pipe(v.number(), v.finite()) })),
});
type Side = v.InferOutput<typeof SideSchema>;

const pathOf = (document: Counted) => (document instanceof Item.implementation ? "system.quantity" : "system.money");

const storedCount = (document: Counted) => Number(foundry.utils.getProperty(document._source, pathOf(document)));

/** What was last stored and what should have been, for each document that has been written to since this tab opened. */
const tallies = new WeakMap<Counted, { stored: number; right: number }>();
const applied = new Set<string>();

export const rightCount = (document: Counted) => tallies.get(document)?.right ?? storedCount(document);

/** The options for an update that makes these transfers. */
export function counting(transfers: readonly Transfer[], id = foundry.utils.randomID()) {
  const sideOf = (document?: Counted) => document && { uuid: document.uuid, was: storedCount(document) };
  return {
    armorGradeCounts: {
      id,
      transfers: transfers.map(({ from, to, count }) => ({ from: sideOf(from), to: sideOf(to), count })),
    },
  };
}

function tallyOf(side: Side) {
  const document = findDocument(side?.uuid ?? null);
  if (!side || !(document instanceof Item.implementation || document instanceof Actor.implementation)) return undefined;
  if (!tallies.has(document)) tallies.set(document, { stored: side.was, right: side.was });
  return tallies.get(document);
}

function scheduleCorrection(document: Counted, isOwn: boolean): void {
  const isNeeded = () =>
    !isStale() &&
    document.isOwner &&
    findDocument(document.uuid) === document &&
    rightCount(document) !== storedCount(document);
  const write = () =>
    update(document, { [pathOf(document)]: rightCount(document) }, counting([{ to: document, count: 0 }]));
  const run = () => unlessGone(isNeeded, () => answered(write, { resend: false }));
  schedule(`count-${document.uuid}`, { isNeeded, run, first: isOwn ? "self" : "other", repeats: true });
}

function follow(document: Counted, changed: object, options: object, userId: string): void {
  const write = read(WriteSchema, Reflect.get(options, "armorGradeCounts"));
  const stored = storedCount(document);
  if (!write && foundry.utils.hasProperty(changed, pathOf(document))) tallies.set(document, { stored, right: stored });
  if (!write || isStale()) return;
  for (const { from, to, count } of applied.has(write.id) ? [] : write.transfers) {
    const [giver, receiver] = [tallyOf(from), tallyOf(to)];
    const moved = Math.min(count, giver?.right ?? Infinity);
    if (giver) giver.right -= moved;
    const isCorrection = !from && count === 0;
    // A correction is taken on trust if its writer saw what this tab did, since it may know of earlier writes.
    if (receiver && isCorrection && to?.was === receiver.stored) receiver.right = stored;
    else if (receiver) receiver.right = Math.max(0, Number((receiver.right + moved).toFixed(6)));
  }
  applied.add(write.id);
  const tally = tallies.get(document);
  if (!tally) return;
  tally.stored = stored;
  scheduleCorrection(document, userId === game.user.id);
}

/** Import Data and a write to a token's delta replace items with no hook for each. */
function forget(actor: Actor.Implementation | null): void {
  for (const document of actor ? [actor, ...actor.items] : []) tallies.delete(document);
}

export function watchCounts(): void {
  Hooks.on("updateActor", (actor, changed) => "items" in changed && forget(actor));
  Hooks.on("updateToken", ({ actor }, changed) => "delta" in changed && forget(actor));
  Hooks.on("updateItem", follow);
  Hooks.on("updateActor", follow);
}
