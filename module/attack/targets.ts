import { LIMITS } from "../../src/rules/limits.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { listed, t } from "../utils/i18n.ts";
import { identityOf, hasLedger, requireActor, tokenOf } from "../utils/lookup.ts";
import { confirm, Refusal } from "../utils/notices.ts";

/** A token, or an actor that may have none. */
export type Target = TokenDocument.Implementation | Actor.Implementation;

/** The Actor or TokenDocument for a macro's argument, which may also be a canvas Token. Null for anything else. */
export function asTarget(given: unknown): Target | null {
  if (given instanceof Actor.implementation || given instanceof TokenDocument) return given;
  const held: unknown = Reflect.get(Object(given), "document");
  return held instanceof Actor.implementation || held instanceof TokenDocument ? held : null;
}

export const actorOf = (target: Target) => (target instanceof Actor.implementation ? target : target.actor);

export const tokenFor = (target: Target) => (target instanceof Actor.implementation ? tokenOf(target) : target);

export function cardTargetOf(target: Target): CardTarget {
  const token = tokenFor(target);
  const actor = requireActor(actorOf(target)?.uuid ?? "");
  const { name, hidden } = token ? { name: token.name || actor.name, hidden: token.hidden } : identityOf(actor);
  return {
    actor: actor.uuid,
    token: token?.uuid ?? null,
    name: name.slice(0, LIMITS.name),
    hidden,
    cover: "none",
    ignition: null,
  };
}

function canBeHit(target: Target): boolean {
  const actor = actorOf(target);
  return Boolean(actor && hasLedger(actor));
}

/** One target for each actor, so two linked tokens are hit once. A module's own type of actor is skipped. */
export function cardTargetsOf(
  targets: readonly Target[],
  more?: (target: Target) => Partial<CardTarget>,
): CardTarget[] {
  const byActor = new Map<string, CardTarget>();
  for (const each of targets.filter(canBeHit)) {
    const target = { ...cardTargetOf(each), ...more?.(each) };
    if (byActor.get(target.actor)?.hidden ?? true) byActor.set(target.actor, target);
    if (byActor.size > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  }
  return [...byActor.values()];
}

/**
 * In a fight, the enemy from the last attack is usually still targeted when healing is clicked, so the user is asked.
 */
export async function meansToHeal(tokens: readonly TokenDocument.Implementation[], name: string, side: number) {
  const enemies = tokens.filter(({ disposition }) => disposition * side < 0).map((token) => token.name);
  return enemies.length === 0 || confirm(t("Card.healing"), t("HealEnemy", { name, targets: listed(enemies) }));
}
