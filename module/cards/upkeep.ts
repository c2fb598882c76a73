/**
 * After any write to a creature, makes these match its ledger: its status icons, the health, stacks and money in its
 * source data, and the results stored on its cards.
 */
import { ledgerKey } from "../../src/ledger/entries.ts";
import { lateEntries } from "../../src/ledger/fold.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { sentence } from "../../src/schema/language.ts";
import { postCard } from "../attack/post.ts";
import { gmIds } from "../compat.ts";
import { isKind, recentCards } from "../data/card.ts";
import { makeStable } from "../ledger/edits.ts";
import { scheduleIcons } from "../ledger/icons.ts";
import { hasOwnEntries, ledgerOf, rawEntries } from "../ledger/read.ts";
import { isOwnWrite, isStoredAs, optionsOf, ownOptions, storedFields } from "../ledger/write.ts";
import { answered, isStale, unlessGone } from "../sync/connection.ts";
import { isOld } from "../sync/format.ts";
import { isLead, schedule, type Task } from "../sync/tasks.ts";
import { t } from "../utils/i18n.ts";
import { hasLedger, isFighting, isStored, nameOf, tokensFrom } from "../utils/lookup.ts";
import { notify } from "../utils/notices.ts";
import { update } from "../utils/update.ts";
import { scheduleFall } from "./fall.ts";
import { finishSoon } from "./incoming.ts";
import { scheduleCardResults } from "./results.ts";

/** This tab's last correction of each creature's stored fields. If a module reverts it, it is not tried again. */
const lastCorrected = new WeakMap<Actor.Implementation, string>();

/**
 * Corrects stored health, stacks and money. Each write stores the totals that its own tab expects, so two simultaneous
 * writes leave them wrong.
 */
function scheduleStoredFields(actor: Actor.Implementation): void {
  const fields = () => storedFields(ledgerOf(actor).state, actor.system.health.max);
  const stored = () => actor._source.system;
  // A late write can bring the same wrong totals again, but it brings an entry too.
  const attemptOf = () =>
    JSON.stringify([fields(), stored().health, stored().stacks, stored().money, ledgerOf(actor).entries.size]);
  function isNeeded(): boolean {
    if (isStale() || !isStored(actor) || isOld(actor) || !ledgerOf(actor).checkpoint) return false;
    if (isStoredAs(actor, fields())) lastCorrected.delete(actor);
    else return lastCorrected.get(actor) !== attemptOf();
    return false;
  }
  async function run(): Promise<void> {
    lastCorrected.set(actor, attemptOf());
    // Resend the checkpoint and the newest entry. A tab that missed them would take these totals for starting values.
    const { entries, checkpoint, newest } = ledgerOf(actor);
    const keys = [...entries].flatMap(([key, entry]) => (entry === checkpoint || entry.time === newest ? key : []));
    const ledger = { [ledgerKey(actor.uuid)]: tableOf(keys, (key) => rawEntries(actor)[key]) };
    const write = () => update(actor, { system: { ...fields(), ledger } }, { diff: false, ...ownOptions() });
    await unlessGone(
      () => isStored(actor),
      () => answered(write, { resend: false }),
    );
  }
  schedule(`fields-${actor.uuid}`, { isNeeded, run, first: "lead", repeats: true });
}

/** A character who is dying outside combat is stable: the combat has ended, or an undo has left them so. */
export function scheduleStability(actor: Actor.Implementation): void {
  const isNeeded = () =>
    !isStale() && isStored(actor) && actor.isOwner && actor.system.life.state === "dying" && !isFighting(actor);
  const first = game.user.isGM ? "lead" : game.users.activeGM ? "other" : "self";
  schedule(`stable-${actor.uuid}`, { isNeeded, run: () => makeStable(actor), first });
}

const reported = new Set<string>();

function reportUnreadable(actor: Actor.Implementation): void {
  const keys = ledgerOf(actor).unreadable.filter((key) => !reported.has(key));
  for (const key of keys) reported.add(key);
  if (keys.length > 0) notify("warn", t("Ledger.unreadable", { name: actor.name, count: keys.length }), true);
}

/**
 * Whispers to the GMs and its writer that an entry arrived too late to count. Unlike a notification, a whisper reaches
 * a user who is offline.
 */
function reportLate(actor: Actor.Implementation, arrived: readonly string[]): void {
  for (const { id, user, time } of lateEntries(ledgerOf(actor), arrived)) {
    const change = `${actor.uuid} ${id} ${time}`;
    const text = sentence("Ledger.late", { name: nameOf(actor), user: game.users.get(user ?? "")?.name ?? "", change });
    const isNeeded = () =>
      !recentCards().some((card) => isKind(card, "line") && card.request.text.words?.change === change);
    const audience = { whisper: [...new Set([...gmIds(), ...(user ? [user] : [])])], blind: false };
    const run = () => postCard({ kind: "line", text }, { audience, speaker: "Card.statuses" });
    schedule(`late-${change}`, { isNeeded, run, first: game.user.isGM ? "lead" : "other" });
  }
}

/**
 * Which tab updates the status icons after a write. A tab that lost its socket may not know which icons exist, so it
 * updates them only after its own writes, and only if it is the lead GM tab or no GM is online.
 */
function drawerAfter(isOwn: boolean): Task["first"] | null {
  if (!isStale()) return isOwn ? "self" : "other";
  return isOwn && (isLead() || !game.users.activeGM) ? "self" : null;
}

