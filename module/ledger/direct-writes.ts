/** Turns a write of health, stacks or money by a macro, a module or Foundry's own import into a ledger entry. */
import * as v from "valibot";
import { editBetween, isEmpty, vitalsOf } from "../../src/ledger/change.ts";
import { ledgerKey } from "../../src/ledger/entries.ts";
import { checkpointAfter } from "../../src/ledger/fold.ts";
import { appliedEffectsIn, isOldLedger, upgradeLedger } from "../../src/migrations/format-1-ledger.ts";
import { scaledHealth } from "../../src/rules/creature.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { clamp, tableOf } from "../../src/rules/tables.ts";
import { isBarredToObjects } from "../../src/rules/objects.ts";
import { asMoney } from "../../src/rules/trade.ts";
import { sameJson } from "../../src/schema/hash.ts";
import { read } from "../../src/schema/values.ts";
import { onDisconnect } from "../sync/connection.ts";
import { allOf } from "../sync/queue.ts";
import { hasLedger } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";
import { moneyChange, moneyOf, rawEntries, storedState } from "./read.ts";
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
  money: v.optional(v.pipe(v.unknown(), v.transform(Number), v.finite())),
  ledger: v.optional(v.record(v.string(), v.unknown())),
});
type Written = v.InferOutput<typeof WrittenSchema>;

/** Maximum health after this update, assuming that its Active Effects stay as they are. */
function maxAfter({ system, _source }: Actor.Implementation, { health: { max } }: Written): number {
  const stored = _source.system.health.max;
  return scaledHealth(clamp(max ?? stored, 1, LIMITS.count) + system.unscaledMax - stored, system.bonuses);
}

function mergeInto(system: object, fields: object): void {
  for (const [field, values] of Object.entries(fields))
    Reflect.set(system, field, typeof values === "object" ? { ...Reflect.get(system, field), ...values } : values);
}

/**
 * Import Data replaces the creature, so its imported values become a new checkpoint. Older cards still show their own
 * stored results.
 */
function restore(actor: Actor.Implementation, system: object, written: Written, effects: unknown): void {
  // A field missing from a token's exported data was inherited, so it is read from the base actor.
  const { health, stacks, money } = ((written.ledger && actor.token?.baseActor) ?? actor)._source.system;
  const max = maxAfter(actor, written);
  // A value that comes alone is meant against the maximum that effects leave. An export's is against its stored one.
  const isAlone = written.health.value !== undefined && !written.ledger;
  const came = {
    health: { ...health, max: isAlone ? max : actor._source.system.health.max, ...written.health },
    stacks: { ...stacks, ...written.stacks },
  };
  const ledger = expectedLedger(actor);
  const key = ledgerKey(actor.uuid);
  const backup = written.ledger ?? actor._source.system.ledger;
  const known = appliedEffectsIn(Array.isArray(effects) ? effects : actor.effects.map((effect) => effect.toObject()));
  const old = { uuid: actor.uuid, ledger: backup, vitals: came, effects: known, turns: [], findCard: () => null };
  const ledgers = isOldLedger(backup) && !(key in backup) ? { [key]: upgradeLedger(old) } : backup;
  const state = storedState({ ...came, ledger: ledgers }, key in ledgers ? key : Object.keys(ledgers)[0]);
  if (ledger.state.money !== undefined) state.money = written.money ?? money;
  const checkpoint = checkpointAfter(ledger, [...ledger.results.values()], { time: nextTime(actor), state, max });
  mergeInto(system, storedFields(state, max));
  Reflect.set(system, "ledger", { [key]: { [foundry.utils.randomID()]: JSON.stringify(checkpoint) } });
}

const isOtherLedger = (actor: Actor.Implementation, { ledger }: Written) =>
  ledger !== undefined && !sameJson(ledger, actor._source.system.ledger);

/**
 * Whether this update already has its ledger entry. A batch shares one options object, so that lists actors by UUID.
 */
function isRecorded({ uuid }: Actor.Implementation, options: object): boolean {
  const own = optionsOf(options);
  return own !== undefined && (own.recorded?.includes(uuid) ?? true);
}

function noteRecorded({ uuid }: Actor.Implementation, options: object): void {
  Object.assign(options, ownOptions({ recorded: [...(optionsOf(options)?.recorded ?? []), uuid] }));
}

/** The entries of the `update` calls that are under way, by the id in their options. */
const writes = new Map<string, LedgerWrite[]>();

/** Runs `Actor#update`. Until the server answers, later updates in this tab start from this one's expected result. */
export async function trackUpdate<Value>(
  run: (options: { armorGradeUpdate: string }) => Promise<Value>,
): Promise<Value> {
  const id = foundry.utils.randomID();
  const own: LedgerWrite[] = [];
  writes.set(id, own);
  const stop = onDisconnect(() => attempt(() => allOf(own.map((write) => sendWrite(write))).then(end)));
  function end(): void {
    stop();
    writes.delete(id);
    own.forEach(endWrite);
  }
  return run({ armorGradeUpdate: id }).finally(end);
}

/** For `Actor#_preUpdate`. The entry is the difference from what this tab shows, so a simultaneous hit still counts. */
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
  if (!("health" in system || "stacks" in system || "money" in system)) return;
  const max = maxAfter(actor, written);
  const expected = expectedLedger(actor, ({ isCard }) => !isCard);
  const shown = vitalsOf(expected.state, max);
  const gained = written.money === undefined ? 0 : asMoney(written.money - moneyOf(actor, expected));
  const stacks = Object.entries(written.stacks ?? {}).filter(
    ([id]) => !actor.system.isObject || !isBarredToObjects(id),
  );
  const wanted = {
    health: { ...shown.health, ...written.health, max },
    stacks: { ...shown.stacks, ...Object.fromEntries(stacks) },
  };
  const change = { ...editBetween(shown, wanted), ...moneyChange(actor, gained) };
  if (isEmpty(change) && max === actor.system.health.max) return;
  const id: string = Reflect.get(options, "armorGradeEntry") ?? foundry.utils.randomID();
  const write = beginWrite(actor, [{ type: "change", id, change }], max);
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

/**
 * An update of a token's delta bypasses `Actor#_preUpdate`. If it sets health, stacks or the ledger, it is treated as
 * Import Data is, and becomes a checkpoint. Money alone becomes an ordinary entry.
 */
export function recordDeltaWrite(
  actor: Actor.Implementation | null | undefined,
  delta: unknown,
  options: object,
): void {
  const { system, effects } =
    read(v.object({ system: v.looseObject({}), effects: v.optional(v.unknown()) }), delta) ?? {};
  const written = read(WrittenSchema, system);
  if (!actor?.isToken || !hasLedger(actor) || !system || !written) return;
  // Core turns an update of a token's actor into an update of its delta. `_preUpdate` has handled that one already.
  if (isRecorded(actor, options) || "armorGradeUpdate" in options) return;
  if ("health" in system || "stacks" in system || isOtherLedger(actor, written)) {
    restore(actor, system, written, effects);
    noteRecorded(actor, options);
  } else if ("money" in system) recordDirectWrite(actor, { system }, options);
  else return;
  Object.assign(Object(delta), { system });
}
