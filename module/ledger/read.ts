/** A creature's ledger, replayed from its actor's source data. */
import { type Change, healthOf, type State, stateOf, type Vitals, vitalsOf } from "../../src/ledger/change.ts";
import { type Entries, type Entry, ledgerKey, parseEntry } from "../../src/ledger/entries.ts";
import { type Ledger, replay } from "../../src/ledger/replay.ts";
import { asMoney } from "../../src/rules/trade.ts";

type StoredSystem = Vitals & { ledger: Record<string, unknown> };

interface Reading {
  raw: Entries;
  ledger: Ledger;
  /** Each entry by its JSON, so that it is parsed once. */
  parsed: Map<unknown, Entry | null>;
}

const readings = new WeakMap<Actor.Implementation, Reading>();

/** By card id, the actors whose ledgers name the card. A target that is edited off a card is still found here. */
const creaturesByCard = new Map<string, Set<string>>();

export const creaturesOf = (cardId: string): string[] => [...(creaturesByCard.get(cardId) ?? [])];

function entriesIn({ ledger }: StoredSystem, key: string): Entries {
  const entries = ledger[key];
  return typeof entries === "object" && entries !== null ? { ...entries } : {};
}

export const rawEntries = (actor: Actor.Implementation) => entriesIn(actor._source.system, ledgerKey(actor.uuid));

/** Whether anything has been written to this creature's own ledger. Until then a token follows its actor. */
export const hasOwnEntries = (actor: Actor.Implementation) => ledgerKey(actor.uuid) in actor._source.system.ledger;

const ledgerKeysIn = ({ ledger }: StoredSystem) => Object.keys(ledger).filter((key) => /^[0-9a-f]{16}$/.test(key));

/** The keys of ledgers that were copied in from another actor. A ledger inherited from a base actor is not listed. */
export function copiedLedgers(actor: Actor.Implementation): string[] {
  const inherited = actor.token?.baseActor?._source.system.ledger ?? {};
  return ledgerKeysIn(actor._source.system).filter((key) => key !== ledgerKey(actor.uuid) && !(key in inherited));
}

/**
 * A creature's state, read from its stored health and stacks. The ledger under `key` adds what those fields cannot
 * hold: effects' timers, and damage that an effect or a lowered maximum hides.
 */
export function storedState(system: StoredSystem, key: string | undefined): State {
  const plain = stateOf(system);
  if (!key) return plain;
  const { state: replayed, checkpoint, results } = replay(entriesIn(system, key), plain);
  const { money: _money, ...state } = replayed;
  const max = [...results.values()].at(-1)?.entry.max ?? checkpoint?.max;
  if (max === undefined) return plain;
  const { value, necrotic, mended } = healthOf(state, max);
  const agrees =
    value === system.health.value && necrotic === system.health.necrotic && mended === system.health.mended;
  return agrees ? { ...state, stacks: plain.stacks } : { ...plain, effects: state.effects };
}

/**
 * Replays these entries for a creature. They may include entries that this tab has sent but that are not stored yet.
 */
export function replayFor(
  actor: Actor.Implementation,
  raw: Entries,
  parsed = new Map<unknown, Entry | null>(),
): Ledger {
  const { system } = actor._source;
  const known = readings.get(actor)?.parsed;
  const parse = (json: unknown) => {
    const entry = known?.get(json) ?? parseEntry(json);
    parsed.set(json, entry);
    return entry;
  };
  const origin = hasOwnEntries(actor) ? undefined : (copiedLedgers(actor)[0] ?? ledgerKeysIn(system)[0]);
  return replay(raw, storedState(system, origin), parse);
}

function isSame(one: Entries, other: Entries): boolean {
  const keys = Object.keys(one);
  return keys.length === Object.keys(other).length && keys.every((key) => one[key] === other[key]);
}

export function ledgerOf(actor: Actor.Implementation): Ledger {
  const raw = rawEntries(actor);
  const last = readings.get(actor);
  if (last?.ledger.checkpoint && isSame(last.raw, raw)) return last.ledger;
  const parsed = new Map<unknown, Entry | null>();
  const ledger = replayFor(actor, raw, parsed);
  readings.set(actor, { raw, ledger, parsed });
  const { uuid } = actor;
  for (const { card } of ledger.results.values()) {
    if (card) creaturesByCard.set(card.id, (creaturesByCard.get(card.id) ?? new Set<string>()).add(uuid));
  }
  return ledger;
}

/** Health and stacks by the ledger, before effects change anything but the maximum. */
export const currentVitals = (actor: Actor.Implementation): Vitals =>
  vitalsOf(ledgerOf(actor).state, actor.system.health.max);

/** A creature's money by its ledger, or by the ledger that is passed in, such as an `expectedLedger`. */
export const moneyOf = (actor: Actor.Implementation, { state } = ledgerOf(actor)) =>
  state.money ?? actor._source.system.money;

/** The change that gives a creature this much, or takes it if negative. */
export const moneyChange = (actor: Actor.Implementation, amount: number): Change =>
  amount === 0 ? {} : { money: asMoney(amount), purse: moneyOf(actor) };
