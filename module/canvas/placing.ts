/** Finds where placed tokens go. It reads only documents, so the preview and a GM's tab on another scene agree. */
import { LIMITS } from "../../src/rules/limits.ts";
import type { Point } from "../../src/space/geometry.ts";
import type { Piece } from "../../src/space/pieces.ts";
import { type Footprint, isWithin, nudgedAim, placeAround } from "../../src/space/placement.ts";
import { clearShare, wallsNear } from "../../src/space/walls.ts";
import { onSameLevel } from "../compat.ts";
import { ObjectModel } from "../data/object.ts";
import { centreOf } from "./distance.ts";
import { groundUnder, pieceOf } from "./pieces.ts";

type Token = TokenDocument.Implementation;
type Size = Pick<Footprint, "width" | "height">;

const isSolid = ({ system }: Actor.Implementation) => !(system instanceof ObjectModel) || system.form === "solid";

const isWrecked = ({ system }: Actor.Implementation) => system instanceof ObjectModel && system.isOut;

const fillsSquares = ({ actor }: Token) => !actor || (isSolid(actor) && !isWrecked(actor));

/** The scene without its padding, unless the placer stands in the padding. */
function boundsAround(placer: Token): Footprint {
  const { width, height, sceneX, sceneY, sceneWidth, sceneHeight } = placer.parent!.dimensions;
  const map = { x: sceneX, y: sceneY, width: sceneWidth, height: sceneHeight };
  return isWithin(map, centreOf(placer)) ? map : { x: 0, y: 0, width, height };
}

/** Why nothing can be placed from this token at this point, whatever stands there. */
export function obstacleTo(placer: Token, aim: Point): "offScene" | "blocked" | null {
  if (!isWithin(boundsAround(placer), aim)) return "offScene";
  const { walls } = groundUnder(placer);
  const { centre: from, spaces } = pieceOf(placer);
  const end = nudgedAim({ aim, from });
  return spaces.some((space) => clearShare(space, end, walls) === 1) ? null : "blocked";
}

/** The centres of the spaces around a point. With no grid, points half a square apart. */
function centresAround({ grid }: Scene.Implementation, aim: Point): Point[] {
  const most = LIMITS.placedWithin * (grid.isGridless ? 2 : 1);
  const steps = Array.from({ length: 2 * most + 1 }, (_, step) => step - most);
  const middle = grid.isGridless ? null : grid.getOffset(aim);
  return steps.flatMap((down) =>
    steps.map((across) =>
      middle
        ? grid.getCenterPoint({ i: middle.i + down, j: middle.j + across })
        : { x: aim.x + (across * grid.size) / 2, y: aim.y + (down * grid.size) / 2 },
    ),
  );
}

/** Each way in which a token of this size could stand near the aim, with its top left corner. */
function standsOf(placer: Token, { width, height }: Size, aim: Point): Map<Piece, Point> {
  const scene = placer.parent!;
  const { grid } = scene;
  const { z } = pieceOf(placer);
  // Core's methods take the place and the size of any token, and use the placer's only for its scene.
  const at = ({ x, y }: Point, size: Size = { width, height }): Footprint => ({
    ...placer._source,
    x,
    y,
    width: size.width,
    height: size.height,
  });
  const half = placer.getCenterPoint(at({ x: 0, y: 0 }));
  const halfSpace = placer.getCenterPoint(at({ x: 0, y: 0 }, { width: 1, height: 1 }));
  // The middle of the top left space of a token that is centred on the aim.
  const first = { x: aim.x - half.x + halfSpace.x, y: aim.y - half.y + halfSpace.y };
  const stands = centresAround(scene, first).map((point): [Piece, Point] => {
    const loose = { x: point.x - halfSpace.x, y: point.y - halfSpace.y };
    const { x, y } = grid.isGridless ? loose : placer.getSnappedPosition(at(loose));
    const corner = { x: Math.round(x), y: Math.round(y) };
    const centre = placer.getCenterPoint(at(corner));
    const spaces = grid.isGridless
      ? [centre]
      : placer.getOccupiedGridSpaceOffsets(at(corner)).map((offset) => grid.getCenterPoint(offset));
    return [{ centre, spaces, width: width * grid.size, height: height * grid.size, z }, corner];
  });
  return new Map(stands);
}

/**
 * The place of a token of each of these actors, in pixels, or null if there is no room for them all. `counts` leaves
 * out the tokens that a preview must not give away. They all stand within `bounds`.
 */
export function placesFor(
  placer: Token,
  aim: Point,
  actors: readonly Actor.Implementation[],
  counts: (token: Token) => boolean = () => true,
  bounds = boundsAround(placer),
): Footprint[] | null {
  const ground = groundUnder(placer);
  const largest = Math.max(...actors.flatMap(({ prototypeToken }) => [prototypeToken.width, prototypeToken.height]));
  const walls = wallsNear(ground.walls, aim, (LIMITS.placedWithin + largest + 1) * ground.size);
  const isInTheWay = (token: Token) =>
    token === placer || (!token.hidden && onSameLevel(placer, token) && counts(token));
  const taken = placer.parent!.tokens.filter((token) => isInTheWay(token) && fillsSquares(token)).map(pieceOf);
  const stands = new Map([...new Set(actors)].map((actor) => [actor, standsOf(placer, actor.prototypeToken, aim)]));
  const places = placeAround(
    { aim, from: centreOf(placer), ground: { ...ground, walls }, bounds, taken },
    actors.map((actor) => ({ fills: isSolid(actor), stands: [...stands.get(actor)!.keys()] })),
  );
  const footprintOf = (piece: Piece, index: number) => ({
    ...stands.get(actors[index]!)!.get(piece)!,
    width: piece.width,
    height: piece.height,
  });
  return places?.map(footprintOf) ?? null;
}
