/** Turns a write of health or stacks by a macro, a module or Foundry's own import into a ledger entry. */
import * as v from "valibot";
import { editBetween, isEmpty, vitalsOf } from "../../src/ledger/change.ts";
import { ledgerKey } from "../../src/ledger/entries.ts";
import { checkpointAfter } from "../../src/ledger/fold.ts";
import { appliedEffectsIn, isOldLedger, upgradeLedger } from "../../src/migrations/format-1-ledger.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { clamp, tableOf } from "../../src/rules/tables.ts";
import { sameJson } from "../../src/schema/hash.ts";
import { read } from "../../src/schema/values.ts";
import { onDisconnect } from "../sync/connection.ts";
import { allOf } from "../sync/queue.ts";
import { hasLedger } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { rawEntries, storedState } from "./read.ts";
import {
  beginWrite,
  endWrite,
  expectedLedger,
  type LedgerWrite,
  nextTime,
  optionsOf,
  ownOptions,
  sendWrite,
  storedFields,
  systemOf,
} from "./write.ts";

/** On v13 an update has not been cleaned yet, so a number may still be text or a fraction. */
const Amount = v.exactOptional(
  v.pipe(v.unknown(), v.transform(Number), v.finite(), v.transform(Math.round), v.toMaxValue(1e9)),
);

const WrittenSchema = v.object({
  health: v.optional(v.object({ value: Amount, max: Amount, necrotic: Amount, mended: Amount }), {}),
  stacks: v.optional(v.object(tableOf(STATUSES, () => Amount)), {}),
  ledger: v.optional(v.record(v.string(), v.unknown())),
});
type Written = v.InferOutput<typeof WrittenSchema>;

/** The maximum as effects will leave it, if they add what they add now. */
function maxAfter({ system, _source }: Actor.Implementation, { health: { max } }: Written): number {
  const stored = _source.system.health.max;
  return Math.max(1, clamp(max ?? stored, 1, LIMITS.count) + system.health.max - stored);
}

function mergeInto(system: object, fields: object): void {
  for (const [field, values] of Object.entries(fields))
    Reflect.set(system, field, { ...Reflect.get(system, field), ...values });
}

/** A checkpoint of what came, after all that has happened. Cards still show the results that they store. */
function restore(actor: Actor.Implementation, system: object, written: Written, effects: unknown): void {
  // What a token's backup leaves out, the token then inherited.
  const { health, stacks } = ((written.ledger && actor.token?.baseActor) ?? actor)._source.system;
  const max = maxAfter(actor, written);
  const came = {
    health: { ...health, max: actor._source.system.health.max, ...written.health },
    stacks: { ...stacks, ...written.stacks },
  };
  const ledger = expectedLedger(actor);
  const key = ledgerKey(actor.uuid);
  const backup = written.ledger ?? actor._source.system.ledger;
  const known = appliedEffectsIn(Array.isArray(effects) ? effects : actor.effects.map((effect) => effect.toObject()));
  const old = { uuid: actor.uuid, ledger: backup, vitals: came, effects: known, turns: [], findCard: () => null };
  const ledgers = isOldLedger(backup) && !(key in backup) ? { [key]: upgradeLedger(old) } : backup;
  const state = storedState({ ...came, ledger: ledgers }, key in ledgers ? key : Object.keys(ledgers)[0]);
  const checkpoint = checkpointAfter(ledger, [...ledger.results.values()], { time: nextTime(actor), state, max });
  mergeInto(system, storedFields(state, max));
  Reflect.set(system, "ledger", { [key]: { [foundry.utils.randomID()]: JSON.stringify(checkpoint) } });
}

const isOtherLedger = (actor: Actor.Implementation, { ledger }: Written) =>
  ledger !== undefined && !sameJson(ledger, actor._source.system.ledger);

/** All the updates of a batch share one set of options, so those name the creatures that have their entries. */
function isRecorded({ uuid }: Actor.Implementation, options: object): boolean {
  const own = optionsOf(options);
  return own !== undefined && (own.recorded?.includes(uuid) ?? true);
}

function noteRecorded({ uuid }: Actor.Implementation, options: object): void {
  Object.assign(options, ownOptions({ recorded: [...(optionsOf(options)?.recorded ?? []), uuid] }));
}

/** The entries of the `update` calls that are under way, by the id in their options. */
const writes = new Map<string, LedgerWrite[]>();

/** Runs an update. Until it is answered, a second one in this tab counts from where it will leave the creature. */
export async function trackUpdate<Value>(
  run: (options: { armorGradeUpdate: string }) => Promise<Value>,
): Promise<Value> {
  const id = foundry.utils.randomID();
  const own: LedgerWrite[] = [];
  writes.set(id, own);
  const end = () => (stop(), writes.delete(id), own.forEach(endWrite));
  const stop = onDisconnect(() => attempt(async () => (await allOf(own.map((write) => sendWrite(write))), end())));
  return run({ armorGradeUpdate: id }).finally(end);
}

/** For `Actor#_preUpdate`. The entry is the difference from what this tab shows, so a hit that crosses it still counts. */
export function recordDirectWrite(
  actor: Actor.Implementation,
  changed: { system?: object; effects?: unknown },
  options: object,
): void {
  const { system } = changed;
  const written = system && !isRecorded(actor, options) && read(WrittenSchema, system);
  if (!written) return;
  if (isOtherLedger(actor, written)) {
    noteRecorded(actor, options);
    return restore(actor, system, written, changed.effects);
  }
  if (!("health" in system || "stacks" in system)) return;
  const max = maxAfter(actor, written);
  const shown = vitalsOf(expectedLedger(actor, ({ isCard }) => !isCard).state, max);
  const wanted = {
    health: { ...shown.health, ...written.health, max },
    stacks: { ...shown.stacks, ...written.stacks },
  };
  const change = editBetween(shown, wanted);
  if (isEmpty(change) && max === actor.system.health.max) return;
  const write = beginWrite(actor, [{ type: "change", id: foundry.utils.randomID(), change }], max);
  const { ledger, ...fields } = systemOf(write, max);
  mergeInto(system, fields);
  // An update that replaces `system` whole must bring the earlier entries too.
  const earlier = Reflect.get(options, "recursive") === false && {
    [ledgerKey(actor.uuid)]: { ...rawEntries(actor), ...write.entries },
  };
  Reflect.set(system, "ledger", earlier || ledger);
  noteRecorded(actor, options);
  const tracked = writes.get(Reflect.get(options, "armorGradeUpdate"));
  if (tracked) tracked.push(write);
  else endWrite(write);
}

/** A write to a token's delta passes by its actor's `_preUpdate`. If it brings health or stacks, it is a restore. */
export function recordDeltaWrite(
  actor: Actor.Implementation | null | undefined,
  delta: unknown,
  options: object,
): void {
  const { system, effects } =
    read(v.object({ system: v.looseObject({}), effects: v.optional(v.unknown()) }), delta) ?? {};
  const written = read(WrittenSchema, system);
  if (!actor?.isToken || !hasLedger(actor) || !system || !written) return;
  // Core passes an update of the token's actor on as one of its delta.
  if (isRecorded(actor, options) || "armorGradeUpdate" in options) return;
  if (!("health" in system || "stacks" in system || isOtherLedger(actor, written))) return;
  restore(actor, system, written, effects);
  Object.assign(Object(delta), { system });
  noteRecorded(actor, options);
}
