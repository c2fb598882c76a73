/** Finds which targets an item reaches, given the user's choices, and each target's cover and advantage. */
import type { Area } from "../../src/rules/area.ts";
import { exposureOf } from "../../src/rules/conditions.ts";
import type { Reason } from "../../src/rules/d20.ts";
import type { Cover } from "../../src/rules/defense.ts";
import { inFeet, isNear } from "../../src/rules/distance.ts";
import { type Obstacle, obstaclesAt, rangeReasons } from "../../src/rules/range.ts";
import { type Part, type Reach, reachOf } from "../../src/rules/weapon.ts";
import type { Aim, CardTarget } from "../../src/schema/values.ts";
import { type Point, spanOf } from "../../src/space/geometry.ts";
import { isSeen, placeArea, type PlacedArea } from "../canvas/area.ts";
import { knownLineFinder, lineFinder, type LineFinder, type Source } from "../canvas/cover.ts";
import { distanceBetween, isWalledOff, spacesOf } from "../canvas/distance.ts";
import { canBeHit, targetedTokens } from "../canvas/selection.ts";
import type { Usable } from "../data/items/weapon.ts";
import { tokenOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { actorOf, cardTargetsOf, type Target, tokenFor } from "./targets.ts";

type Token = TokenDocument.Implementation;

/** The token that uses an item, and how far the item goes. */
export interface Launch {
  user: Token | null;
  area: Area | null;
  heals?: boolean;
  /** The damage of its area, which decides the objects that it catches. */
  parts: readonly Part[];
  /** Where no distance can be measured, a melee attack counts as from within 5 ft and any other as from beyond. */
  reach?: Reach;
  /** In feet; 0 states none. */
  range: number;
  /** Where its area was put, for targets that are added to its card afterwards. */
  aim?: Aim | null;
}

export const launchOf = ({ actor, system }: Usable): Launch => ({
  user: actor && tokenOf(actor),
  area: system.area,
  heals: system.action === "heal",
  parts: system.area && system.action === "attack" ? system.attack().parts : [],
  // A power that makes no attack is bound only by a range that it states.
  reach:
    system.action === "attack" || system.kind === "melee" || (system.manoeuvre && system.range > 0)
      ? reachOf(system)
      : undefined,
  range: system.range,
});

/** How a target lies to an attack. `near` is within 5 ft of the attacker, or of a blast's centre. */
interface Bearing {
  near: boolean;
  obstacles: Obstacle[];
  /** Where the line to it starts, if that is on its scene. */
  source?: Source;
  /** Objects on that line can be its cover. */
  meetsCover?: boolean;
}

/** Melee has no cover, and healing needs none. */
export const meetsCover = ({ reach, heals }: Launch) => reach !== "melee" && !heals;

/** Each target, in order. */
export type Caught = Map<Target, Bearing>;

function place(launch: Launch, scene: Scene.Implementation | null, at: Token | Point): PlacedArea | null {
  const { user, area, heals, parts } = launch;
  return area && scene && placeArea({ area, heals, parts }, scene, user?.parent === scene ? user : null, at);
}

/** A blast's range and its line of sight are to its centre, so they are the same for all whom it catches. */
function obstaclesOf({ range }: Launch, { isBlocked, isUnsighted, distance }: PlacedArea): Obstacle[] {
  if (isBlocked) throw new Refusal("blocked");
  return [...obstaclesAt(distance, "ranged", range), ...(isUnsighted ? (["wall"] as const) : [])];
}

function bearingsIn(launch: Launch, placed: PlacedArea): Caught {
  const obstacles = obstaclesOf(launch, placed);
  const line = { source: placed.lineStart, meetsCover: meetsCover(launch) };
  return new Map(placed.caught.map(({ token, near }) => [token, { near, obstacles, ...line }]));
}

/** An area at this point, on the attacker's scene or else on the viewed scene. */
function placeAt(launch: Launch, point: Point): PlacedArea {
  const placed = place(launch, launch.user?.parent ?? canvas.scene, point);
  if (!placed) throw new Refusal("nowhere");
  return placed;
}

/** Whom a use reaches, and where its area was put, if it has one. */
interface Reached {
  caught: Caught;
  aim: Aim | null;
}

export function caughtAt(launch: Launch, point: Point): Reached {
  const placed = placeAt(launch, point);
  return { caught: bearingsIn(launch, placed), aim: placed.aim };
}

export const obstaclesTo = (launch: Launch, point: Point) => obstaclesOf(launch, placeAt(launch, point));

/** How a token lies to the centre of a blast that has gone off on its scene. */
function fromBlast({ aim }: Launch, token: Token | null): Pick<Bearing, "near" | "source"> | null {
  if (aim?.shape !== "blast" || token?.parent?.id !== aim.scene) return null;
  const { grid } = token.parent;
  const spotAt = ({ x, y, elevation }: Aim["origin"]) => ({ x, y, z: (elevation * grid.size) / grid.distance });
  const source = spotAt(aim.origin);
  const pixels = Math.min(...spacesOf(token, grid).map((space) => spanOf(source, spotAt(space))));
  return { near: isNear(inFeet((pixels * grid.distance) / grid.size, grid.units)), source };
}

function bearingOf(launch: Launch, target: Target): Bearing {
  const { user, reach, range } = launch;
  const token = tokenFor(target);
  const line = { meetsCover: meetsCover(launch), ...fromBlast(launch, token) };
  if (!user?.parent || token?.parent !== user.parent) return { near: reach === "melee", obstacles: [], ...line };
  const feet = distanceBetween(user, token);
  const obstacles = obstaclesAt(feet, reach ?? "ranged", range);
  if (isWalledOff(user, spacesOf(token, user.parent.grid))) obstacles.push("wall");
  return { near: isNear(feet), obstacles, source: user, ...line };
}

/**
 * An area is put once: at the chosen token where it catches most of the chosen, the first on a tie. A target with no
 * token is attacked as if the weapon had no area.
 */
export function caughtBy(launch: Launch, chosen: readonly Target[]): Reached {
  const tokens = chosen.map(tokenFor);
  const areas = tokens.map((token) => token && place(launch, token.parent, token));
  const countOf = ({ caught, isBlocked }: PlacedArea) =>
    isBlocked ? -1 : caught.filter(({ token }) => tokens.includes(token)).length;
  const [best] = areas.filter((area) => area !== null).sort((one, other) => countOf(other) - countOf(one));
  const inside: Caught = best ? bearingsIn(launch, best) : new Map();
  const first = chosen.flatMap((target, index): [Target, Bearing][] => {
    const token = tokens[index];
    if (!token || !areas[index]) return canBeHit(actorOf(target)) ? [[target, bearingOf(launch, target)]] : [];
    const bearing = inside.get(token);
    return bearing ? [[token, bearing]] : [];
  });
  return { caught: new Map([...first, ...inside]), aim: best?.aim ?? null };
}

/** For all targets, or for each by its token's UUID. It replaces cover that is marked on a token, or found on the map. */
export type NamedCover = Cover | Record<string, Cover>;

const CLOUD: Reason = { mode: "disadvantage", cause: "cloud" };

/**
 * The targets as a card stores them. Advantage, disadvantage and cover's Evasion count only against an attack roll, which
 * is never made against an object. Cover's grade counts without one.
 */
export function exposedTargets(
  caught: Caught,
  hasAttackRoll: boolean,
  named?: NamedCover,
  onLine = lineFinder(),
): CardTarget[] {
  return cardTargetsOf([...caught.keys()], (target) => {
    const { near, obstacles, source, meetsCover: hasCover } = caught.get(target)!;
    const inTheWay = obstacles.length > 0 && { obstacles };
    const own = typeof named === "object" ? (named[tokenFor(target)?.uuid ?? ""] ?? named[target.uuid]) : named;
    const { behind, isClouded } = onLine(source, tokenFor(target));
    const found = behind && hasCover && !own && { cover: "half" as const, behind };
    if (!hasAttackRoll || actorOf(target)!.system.isObject) return { ...found, ...inTheWay };
    const exposure = exposureOf(actorOf(target)!.system, near, houseRules());
    const reasons = [...exposure.reasons, ...rangeReasons(obstacles, houseRules())];
    if (isClouded && !near) reasons.push(CLOUD);
    const cover = own ?? (found && exposure.cover === "none" ? found.cover : exposure.cover);
    return { ...found, cover, ...(reasons.length > 0 && { reasons }), ...inTheWay };
  });
}

/** The targets that an attack would catch, for a preview. Unchosen objects, and unchosen tokens that this user cannot see, are left out. */
export function foreseenTargets(
  item: Usable,
  { targets = targetedTokens(), cover }: { targets?: readonly Target[]; cover?: NamedCover },
): CardTarget[] {
  const caught = [...caughtBy(launchOf(item), targets).caught];
  const isKnown = (target: Target) =>
    targets.includes(target) ||
    !(target instanceof TokenDocument) ||
    (isSeen(target) && !target.actor?.system.isObject);
  return exposedTargets(
    new Map(caught.filter(([target]) => isKnown(target))),
    !item.system.askedCheck,
    cover,
    knownLineFinder(),
  );
}

/** One creature as the only target of an attack, whether or not an area would reach it. A blast is centred on it. */
export function exposureTo(
  item: Usable,
  target: Target,
  cover?: NamedCover,
  onLine: LineFinder = knownLineFinder(),
): CardTarget | undefined {
  const launch = launchOf(item);
  const token = tokenFor(target);
  const placed = token && place(launch, token.parent, token);
  const inside = placed && !placed.isBlocked ? bearingsIn(launch, placed).get(token) : undefined;
  const alone = () => {
    if (launch.area?.shape === "blast") return { near: true, obstacles: [] };
    return { ...bearingOf(launch, target), ...(launch.area && { near: false, obstacles: [] }) };
  };
  const bearing = inside ?? alone();
  return exposedTargets(new Map([[target, bearing]]), !item.system.askedCheck, cover, onLine)[0];
}
