import type { Cover } from "../../src/rules/defense.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import type { CardTarget } from "../../src/schemas.ts";
import { isWithin } from "../canvas/distance.ts";
import { requireActor, tokenOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";

/** A token, or an actor that may have none. */
export type Target = TokenDocument.Implementation | Actor.Implementation;

export const actorOf = (target: Target) => (target instanceof Actor.implementation ? target : target.actor);

export function cardTargetOf(target: Target, cover: Cover = "none"): CardTarget {
  const token = target instanceof Actor.implementation ? tokenOf(target) : target;
  const actor = requireActor(actorOf(target)?.uuid ?? "");
  const name = (token?.name || actor.name).slice(0, LIMITS.name);
  return { actor: actor.uuid, token: token?.uuid ?? null, name, hidden: token?.hidden ?? false, cover, ignition: null };
}

/** One for each creature: two linked tokens are one actor, who is hit once. */
export function cardTargetsOf(targets: readonly Target[], cover: Cover | Record<string, Cover> = "none"): CardTarget[] {
  const byActor = new Map<string, CardTarget>();
  for (const each of targets.filter(actorOf)) {
    const target = cardTargetOf(each, typeof cover === "object" ? cover[each.uuid] : cover);
    if (byActor.get(target.actor)?.hidden ?? true) byActor.set(target.actor, target);
    if (byActor.size > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  }
  return [...byActor.values()];
}

/** The chosen targets, and all who stand within the blast radius of one. */
export function withinBlast(targets: readonly Target[], radius: number): Target[] {
  const centres =
    radius > 0 ? targets.flatMap((each) => (each instanceof Actor.implementation ? (tokenOf(each) ?? []) : each)) : [];
  const caught = centres.flatMap(
    (centre) => centre.parent?.tokens.filter((token) => isWithin(radius, centre, token)) ?? [],
  );
  return [...new Set([...targets, ...caught])];
}
