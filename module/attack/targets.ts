import type { Mark } from "../../src/schemas.ts";
import type { Cover } from "../../src/rules/defense.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { isWithin } from "../canvas/distance.ts";
import { findActor, tokenOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";

/** A token, or an actor that may have none. */
export type Aimed = TokenDocument.Implementation | Actor.Implementation;

export const actorOf = (aimed: Aimed) => (aimed instanceof Actor.implementation ? aimed : aimed.actor);

export function markOf(aimed: Aimed, cover: Cover = "none"): Mark {
  const token = aimed instanceof Actor.implementation ? tokenOf(aimed) : aimed;
  const actor = actorOf(aimed);
  if (!actor || !findActor(actor.uuid)) throw new Refusal("targetGone");
  const name = (token?.name || actor.name).slice(0, LIMITS.name);
  return { actor: actor.uuid, token: token?.uuid ?? null, name, hidden: token?.hidden ?? false, cover, ignition: null };
}

/** One mark for each creature: two linked tokens are one actor, who is hit once. */
export function marksOf(aimed: readonly Aimed[], cover: Cover | Record<string, Cover> = "none"): Mark[] {
  const marks = new Map<string, Mark>();
  for (const each of aimed.filter(actorOf)) {
    const mark = markOf(each, typeof cover === "object" ? cover[each.uuid] : cover);
    if (marks.get(mark.actor)?.hidden ?? true) marks.set(mark.actor, mark);
    if (marks.size > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  }
  return [...marks.values()];
}

/** The chosen targets, and all who stand within the blast radius of one. */
export function withinBlast(aimed: readonly Aimed[], radius: number): Aimed[] {
  const centres =
    radius > 0 ? aimed.flatMap((each) => (each instanceof Actor.implementation ? (tokenOf(each) ?? []) : each)) : [];
  const caught = centres.flatMap(
    (centre) => centre.parent?.tokens.filter((token) => isWithin(radius, centre, token)) ?? [],
  );
  return [...new Set([...aimed, ...caught])];
}
