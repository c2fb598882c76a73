/**
 * Adds entries to a creature's ledger. Foundry has no compare-and-set, but it merges updates key by key. Each entry has
 * a new key, so no write replaces another, whichever tab makes it and however late it comes.
 */
import { type Change, type Circumstances, healthOf, type State } from "../../src/ledger/change.ts";
import {
  type ChangeEntry,
  type CorrectionEntry,
  type Entry,
  firstCheckpoint,
  ledgerKey,
} from "../../src/ledger/entries.ts";
import { checkpointAfter, foldOf } from "../../src/ledger/fold.ts";
import type { Ledger } from "../../src/ledger/replay.ts";
import { deleting } from "../compat.ts";
import { answered, isStale } from "../sync/connection.ts";
import { requireCurrent } from "../sync/format.ts";
import { isFighting, isStored } from "../utils/lookup.ts";
import { messageOf, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { update } from "../utils/update.ts";
import { armedFor } from "./armed.ts";
import { copiedLedgers, ledgerOf, ledgerWith, rawEntries } from "./read.ts";

/** An entry before it has its time and its user. */
export type Draft = Omit<ChangeEntry, "time" | "user" | "max" | "dying"> | Omit<CorrectionEntry, "time" | "user">;

/** Under `armorGrade` in the options of the system's own writes, which travel to every client. */
export interface WriteOptions {
  /** The tab that wrote. One user can have two. */
  tab?: string;
  /** In an update by a macro, a module or core: the UUIDs of the actors for which it has been made a ledger entry. */
  recorded?: string[];
  /** In an update of items: the id of the entry in a card's `system.cost` that the update pays. */
  paid?: string;
}

export const optionsOf = (options: object): WriteOptions | undefined => Reflect.get(options, "armorGrade");

let tabId: string | undefined;

export const ownOptions = (more: WriteOptions = {}) => ({
  armorGrade: { tab: (tabId ??= foundry.utils.randomID()), ...more },
});

export const isOwnWrite = (options: object) => optionsOf(options)?.tab === ownOptions().armorGrade.tab;

/** Entries that this tab has sent, or is about to. */
export interface LedgerWrite {
  actor: Actor.Implementation;
  entries: Record<string, string>;
  /**
   * The write applies a card's hit or payment. The user has not seen that yet, so manual edits do not count from it.
   */
  isCard: boolean;
}

const unanswered = new Set<LedgerWrite>();

export const endWrite = (write: LedgerWrite) => void unanswered.delete(write);

/** The ledger as it will be once this tab's own writes, or those that pass the test, have been answered. */
export function expectedLedger(
  actor: Actor.Implementation,
  test: (write: LedgerWrite) => boolean = () => true,
): Ledger {
  const own = [...unanswered].filter((write) => write.actor === actor && test(write));
  if (own.length === 0) return ledgerOf(actor);
  return ledgerWith(actor, Object.assign({}, ...own.map(({ entries }) => entries)));
}

/** A time after every entry that this tab knows of, whatever its clock says. */
export const nextTime = (actor: Actor.Implementation, clock = Date.now()) =>
  Math.max(clock, expectedLedger(actor).newest + 1);

/** The checkpoint that a write must carry, if the stored ledger has none. */
function openingOf(actor: Actor.Implementation): Record<string, string> {
  const ledger = ledgerOf(actor);
  const { checkpoint, entries, state } = ledger;
  if (checkpoint) return {};
  const { max } = actor.system.health;
  const key = foundry.utils.randomID();
  if (entries.size === 0) return { [key]: JSON.stringify(firstCheckpoint(state, max)) };
  // Entries with no checkpoint: a tab that lost its socket has just missed it. Otherwise the checkpoint is damaged, and
  // a new one is made from the current state.
  if (isStale()) return {};
  return {
    [key]: JSON.stringify(checkpointAfter(ledger, [...ledger.results.values()], { time: ledger.newest, state, max })),
  };
}

/** The maximum health and the dying rule in force. Each entry stores them, so that the replay needs nothing else. */
export function circumstancesOf(actor: Actor.Implementation, max = actor.system.health.max): Omit<Circumstances, "id"> {
  const { dyingTurns } = houseRules();
  return actor.system.canBeDying && dyingTurns > 0 ? { max, dying: isFighting(actor) ? dyingTurns : 0 } : { max };
}

const asEditedByUser = (change: Change): Change =>
  game.user.isGM && (change.boxes ?? 0) > 0 ? { ...change, revives: true } : change;

/** Gives drafts their keys and times. Until `endWrite`, `expectedLedger` includes them. */
export function beginWrite(
  actor: Actor.Implementation,
  drafts: readonly Draft[],
  max = actor.system.health.max,
): LedgerWrite {
  const card = drafts.find((draft) => draft.type === "change")?.card;
  const entries = openingOf(actor);
  const first = nextTime(actor, card?.posted);
  for (const [index, draft] of drafts.entries()) {
    const stamp = { time: first + index, user: game.user.id };
    const entry: Entry =
      draft.type === "change"
        ? {
            ...draft,
            ...stamp,
            ...circumstancesOf(actor, max),
            ...armedFor(actor, draft),
            change: asEditedByUser(draft.change),
          }
        : { ...draft, ...stamp };
    entries[foundry.utils.randomID()] = JSON.stringify(entry);
  }
  const write = {
    actor,
    entries,
    isCard: drafts.some((draft) => "hit" in draft || ("card" in draft && draft.change.money)),
  };
  unanswered.add(write);
  return write;
}

/** The copy of the state that other modules watch. The maximum is no part of it. */
export function storedFields(state: State, max: number) {
  const { value, necrotic, mended } = healthOf(state, max);
  const { stacks, money } = state;
  return { health: { value, necrotic, mended }, stacks, ...(money !== undefined && { money }) };
}

/**
 * The update that replaces old entries with a checkpoint, if one is due. A tab that lost its socket makes none, since
 * its checkpoint would leave out any entries that it missed.
 */
function foldUpdate(actor: Actor.Implementation): object {
  const fold = !isStale() && foldOf(ledgerOf(actor));
  return fold ? { ...deleting(fold.obsolete), [foundry.utils.randomID()]: JSON.stringify(fold.checkpoint) } : {};
}

/** The `system` data of the actor update that stores these entries. */
export function systemOf({ actor, entries }: LedgerWrite, max = actor.system.health.max) {
  const ledger = { ...deleting(copiedLedgers(actor)), [ledgerKey(actor.uuid)]: { ...foldUpdate(actor), ...entries } };
  const { state, checkpoint } = expectedLedger(actor);
  const fields = storedFields(state, max);
  const isAlone = [...unanswered].filter((other) => other.actor === actor).length === 1;
  // Unchanged fields are left out, so that an unlinked token still inherits them after an attack that misses.
  return !checkpoint || (isAlone && isStoredAs(actor, fields)) ? { ledger } : { ...fields, ledger };
}

export function isStoredAs(
  { _source: { system } }: Actor.Implementation,
  { health, stacks, money = system.money }: ReturnType<typeof storedFields>,
) {
  const agree = (fields: object, stored: object) =>
    Object.entries(fields).every(([key, value]) => Reflect.get(stored, key) === value);
  return agree(health, system.health) && agree(stacks, system.stacks) && money === system.money;
}

export async function sendWrite(write: LedgerWrite): Promise<void> {
  const { actor, entries } = write;
  try {
    const written = await update(actor, { system: systemOf(write) }, { diff: false, ...ownOptions() });
    // A module's veto, or data that fails validation, resolves with nothing instead of rejecting.
    if (!written && !Object.keys(entries).every((key) => key in rawEntries(actor))) throw new Refusal("vetoed");
  } catch (error) {
    if (!isStored(actor)) throw new Refusal("targetGone");
    // A tab that lost its socket may have missed the creature's deletion.
    throw isStale() ? new Refusal("stale") : new Refusal("failed", { cause: messageOf(error) });
  } finally {
    endWrite(write);
  }
}

/** Refuses, with the reason, if this user cannot change the creature. */
export async function requireWritable(actor: Actor.Implementation): Promise<void> {
  if (!isStored(actor)) throw new Refusal("targetGone");
  if (!actor.isOwner) throw new Refusal("notYours");
  if (actor.pack && game.packs.get(actor.pack)?.locked) throw new Refusal("locked");
  await requireCurrent(actor);
}

/** Resolves once the entries are stored. Call `requireWritable` first, and make the drafts after it. */
export async function addEntries(actor: Actor.Implementation, drafts: readonly Draft[]): Promise<void> {
  if (drafts.length === 0) return;
  const write = beginWrite(actor, drafts);
  await answered(() => sendWrite(write));
}
