/** Finds cover and clouds from a scene's tokens. It reads only documents, so it needs no canvas. */
import { guardGradeOf } from "../../src/rules/creature.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { readNumbered } from "../../src/rules/squads.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { comesWithin, coverAmong, type Line, meetsAny } from "../../src/space/cover.ts";
import type { Spot } from "../../src/space/geometry.ts";
import { type Ground, type Piece, pointAt, touches } from "../../src/space/pieces.ts";
import { onSameLevel } from "../compat.ts";
import { t } from "../utils/i18n.ts";
import { mayObserve } from "../utils/lookup.ts";
import { houseRules } from "../utils/settings.ts";
import { isArmorInSight, isNamedToAll } from "./names.ts";
import { formOf, groundUnder, pieceOf } from "./pieces.ts";

type Token = TokenDocument.Implementation;

/** Where an attack's line starts: at the attacker's token, or at a blast's centre. */
export type Source = Token | Spot;

interface OnLine {
  behind?: CardTarget["behind"];
  isClouded: boolean;
}

export type LineFinder = (source: Source | undefined, target: Token | null) => OnLine;

/** A circle that holds all of a token's spaces, on any grid, wherever the token lies among them. */
function circleAround(token: Token, size: number) {
  const { x, y, width, height } = token._source;
  const centre = { x: x + (width * size) / 2, y: y + (height * size) / 2 };
  return { token, centre, radius: (Math.ceil(Math.max(width, height)) + 1) * 0.75 * size };
}

/** The grade with which a token guards another of its side. Null if it does not. A hidden token is no cover. */
function guardGradeFor(friend: Token, token: Token): number | null {
  const { actor, hidden, disposition } = token;
  if (token === friend || hidden || disposition !== friend.disposition || !actor?.system.bonuses?.guards) return null;
  return actor.system.isObject ? null : guardGradeOf(actor.system, houseRules());
}

/** What a token is to a creature that it might cover: a guarding friend is as a solid object. */
const formFor = (target: Token, token: Token) =>
  formOf(token) ?? (guardGradeFor(target, token) === null ? null : "solid");

/** Whether a token touches a solid object, a cloud or a guarding friend. */
export function touchesCover(token: Token): boolean {
  const covers = token.parent?.tokens.filter((other) => ["solid", "cloud"].includes(formFor(token, other) ?? "")) ?? [];
  if (covers.length === 0) return false;
  const ground = groundUnder(token);
  return covers.some((other) => onSameLevel(token, other) && touches(pieceOf(other), pieceOf(token), ground));
}

/** One level of a scene, by a token that stands on it. Its tokens and its walls are each read once at most. */
class Floor {
  readonly #standing: Token;
  readonly #circles: ReturnType<typeof circleAround>[];
  readonly #pieces = new Map<Token, Piece>();
  #ground: Ground | undefined;

  constructor(standing: Token) {
    const { tokens, grid } = standing.parent!;
    this.#standing = standing;
    this.#circles = tokens.map((token) => circleAround(token, grid.size));
  }

  holds(token: Token): boolean {
    return token.parent === this.#standing.parent && onSameLevel(token, this.#standing);
  }

  #pieceOf(token: Token): Piece {
    const piece = this.#pieces.get(token) ?? pieceOf(token);
    this.#pieces.set(token, piece);
    return piece;
  }

  onLine(source: Source, target: Token, knowsArmor: (guard: Token) => boolean): OnLine {
    const from = source instanceof TokenDocument ? this.#pieceOf(source) : pointAt(source, source.z);
    const line: Line = { from, to: this.#pieceOf(target) };
    const near = this.#circles.flatMap(({ token, centre, radius }) => {
      const form = comesWithin(radius, centre, line) && token !== source && formFor(target, token);
      return form && form !== "underfoot" ? { token, form, centre, radius } : [];
    });
    if (near.length === 0) return { isClouded: false };
    const ground = (this.#ground ??= groundUnder(target));
    // A solid object matters only if the target could be touching it.
    const beside = Math.max(line.to.width, line.to.height, ground.size) + ground.fiveFeet;
    const atTarget = { from: line.to, to: line.to };
    const objects = near
      .filter(({ form, centre, radius }) => form === "cloud" || comesWithin(radius + beside, centre, atTarget))
      .filter(({ token }) => this.holds(token));
    const clouds = objects.filter(({ form }) => form === "cloud").map(({ token }) => this.#pieceOf(token));
    const gradeOf = (token: Token) => {
      const guarding = guardGradeFor(target, token);
      if (guarding === null) return token.actor!.system.derived.grade.total;
      return knowsArmor(token) ? guarding : 0;
    };
    const solids = objects
      .filter(({ form }) => form === "solid")
      .map(({ token }) => ({ ...this.#pieceOf(token), token, grade: gradeOf(token) }));
    const cover = coverAmong(line, solids, ground);
    return { behind: cover && behindOf(cover.token, cover.grade), isClouded: meetsAny(line, clouds, ground) };
  }
}

/** The token's number is left off, since the grade is written after the name. A card tells its readers no new name. */
function behindOf(token: Token, grade: number): CardTarget["behind"] {
  const { name, actor, uuid } = token;
  const isNamed = actor!.system.isObject || isNamedToAll(token);
  const { stem } = readNumbered(isNamed ? name || actor!.name : t("Behind.guard"));
  return { name: stem.slice(0, LIMITS.name), grade, token: uuid };
}

/**
 * Gives a function that tells what lies on the line to a target. It keeps what it has read of the scene, so make a new
 * one for each attack or preview. An object has no cover, and no attack roll is made against it.
 */
export function lineFinder(knowsArmor: (guard: Token) => boolean = () => true): LineFinder {
  const floors: Floor[] = [];
  let last: { source: Source; target: Token; found: OnLine } | undefined;
  return (source, target) => {
    if (!source || !target?.parent || target.actor?.system.isObject) return { isClouded: false };
    // Each weapon on the action bar asks about the same line.
    if (last?.source === source && last.target === target) return last.found;
    if (!floors.some((floor) => floor.holds(target))) floors.push(new Floor(target));
    last = { source, target, found: floors.find((floor) => floor.holds(target))!.onLine(source, target, knowsArmor) };
    return last.found;
  };
}

/** A `lineFinder` for previews. A guard whose armor this user may not know is cover with no grade. */
export const knownLineFinder = () => lineFinder((guard) => mayObserve(guard.actor) || isArmorInSight(guard));
