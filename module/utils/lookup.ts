/** Finds documents again from the UUIDs on a card. Any of them may be gone. */
import * as v from "valibot";
import { read } from "../../src/schema/values.ts";
import { Refusal } from "./notices.ts";
import { SYSTEM_ID } from "./system.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    Token: {
      "armor-grade": {
        /** An item put it on the map. */
        placed?: boolean;
        /** The name of the rank that the system put in the token's name, and takes out again. */
        rankInName?: string;
      };
    };
    Combatant: { "armor-grade": { /** It takes no turn before this round. */ firstRound?: number } };
  }
}

/** Core throws on a path that no longer makes sense, such as the actor of a token that has since been linked. */
export function findDocument(uuid: string | null): unknown {
  try {
    return uuid ? fromUuidSync(uuid, { strict: false }) : null;
  } catch {
    return null;
  }
}

const ListedSchema = v.object({ name: v.string(), type: v.string(), img: v.nullish(v.string()) });

/** A document's name, type and picture. A compendium's index has them, so the document need not have been loaded. */
export const findListed = (uuid: string) => read(ListedSchema, findDocument(uuid));

/** The system's types of actor. A module can add others, which have none of the system's fields. */
const ACTOR_TYPES: Record<string, { isCreature: boolean }> = {
  character: { isCreature: true },
  npc: { isCreature: true },
  object: { isCreature: false },
};

/** Whether an actor has health and stacks, and so can be the target of a card. */
export const hasLedger = ({ type }: { type: string }) => Object.hasOwn(ACTOR_TYPES, type);

/** Whether an actor moves, takes turns, carries gear and counts on a side. Every creature has a ledger. */
export const isCreature = ({ type }: { type: string }) => ACTOR_TYPES[type]?.isCreature === true;

/** Unlinked tokens share their actor's id, so a creature is always named by UUID. */
export function findActor(uuid: string): Actor.Implementation | null {
  const found = findDocument(uuid);
  return found instanceof Actor.implementation && found.uuid === uuid && !found.pack && hasLedger(found) ? found : null;
}

/** Whether a creature is still in the world or in its compendium. */
export const isStored = (actor: Actor.Implementation) => Boolean(actor.pack) || findActor(actor.uuid) === actor;

export function requireActor(uuid: string): Actor.Implementation {
  const actor = findActor(uuid);
  if (!actor) throw new Refusal("targetGone");
  return actor;
}

/** Whether a card's data may be a player's work. A player can edit their own weapon, even one that a GM then fires. */
export function isFromPlayer({ author }: ChatMessage.Implementation, source?: { actor: string } | null): boolean {
  const attacker = source && findActor(source.actor);
  return !author?.isGM || !attacker || attacker.hasPlayerOwner;
}

export function findToken(uuid: string | null): TokenDocument.Implementation | null {
  const found = findDocument(uuid);
  return found instanceof TokenDocument ? found : null;
}

/** The sidebar's actors, and those of unlinked tokens in every scene. */
export function everyCreature(): Actor.Implementation[] {
  const unlinked = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => !token.actorLink));
  return [...game.actors.contents, ...unlinked.flatMap((token) => token.actor ?? [])];
}

/**
 * The sidebar's actors, and the tokens that have items of their own. To read every token would slow a large world's
 * start.
 */
export function withOwnGear(): Actor.Implementation[] {
  const hasOwn = ({ actorLink, _source: { delta } }: TokenDocument.Implementation) =>
    !actorLink && Boolean(delta?.items?.length);
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(hasOwn));
  return [...game.actors, ...tokens.flatMap(({ actor }) => actor ?? [])];
}

/** The tokens made from an actor, linked or not. Core's own list also holds previews and deleted tokens. */
export const tokensFrom = (actor: Actor.Implementation): TokenDocument.Implementation[] =>
  game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => token.baseActor === actor));

/** A creature's tokens, in any scene. */
export const tokensOf = (actor: Actor.Implementation): TokenDocument.Implementation[] =>
  actor.token ? [actor.token] : tokensFrom(actor).filter(({ actorLink }) => actorLink);

export const selectedTokens = (): TokenDocument.Implementation[] =>
  (canvas.ready ? (canvas.tokens?.controlled ?? []) : []).map(({ document }) => document);

/** The selected one, or else one in the viewed scene, or in the active one. */
function nearestOf(tokens: readonly TokenDocument.Implementation[]): TokenDocument.Implementation | undefined {
  return (
    selectedTokens().find((token) => tokens.includes(token)) ??
    tokens.find(({ parent }) => parent === canvas.scene) ??
    tokens.find(({ parent }) => parent?.active)
  );
}

