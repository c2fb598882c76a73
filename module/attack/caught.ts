/** Finds which targets an item reaches, given the user's choices, and each target's cover and advantage. */
import type { Area } from "../../src/rules/area.ts";
import { exposureOf } from "../../src/rules/conditions.ts";
import type { Cover } from "../../src/rules/defense.ts";
import { isNear } from "../../src/rules/distance.ts";
import { type Reach, reachOf } from "../../src/rules/weapon.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import type { Point } from "../../src/space/geometry.ts";
import { isSeen, placeArea, type PlacedArea } from "../canvas/area.ts";
import { distanceBetween } from "../canvas/distance.ts";
import { targetedTokens } from "../canvas/selection.ts";
import type { Usable } from "../data/items/weapon.ts";
import { tokenOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { actorOf, cardTargetsOf, type Target, tokenFor } from "./targets.ts";

type Token = TokenDocument.Implementation;

/** The token that uses an item, and the item's area. */
export interface Launch {
  user: Token | null;
  area: Area | null;
  /** Where no distance can be measured, a melee attack counts as from within 5 ft and any other as from beyond. */
  reach?: Reach;
}

export const launchOf = ({ actor, system }: Usable): Launch => ({
  user: actor && tokenOf(actor),
  area: system.area,
  reach: reachOf(system),
});

/** Each target, in order, with whether it is within 5 ft of the attacker or of a blast's centre. */
export type Caught = Map<Target, boolean>;

function place({ user, area }: Launch, scene: Scene.Implementation | null, at: Token | Point): PlacedArea | null {
  const placed = area && scene && placeArea(area, scene, user?.parent === scene ? user : null, at);
  if (placed?.isBlocked) throw new Refusal("blocked");
  return placed;
}

const caughtIn = (placed: PlacedArea | null): Caught => new Map(placed?.caught.map(({ token, near }) => [token, near]));

/** The tokens in an area placed at this point, on the attacker's scene or else on the viewed scene. */
export function caughtAt(launch: Launch, point: Point): Caught {
  const placed = place(launch, launch.user?.parent ?? canvas.scene, point);
  if (!placed) throw new Refusal("nowhere");
  return caughtIn(placed);
}

function isNearUser({ user, reach }: Launch, target: Target): boolean {
  const token = tokenFor(target);
  return user && token?.parent === user.parent ? isNear(distanceBetween(user, token)) : reach === "melee";
}

/**
 * A blast centres on each chosen target. A cone or a line points at the target that lets it catch most of them. A
 * target with no token is attacked as if the weapon had no area.
 */
export function caughtBy(launch: Launch, chosen: readonly Target[]): Caught {
  const tokens = chosen.map(tokenFor);
  const areas = tokens
    .map((token) => token && place(launch, token.parent, token))
    .map((each) => each && caughtIn(each));
  const countOf = (area: Caught) => tokens.filter((token) => token && area.has(token)).length;
  const placed = areas.filter((area) => area !== null);
  const used =
    launch.area?.shape === "blast" ? placed : placed.sort((one, other) => countOf(other) - countOf(one)).slice(0, 1);
  const caught: Caught = new Map();
  for (const [index, target] of chosen.entries()) {
    const token = tokens[index];
    if (!areas[index]) caught.set(target, isNearUser(launch, target));
    else if (token && used.some((area) => area.has(token))) caught.set(token, false);
  }
  for (const [token, near] of used.flatMap((area) => [...area])) caught.set(token, near || caught.get(token) === true);
  return caught;
}

/** For all targets, or for each by its token's UUID. It replaces the cover that a token is marked with. */
export type NamedCover = Cover | Record<string, Cover>;

/** The targets of an attack roll, each with its own cover, advantage and disadvantage. */
export function exposedTargets(caught: Caught, named?: NamedCover): CardTarget[] {
  return cardTargetsOf([...caught.keys()], (target) => {
    const { cover, reasons } = exposureOf(actorOf(target)!.system, caught.get(target) === true, houseRules());
    const own = typeof named === "object" ? (named[tokenFor(target)?.uuid ?? ""] ?? named[target.uuid]) : named;
    return { cover: own ?? cover, ...(reasons.length > 0 && { reasons }) };
  });
}

/** The targets that an attack would catch, for a preview. Unchosen tokens that this user cannot see are left out. */
export function foreseenTargets(
  item: Usable,
  { targets = targetedTokens(), cover }: { targets?: readonly Target[]; cover?: NamedCover },
): CardTarget[] {
  const caught = [...caughtBy(launchOf(item), targets)];
  const isKnown = (target: Target) => targets.includes(target) || !(target instanceof TokenDocument) || isSeen(target);
  return exposedTargets(new Map(caught.filter(([target]) => isKnown(target))), cover);
}

/** One creature as the only target of an attack, whether or not an area would reach it. A blast is centred on it. */
export function exposureTo(item: Usable, target: Target, cover?: NamedCover): CardTarget | undefined {
  const launch = launchOf(item);
  return exposedTargets(new Map([[target, launch.area?.shape === "blast" || isNearUser(launch, target)]]), cover)[0];
}
