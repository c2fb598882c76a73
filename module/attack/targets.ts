import type { Cover } from "../../src/rules/defense.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import type { CardTarget } from "../../src/schemas.ts";
import { isWithin } from "../canvas/distance.ts";
import { listed, t } from "../utils/i18n.ts";
import { identityOf, isCreature, requireActor, tokenOf } from "../utils/lookup.ts";
import { confirm, Refusal } from "../utils/notices.ts";

/** A token, or an actor that may have none. */
export type Target = TokenDocument.Implementation | Actor.Implementation;

export const actorOf = (target: Target) => (target instanceof Actor.implementation ? target : target.actor);

export function cardTargetOf(target: Target, cover: Cover = "none"): CardTarget {
  const token = target instanceof Actor.implementation ? tokenOf(target) : target;
  const actor = requireActor(actorOf(target)?.uuid ?? "");
  const { name, hidden } = token ? { name: token.name || actor.name, hidden: token.hidden } : identityOf(actor);
  return {
    actor: actor.uuid,
    token: token?.uuid ?? null,
    name: name.slice(0, LIMITS.name),
    hidden,
    cover,
    ignition: null,
  };
}

function isCreatureTarget(target: Target): boolean {
  const actor = actorOf(target);
  return Boolean(actor && isCreature(actor));
}

/** One for each creature: two linked tokens are one actor, who is hit once. A module's own type of actor is passed over. */
export function cardTargetsOf(targets: readonly Target[], cover: Cover | Record<string, Cover> = "none"): CardTarget[] {
  const byActor = new Map<string, CardTarget>();
  for (const each of targets.filter(isCreatureTarget)) {
    const target = cardTargetOf(each, typeof cover === "object" ? cover[each.uuid] : cover);
    if (byActor.get(target.actor)?.hidden ?? true) byActor.set(target.actor, target);
    if (byActor.size > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  }
  return [...byActor.values()];
}

/** While a combat runs on its scene, a hidden token that is not in it has yet to arrive. */
function isInReserve(token: TokenDocument.Implementation): boolean {
  const fighters = game.combats
    .filter(({ started }) => started)
    .flatMap(({ combatants }) => combatants.map((each) => each.token));
  return token.hidden && !fighters.includes(token) && fighters.some((other) => other?.parent === token.parent);
}

/** The chosen targets, and all who stand within the blast radius of one. */
export function withinBlast(targets: readonly Target[], radius: number): Target[] {
  const centres =
    radius > 0 ? targets.flatMap((each) => (each instanceof Actor.implementation ? (tokenOf(each) ?? []) : each)) : [];
  const caught = centres.flatMap(
    (centre) => centre.parent?.tokens.filter((token) => isWithin(radius, centre, token) && !isInReserve(token)) ?? [],
  );
  return [...new Set([...targets, ...caught])];
}

/** In a fight, the enemy from the last attack is usually still targeted when healing is clicked, so the user is asked. */
export async function meansToHeal(tokens: readonly TokenDocument.Implementation[], name: string, side: number) {
  const enemies = tokens.filter(({ disposition }) => disposition * side < 0).map((token) => token.name);
  return enemies.length === 0 || confirm(t("Card.healing"), t("HealEnemy", { name, targets: listed(enemies) }));
}