/** The token that stands for a creature here and now, if it has one. */
export const tokenOf = (actor: Actor.Implementation) => actor.token ?? nearestOf(tokensOf(actor)) ?? null;

/**
 * The name that players know a creature by, and whether it is hidden. Both come from one of its tokens, in any scene.
 * If none is selected, an enemy counts as hidden when one of its tokens is.
 */
export function identityOf(actor: Actor.Implementation) {
  const own = tokensOf(actor);
  const tokens = own.length > 0 ? own : tokensFrom(actor);
  const inPlay = tokens.filter(({ parent }) => parent === canvas.scene || parent?.active);
  const secret = (inPlay.length > 0 ? inPlay : tokens).find(({ hidden }) => hidden && !actor.hasPlayerOwner);
  const selected = selectedTokens().find((each) => tokens.includes(each));
  const token = selected ?? secret ?? nearestOf(tokens) ?? tokens.find(({ hidden }) => !hidden) ?? tokens[0];
  return { name: token?.name || actor.name, hidden: token?.hidden ?? false };
}

/** The running combat that a creature is in. Core's `inCombat` looks only at the one that this user's tracker shows. */
export const combatOf = (actor: Actor.Implementation) =>
  game.combats.find(({ started, combatants }) => started && combatants.some((each) => each.actor === actor));

/** A combat that is linked to no scene is on those of its combatants. */
export function scenesOf({ scene, combatants }: Combat.Implementation): Scene.Implementation[] {
  return scene ? [scene] : [...new Set(combatants.contents.flatMap(({ token }) => token?.parent ?? []))];
}

/** The combat that is running on a scene. */
export const combatOn = (scene: Scene.Implementation | null) =>
  game.combats.find((combat) => combat.started && scenesOf(combat).some((each) => each === scene));

export const isFighting = (actor: Actor.Implementation) => combatOf(actor) !== undefined;

/** The players' characters; or, in a world where players own none, every character. */
export function party(): Actor.Implementation[] {
  const characters = game.actors.filter(({ type }) => type === "character");
  const played = characters.filter(({ hasPlayerOwner }) => hasPlayerOwner);
  return played.length > 0 ? played : characters;
}

/** The NPCs that are marked allies: the sidebar's that are one of a kind, and the unlinked tokens of scenes in play. */
export function allies(viewed = canvas.scene): Actor.Implementation[] {
  const scenes = game.scenes.filter((scene) => scene.active || scene === viewed);
  const tokens = scenes.flatMap((scene) => scene.tokens.filter(({ actorLink }) => !actorLink));
  const isAlly = (actor: Actor.Implementation) => actor.type === "npc" && actor.system.ally;
  // A sidebar actor whose tokens are unlinked is counted by them, if it has any.
  const single = game.actors.filter(isAlly).filter((actor) => !isShared(actor) || tokensFrom(actor).length === 0);
  return [...single, ...tokens.flatMap(({ actor }) => actor ?? []).filter(isAlly)];
}

/** Whether this user may be told a creature's health, Evasion, Toughness and resistances. */
export const mayObserve = (actor: Actor.Implementation | null) => isObserver(game.user, actor);

export function isObserver(user: User.Implementation, actor: Actor.Implementation | null): boolean {
  if (user.isGM) return true;
  const inParty = actor?.type === "character" && actor.hasPlayerOwner;
  return inParty || (actor?.testUserPermission(user, "OBSERVER") ?? false);
}

/** Whether this is a sidebar actor whose tokens are unlinked, and so all inherit its items. */
export const isShared = (actor: Actor.Implementation) =>
  !actor.isToken && !actor.prototypeToken.actorLink && tokensOf(actor).length === 0;

/** A creature's name for its owner or a GM. `identityOf` has what others may be told. */
export const nameOf = (actor: Actor.Implementation) => actor.token?.name ?? actor.name;

export const isPlaced = (token: TokenDocument.Implementation | null) => token?.getFlag(SYSTEM_ID, "placed") === true;

/** A creature that an item placed first acts in the next round. */
export const actsIn = (round: number, combatant: Combatant.Implementation) =>
  round >= (combatant.getFlag(SYSTEM_ID, "firstRound") ?? 0);

/** Whether it is a defeated NPC, and so may be looted. One that an item placed leaves no loot. */
export const isFallen = (actor: Actor.Implementation) =>
  actor.type === "npc" &&
  isStored(actor) &&
  !isShared(actor) &&
  !isPlaced(actor.token) &&
  !actor.hasPlayerOwner &&
  actor.system.isOut;
