/** Gives an NPC its rank (rule 14), and keeps it to one, with its tokens' names to match. */
import { renamedFor } from "../../src/rules/ranks.ts";
import { sameJson } from "../../src/schema/hash.ts";
import { lastPlace, newItemData, sourceOf } from "../data/items/copies.ts";
import { isOwnItem, isRank, type Rank, rankOf, ranksHeldBy, takesRank, tokenNameOf } from "../data/ranks.ts";
import { discardAll, requireEditable, saved } from "../inventory/handling.ts";
import { answered, isStale, requireUpToDate, unlessGone } from "../sync/connection.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { finished, schedule, type Task } from "../sync/tasks.ts";
import { findToken, isStored, nameOf, tokensFrom } from "../utils/lookup.ts";
import { notify, Refusal, requireGM } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { update } from "../utils/update.ts";

type Creature = Actor.Implementation;
type Token = TokenDocument.Implementation;

/** Why a creature takes no rank. */
const rankRefusalFor = (actor: Creature) =>
  new Refusal(actor.type === "npc" ? "Rank.boss" : "Rank.notNpc", { name: nameOf(actor) });

/** The tokens that a change to this actor reaches. */
const reachedBy = (actor: Creature) => (actor.token ? [actor.token] : tokensFrom(actor));

const taskKey = ({ uuid }: Creature | Token) => `rank ${uuid}`;

/** The ranks that a later one has replaced. A token leaves to its actor those that the actor is about to lose. */
function replacedOn(actor: Creature): Rank[] {
  const [, ...others] = ranksHeldBy(actor);
  const base = others.length > 0 && actor.token?.baseActor;
  return base ? others.filter((rank) => isOwnItem(rank) || rank.id === ranksHeldBy(base)[0]?.id) : others;
}

/** Sets, changes or with null removes an NPC's rank. Its marked boxes stay, as for any change of maximum (rule 6.1). */
export async function setRank(actor: Creature, rank: Rank | null): Promise<void> {
  requireEditable(actor, "Rank.notYours", nameOf(actor));
  requireGM();
  if (rank && !takesRank(actor)) throw rankRefusalFor(actor);
  await inQueue("items", [actor], async () => {
    requireUpToDate();
    if (!isStored(actor)) throw new Refusal("targetGone");
    // The new rank comes before the old one goes. With neither, its maximum could dip and put the creature down.
    if (rank && rank !== rankOf(actor))
      await saved(Item.implementation.create(newItemData(sourceOf(rank), actor, {}), { parent: actor }));
    await discardAll(actor, rank ? replacedOn(actor) : ranksHeldBy(actor));
    if (!rank && ranksHeldBy(actor).length > 0) throw new Refusal("vetoed");
  });
  await allOf(reachedBy(actor).map((token) => finished(taskKey(token))));
}

/** The update that makes a token's name show its rank, or null if it does already. */
function renamingOf(token: Token) {
  const present = tokenNameOf(token);
  const { baseActor } = token;
  if (baseActor?.type !== "npc" && !present.added) return null;
  const next = renamedFor(present, baseActor?.name ?? "", rankOf(token.actor)?.name ?? "");
  return sameJson(next, present) ? null : { name: next.name, flags: { [SYSTEM_ID]: { rankInName: next.added } } };
}

function keepNamed(token: Token, first: Task["first"]): void {
  const renaming = () => findToken(token.uuid) === token && token.isOwner && !isStale() && renamingOf(token);
  const rename = () => answered(() => update(token, renamingOf(token) ?? {}), { resend: false });
  // Numbering renames tokens too, and shares this queue.
  const run = () => inQueue("tokens", [token.parent], () => unlessGone(renaming, rename));
  schedule(taskKey(token), { isNeeded: () => Boolean(renaming()), run, first, repeats: true });
}

function keepToOne(actor: Creature, first: Task["first"]): void {
  const isNeeded = () => replacedOn(actor).length > 0 && isStored(actor) && actor.isOwner && !isStale();
  const run = () => inQueue("items", [actor], () => discardAll(actor, replacedOn(actor)));
  schedule(taskKey(actor), { isNeeded, run, first, repeats: true });
}

/** The user who made a change follows it up. If their tab does not, a GM's does. */
const firstAfter = (userId: string) => (userId === game.user.id ? "self" : "other");

function afterChange(actor: Creature | null, userId: string): void {
  if (actor?.type !== "npc") return;
  const tokens = reachedBy(actor);
  for (const each of new Set([actor, ...tokens.flatMap((token) => token.actor ?? [])]))
    keepToOne(each, firstAfter(userId));
  for (const token of tokens) keepNamed(token, firstAfter(userId));
}

/** A macro or a module may add a rank as it would any item. It is refused as `setRank` would, or becomes the latest. */
function beforeCreating(item: Item.Implementation): boolean {
  const { actor } = item;
  if (!actor || !isRank(item)) return true;
  if (takesRank(actor)) item.updateSource({ sort: lastPlace(actor) });
  else notify("warn", rankRefusalFor(actor).message);
  return takesRank(actor);
}

const hasAny = (changed: object, paths: readonly string[]) =>
  paths.some((path) => foundry.utils.hasProperty(changed, path));

export function watchRanks(): void {
  Hooks.on("preCreateItem", beforeCreating);
  Hooks.on("preCreateToken", (token) => {
    const renaming = renamingOf(token);
    if (renaming) token.updateSource(renaming);
  });
  const afterItem = (item: Item.Implementation, _options: object, userId: string) => {
    if (item.is("feature")) afterChange(item.actor, userId);
  };
  Hooks.on("createItem", afterItem);
  Hooks.on("updateItem", (item, _changed, options, userId) => afterItem(item, options, userId));
  Hooks.on("deleteItem", afterItem);
  Hooks.on("updateActor", (actor, changed, _options, userId) => {
    if (hasAny(changed, ["name", "items", "system.boss"])) afterChange(actor, userId);
  });
  Hooks.on("updateToken", (token, changed, _options, userId) => {
    if (hasAny(changed, ["name", "actorId", "actorLink", "delta.items"])) keepNamed(token, firstAfter(userId));
  });
  // This mends a name that no tab was left to change.
  Hooks.on("controlToken", ({ document }, controlled) => {
    if (controlled) keepNamed(document, "other");
  });
}
