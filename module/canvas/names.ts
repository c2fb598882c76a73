/** A user knows a creature's name only where the canvas or the sidebar would show it. */
import type { CardTarget } from "../../src/schema/values.ts";
import { t } from "../utils/i18n.ts";
import { findActor, findToken, mayObserve } from "../utils/lookup.ts";
import { isPile } from "../integrations/item-piles.ts";
import { houseRules } from "../utils/settings.ts";

type Token = TokenDocument.Implementation;

const isInTracker = (token: Token) =>
  game.combats.some(({ combatants }) => combatants.some((each) => each.token === token && !each.hidden));

function hasNameplate({ displayName, isSecret }: Token): boolean {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return !isSecret && (displayName === HOVER || displayName === ALWAYS);
}

/** Whether every player knows a token's name. */
export const isNamedToAll = (token: Token) =>
  hasNameplate(token) || isInTracker(token) || token.actor?.hasPlayerOwner === true;

/** A target's name, or else "Someone". The party's characters know one another's. */
export function knownName({ name, hidden, ...uuids }: Pick<CardTarget, "actor" | "token" | "name" | "hidden">): string {
  const actor = findActor(uuids.actor);
  const token = findToken(uuids.token);
  if (game.user.isGM || actor?.isOwner) return name;
  if (token?.hidden ?? hidden) return t("Card.unseen");
  const isKnown = mayObserve(actor) || (token !== null && (hasNameplate(token) || isInTracker(token)));
  return isKnown ? name : t("Card.stranger");
}

export const knownNameOf = (token: Token) =>
  knownName({ actor: token.actor?.uuid ?? "", token: token.uuid, name: token.name, hidden: token.hidden });

/** Whether this user may be shown a token's armor class and grade, if they can see the token. An object's grade is no secret. */
export const isArmorInSight = (token: Token) =>
  (houseRules().armorInSight || token.actor?.type === "object") && !token.isSecret && !isPile(token);