function keepUp(actor: Actor.Implementation, first: Task["first"] | null): void {
  if (!hasLedger(actor) || !actor.isOwner) return;
  if (first) scheduleIcons(actor, first);
  if (actor.system.canBeDying) scheduleStability(actor);
  if (actor.system.canBeDying) scheduleFall(actor);
  if (!game.user.isGM || actor.pack) return;
  scheduleStoredFields(actor);
  reportUnreadable(actor);
}

/** Only the system's writes carry a tab id. Any other write by this GM counts as made in the lead GM tab. */
const isFromThisTab = (options: object, userId: string) =>
  optionsOf(options)?.tab ? isOwnWrite(options) : userId === game.user.id && (isLead() || !game.user.isGM);

function afterWrite(actor: Actor.Implementation | null, options: object, userId: string): void {
  if (!actor) return;
  const first = drawerAfter(isFromThisTab(options, userId));
  keepUp(actor, first);
  // Unlinked tokens inherit their actor's icons and maximum, though one with a ledger has its own stacks.
  const heirs = actor.token || actor.prototypeToken.actorLink ? [] : tokensFrom(actor);
  for (const { actorLink, actor: heir } of heirs) if (!actorLink && heir && hasOwnEntries(heir)) keepUp(heir, first);
}

/** A GM's tab copies results onto each card. If no GM is online, the card's author does. */
function updateCards(actor: Actor.Implementation, arrived: readonly string[], isOwn: boolean): void {
  if (isStale() ? !isOwn : !game.user.isGM && game.users.activeGM) return;
  const { entries, results } = ledgerOf(actor);
  const ids = new Set(arrived.flatMap((key) => Reflect.get(entries.get(key) ?? {}, "id") ?? []));
  const named = [...entries.values()]
    .filter((entry) => entry.type === "change" && ids.has(entry.id))
    .flatMap((entry) => (entry.type === "change" && entry.card?.id) || []);
  // Once a turn is recorded, any second card for that turn is a duplicate to delete.
  const rivals = recentCards().filter(
    ({ sharedId, steps, placings }) =>
      sharedId && [...steps, ...placings].some(({ id }) => ids.has(id) && results.has(id)),
  );
  for (const id of new Set([...named, ...rivals.map((card) => card.id)])) {
    if (game.messages.get(id)?.isOwner) scheduleCardResults(id, game.user.isGM ? "lead" : isOwn ? "self" : "other");
  }
}

export function watchCreatures(): void {
  Hooks.on("updateActor", (actor, changed, options, userId) => {
    afterWrite(actor, options, userId);
    const arrived = Object.keys(foundry.utils.getProperty(changed, `system.ledger.${ledgerKey(actor.uuid)}`) ?? {});
    if (arrived.length === 0 || !hasLedger(actor)) return;
    updateCards(actor, arrived, isOwnWrite(options));
    for (const entry of arrived.map((key) => ledgerOf(actor).entries.get(key)))
      if (entry?.type === "change") finishSoon(entry.card?.id);
    if (actor.isOwner && !isStale()) reportLate(actor, arrived);
  });
  Hooks.on("createActor", afterWrite);
  Hooks.on("createToken", ({ actor }, options, userId) => afterWrite(actor, options, userId));
  Hooks.on(
    "updateToken",
    ({ actor }, changed, options, userId) => "delta" in changed && afterWrite(actor, options, userId),
  );
  // An effect can change the maximum, and an icon can be removed by a route that no document method sees.
  const afterEffect = ({ parent }: ActiveEffect.Implementation, options: object, userId: string) =>
    afterWrite(parent instanceof Item.implementation ? parent.actor : parent, options, userId);
  Hooks.on("createActiveEffect", afterEffect);
  Hooks.on("updateActiveEffect", (effect, _changed, options, userId) => afterEffect(effect, options, userId));
  Hooks.on("deleteActiveEffect", afterEffect);
  // So can an item, by its effects or its mods.
  const afterItem = ({ actor }: Item.Implementation, options: object, userId: string) =>
    afterWrite(actor, options, userId);
  Hooks.on("createItem", afterItem);
  Hooks.on("updateItem", (item, _changed, options, userId) => afterItem(item, options, userId));
  Hooks.on("deleteItem", afterItem);
  Hooks.on("controlToken", ({ actor }, controlled) => controlled && actor && !isStale() && keepUp(actor, "other"));
}

const hasOwnLedger = ({ _source }: TokenDocument.Implementation) =>
  foundry.utils.hasProperty(_source, "delta.system.ledger");

/**
 * At a GM's start-up, repairs the creatures that may have changed while no GM was online. Reading every token's ledger
 * would be slow in a large world, so other tokens are repaired when next selected or updated.
 */
export function reviewCreatures(): void {
  const played = game.actors.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  const tokens = [
    ...played.flatMap(tokensFrom),
    ...game.scenes.contents.flatMap((scene) =>
      scene.active || scene === canvas.scene ? scene.tokens.filter(hasOwnLedger) : [],
    ),
    ...game.combats.contents.flatMap(({ combatants }) => combatants.map(({ token }) => token)),
  ];
  for (const actor of new Set([...game.actors, ...tokens.flatMap((token) => token?.actor ?? [])])) {
    keepUp(actor, "lead");
    if (!hasLedger(actor)) continue;
    // A later entry, such as an undo, may have altered a result since it was copied to its card.
    const { entries, results } = ledgerOf(actor);
    for (const entry of entries.values()) {
      const result = entry.type !== "checkpoint" && results.get(entry.id);
      const cards = result && result.entry !== entry ? [result.card, entry.type === "change" && entry.card] : [];
      for (const card of cards) if (card) scheduleCardResults(card.id, "lead");
    }
  }
}
