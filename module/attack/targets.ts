import { LIMITS } from "../../src/rules/limits.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { fuelUnder } from "../canvas/fuel.ts";
import { knownNameOf } from "../canvas/names.ts";
import { canBeHit } from "../canvas/selection.ts";
import { listed, t } from "../utils/i18n.ts";
import { hasLedger, identityOf, requireActor, tokenOf } from "../utils/lookup.ts";
import { confirm, notify, Refusal } from "../utils/notices.ts";

/** A token, or an actor that may have none. */
export type Target = TokenDocument.Implementation | Actor.Implementation;

/** The Actor or TokenDocument for a macro's argument, which may also be a canvas Token. Null for anything else. */
export function asTarget(given: unknown): Target | null {
  if (given instanceof Actor.implementation || given instanceof TokenDocument) return given;
  const held: unknown = Reflect.get(Object(given), "document");
  return held instanceof Actor.implementation || held instanceof TokenDocument ? held : null;
}

/** An actor, a token's document, or a token on the canvas. */
export type Given = Target | { document: TokenDocument.Implementation };
export type Targets = Given | Iterable<Given>;

export function targetOf(given: Given): Target {
  const target = asTarget(given);
  if (target instanceof TokenDocument || (target && hasLedger(target))) return target;
  throw new Refusal("notACreature");
}

/** A macro may give one target, or any list or set of them. */
export const targetsOf = (given: Targets) =>
  (typeof given === "object" && given && Symbol.iterator in given ? [...given] : [given]).map(targetOf);

export const actorOf = (target: Target) => (target instanceof Actor.implementation ? target : target.actor);

export const tokenFor = (target: Target) => (target instanceof Actor.implementation ? tokenOf(target) : target);

export function cardTargetOf(target: Target): CardTarget {
  const token = tokenFor(target);
  const actor = requireActor(actorOf(target)?.uuid ?? "");
  const { name, hidden } = token ? { name: token.name || actor.name, hidden: token.hidden } : identityOf(actor);
  const fuel = token && !actor.system.isObject && fuelUnder(token);
  return {
    actor: actor.uuid,
    token: token?.uuid ?? null,
    name: name.slice(0, LIMITS.name),
    hidden,
    cover: "none",
    ...(actor.system.isObject && { isObject: true }),
    ...(fuel && { fuel }),
    ignition: null,
  };
}

/** One target for each actor, so two linked tokens are hit once. What cannot be hit is skipped. */
export function cardTargetsOf(
  targets: readonly Target[],
  more?: (target: Target) => Partial<CardTarget>,
): CardTarget[] {
  const byActor = new Map<string, CardTarget>();
  for (const each of targets.filter((target) => canBeHit(actorOf(target)))) {
    const target = { ...cardTargetOf(each), ...more?.(each) };
    if (byActor.get(target.actor)?.hidden ?? true) byActor.set(target.actor, target);
    if (byActor.size > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  }
  return [...byActor.values()];
}

/** An object is not healed, does not rest and makes no check. If only objects were chosen, this refuses. */
export function withoutObjects<Each extends Target>(targets: readonly Each[]): Each[] {
  const creatures = targets.filter((each) => !actorOf(each)?.system.isObject);
  if (creatures.length === 0 && targets.length > 0) throw new Refusal("Object.onlyCreatures");
  return creatures;
}

/** Healing and rests leave out objects and dead characters, and name the dead. If there is nobody else, they are refused. */
export function withoutTheDead<Each extends Target>(chosen: readonly Each[]): Each[] {
  const targets = withoutObjects(chosen);
  const dead = targets.filter((each) => actorOf(each)?.system.isDead);
  const words = { name: listed(dead.map(({ name }) => name)) };
  if (dead.length > 0 && dead.length === targets.length) throw new Refusal("dead", words);
  if (dead.length > 0) notify("warn", t("Refusal.dead", words));
  return targets.filter((each) => !dead.includes(each));
}

/** A check passes over defeated NPCs and dead characters. If there is nobody else, it is refused. */
export function withoutTheDefeated(targets: readonly Target[]): Target[] {
  const standing = targets.filter((each) => !actorOf(each)?.system.isOut);
  if (standing.length === 0 && targets.length > 0) throw new Refusal("allDefeated");
  return standing;
}

/**
 * In a fight, the enemy from the last attack is usually still targeted when healing is clicked, so the user is asked.
 */
export async function meansToHeal(tokens: readonly TokenDocument.Implementation[], name: string, side: number) {
  const enemies = tokens.filter(({ disposition }) => disposition * side < 0).map(knownNameOf);
  return enemies.length === 0 || confirm(name, t("HealEnemy", { name, targets: listed(enemies) }));
}
