/** In format 1 `system.ledger` was one object, written whole: a baseline and a list of receipts. */
import * as v from "valibot";
import {
  applyChange,
  type Change,
  editBetween,
  healthOf,
  isEmpty,
  type State,
  stateOf,
  StateSchema,
  type Vitals,
  vitalsOf,
} from "../ledger/change.ts";
import { type Entry, firstCheckpoint } from "../ledger/entries.ts";
import { changeOf } from "../ledger/hit.ts";
import { isRuled } from "../ledger/replay.ts";
import { namedChange } from "../schema/effect-changes.ts";
import { hash } from "../schema/hash.ts";
import { type AppliedEffect, AppliedEffectSchema, Count, Id, read } from "../schema/values.ts";
import { type OldCard, OldReceipt, OldTimer, upgradeReceipt, upgradeTimers } from "./format-1-cards.ts";

export const OLD_LEDGER_KEYS = ["owner", "stamp", "basis", "fresh", "baseline", "folded", "horizon", "receipts"];

export const isOldLedger = (ledger: object) => "receipts" in ledger;

const OldLedger = v.object({
  owner: Id,
  baseline: v.object({
    health: v.object({ value: Count, max: Count, necrotic: Count, mended: Count }),
    stacks: StateSchema.entries.stacks,
    effects: v.array(OldTimer),
  }),
  horizon: v.number(),
  receipts: v.array(OldReceipt),
});

export interface OldCreature {
  uuid: string;
  ledger: unknown;
  /** What its sheet showed. */
  vitals: Vitals;
  /** The applied effects that it has. */
  effects: readonly AppliedEffect[];
  /** The ids of the turn starts and ends that it has had, which format 1 kept on the combat. */
  turns: readonly string[];
  findCard(id: string): OldCard | null;
}

/** Keys are made from ids, so that a second run writes the same entries. */
function keyed(entries: readonly Entry[]): Record<string, string> {
  const keyOf = (entry: Entry) =>
    hash([entry.type, "id" in entry && entry.id, "set" in entry && Object.keys(entry.set)]);
  return Object.fromEntries(entries.map((entry) => [keyOf(entry), JSON.stringify(entry)]));
}

/** In format 1 a change of maximum kept the value, where now it keeps the marked boxes. */
function keepingValue(change: Change, state: State, oldMax: number, max: number): Change {
  const lost = healthOf(state, max).value - Math.min(healthOf(state, oldMax).value, max);
  return lost === 0 ? change : { ...change, boxes: (change.boxes ?? 0) - lost };
}

function history({ baseline, horizon, receipts }: v.InferOutput<typeof OldLedger>, creature: OldCreature) {
  let { max } = baseline.health;
  let state = stateOf(baseline, upgradeTimers(baseline.effects, creature.effects));
  const entries: Entry[] = [{ ...firstCheckpoint(state, max), cutoff: horizon }];
  for (const [index, receipt] of receipts.entries()) {
    const result = upgradeReceipt(receipt, receipt.card && creature.findCard(receipt.card.id), creature.effects);
    const { id, card, hit, corrections, correctedBy } = result;
    const change = keepingValue(result.change, state, max, receipt.change.max ?? max);
    max = receipt.change.max ?? max;
    if (!corrections.undone) state = applyChange(state, change, { id: "", max: max });
    // A receipt held its amounts as they were ruled. An entry holds them as they were rolled.
    const rolled = hit && isRuled(corrections) ? changeOf(hit) : change;
    const time = index + 1;
    entries.push({
      type: "change",
      id,
      time,
      user: null,
      max,
      change: rolled,
      ...(card && { card }),
      ...(hit && { hit }),
    });
    for (const [field, value] of Object.entries(corrections)) {
      entries.push({ type: "correction", id, time, user: correctedBy, set: { [field]: value } });
    }
  }
  return { entries, state };
}

/** The entries that give a creature the health, stacks, timers and history that it had in format 1. */
export function upgradeLedger(creature: OldCreature): Record<string, string> {
  const { vitals } = creature;
  const { max } = vitals.health;
  const old = read(OldLedger, creature.ledger);
  const past = old && history(old, creature);
  // A copy of a creature had its original's ledger, of which only the timers counted.
  const { entries, state } =
    past && old.owner === creature.uuid ? past : { entries: [], state: stateOf(vitals, past?.state.effects) };
  const all = entries.length > 0 ? entries : [firstCheckpoint(state, max)];
  const add = (id: string, change: Change) =>
    all.push({ type: "change", id, time: all.length, user: null, max, change });
  // Edits since the ledger's last write stood only in the actor's own fields.
  const edit = editBetween(vitalsOf(state, max), vitals);
  if (!isEmpty(edit)) add("format-1-edit", edit);
  for (const id of creature.turns) if (!all.some((entry) => "id" in entry && entry.id === id)) add(id, {});
  return keyed(all);
}

const DrawnEffect = v.object({
  _id: Id,
  type: v.literal("onHit"),
  name: v.string(),
  img: v.nullish(v.string(), null),
  statuses: v.array(v.string()),
  changes: v.optional(v.array(v.looseObject({}))),
  system: v.looseObject({ changes: v.optional(v.array(v.looseObject({}))) }),
});

/** The applied effects among an actor's effect data. Format 1 kept what they do there, and not in the ledger. */
export const appliedEffectsIn = (effects: readonly unknown[]): AppliedEffect[] =>
  effects.flatMap((data) => {
    const effect = read(DrawnEffect, data);
    if (!effect) return [];
    const { _id: id, name, img, system } = effect;
    const changes = (system.changes ?? effect.changes ?? []).map(namedChange);
    const statuses = effect.statuses.filter((status) => status !== id);
    return read(AppliedEffectSchema, { ...system, id, name, img, statuses, changes }) ?? [];
  });
