/** Keeps a rim, a shield and flames on each token. They are drawn again only when they would look different. */
import { shieldOf } from "../../src/animation/shield.ts";
import { type Badges, drawBadges, drawFlames, type Side } from "../../src/animation/token.ts";
import { starsFor } from "../../src/rules/ranks.ts";
import { sameJson } from "../../src/schema/hash.ts";
import { isArmorInSight } from "../canvas/names.ts";
import { ObjectModel } from "../data/object.ts";
import { hidesRank, rankOf } from "../data/ranks.ts";
import { hasLedger, mayObserve, tokensFrom } from "../utils/lookup.ts";
import { registerSwitch } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { harmlessly } from "../utils/harmless.ts";
import { Painter } from "./painter.ts";
import { isStill } from "./stage.ts";

type Token = foundry.canvas.placeables.Token.Implementation;

/** Flames move this often, in milliseconds. Drawing them on every frame would look no better. */
const FLICKER_MS = 60;

interface Drawn {
  badges: Badges;
  painter: Painter;
  flames: Painter | null;
}

/** By object, since a token's drag preview has the token's id. */
const drawn = new WeakMap<Token, Drawn>();
const burning = new Set<Token>();

/** Only the system's own round art gets a rim, which would lie across any other. */
function sideOf({ disposition, texture }: TokenDocument.Implementation): Side | null {
  const { FRIENDLY, HOSTILE, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  const sides: Record<number, Side> = { [FRIENDLY]: "friend", [HOSTILE]: "foe", [NEUTRAL]: "neutral" };
  return (texture.src?.includes(`systems/${SYSTEM_ID}/`) && sides[disposition]) || null;
}

/** A disguised token's rank is shown only to those who may observe it. */
function starsOf(token: TokenDocument.Implementation): number {
  const rank = token.isSecret ? null : rankOf(token.actor);
  return rank && (!hidesRank(token) || mayObserve(token.actor)) ? starsFor(rank.system.level) : 0;
}

function badgesOf({ document, w: width, h: height }: Token): Badges {
  const system = document.actor && hasLedger(document.actor) && !document.isSecret ? document.actor.system : null;
  const hasShield = system && isArmorInSight(document) && game.settings.get(SYSTEM_ID, "shields");
  if (system instanceof ObjectModel) {
    const isStanding = !system.isOut;
    return {
      width,
      height,
      square: canvas.grid!.size,
      side: null,
      shield: null,
      ...(hasShield && isStanding && system.form === "solid" && { grade: system.derived.grade.total }),
      isDown: !isStanding,
      isBurning: isStanding && system.stacks.burning > 0,
    };
  }
  return {
    width,
    height,
    square: canvas.grid!.size,
    side: sideOf(document),
    stars: starsOf(document),
    shield: hasShield ? shieldOf(system, system.derived) : null,
    isDown: system?.down ?? false,
    isBurning: system !== null && system.stacks.burning > 0,
  };
}

/** Under core's status icons, and over all that core draws beneath those. */
function attach(token: Token): Painter {
  const painter = new Painter();
  // fvtt-types does not declare the container of the icons.
  const icons: unknown = Reflect.get(token, "effects");
  const place = token.children.findIndex((child) => child === icons);
  token.addChildAt(painter.container, place < 0 ? token.children.length : place);
  return painter;
}

function refresh(token: Token): void {
  const badges = badgesOf(token);
  const last = drawn.get(token);
  if (last && !last.painter.isDestroyed && sameJson(last.badges, badges)) return;
  last?.painter.destroy();
  last?.flames?.destroy();
  const flames = badges.isBurning ? attach(token) : null;
  const painter = attach(token);
  painter.paint(drawBadges(badges));
  drawn.set(token, { badges, painter, flames });
  if (!flames) return;
  if (burning.size === 0) canvas.app!.ticker.add(onFrame);
  burning.add(token);
}

let lastFlicker = -Infinity;

function flicker(): void {
  const time = performance.now();
  if (time - lastFlicker < FLICKER_MS) return;
  lastFlicker = time;
  for (const token of burning) {
    const { flames, badges } = drawn.get(token)!;
    if (!flames || flames.isDestroyed) burning.delete(token);
    else if (token.visible) flames.paint(isStill() ? [] : drawFlames(badges, time));
  }
  if (burning.size === 0) canvas.app!.ticker.remove(onFrame);
}

const onFrame = () => harmlessly(flicker);

/** Core refreshes a token on every frame of a move, so this looks only at what no document's change announces. */
function isOutdated(token: Token): boolean {
  const last = drawn.get(token);
  return !last || last.painter.isDestroyed || last.badges.width !== token.w || last.badges.height !== token.h;
}

function refreshEach(tokens: readonly (Token | null | undefined)[]): void {
  for (const token of tokens) if (token && drawn.has(token)) harmlessly(() => refresh(token));
}

const refreshAll = () => refreshEach(canvas.ready ? (canvas.tokens?.placeables ?? []) : []);

/** A change to an actor reaches its unlinked tokens too. */
function refreshOf(actor: Actor.Implementation | null): void {
  if (actor) refreshEach((actor.token ? [actor.token] : tokensFrom(actor)).map(({ object }) => object));
}

export function registerBadges(): void {
  registerSwitch("shields", refreshAll);
  registerSwitch("animation");
  Hooks.on("drawToken", refresh);
  Hooks.on("refreshToken", (token) => refreshEach(isOutdated(token) ? [token] : []));
  Hooks.on("updateToken", ({ object }) => refreshEach([object]));
  for (const change of ["create", "update", "delete"] as const) {
    Hooks.on(`${change}Setting`, refreshAll);
    Hooks.on(`${change}Actor`, refreshOf);
    Hooks.on(`${change}Item`, ({ actor }: Item.Implementation) => refreshOf(actor));
    Hooks.on(`${change}ActiveEffect`, ({ parent }: ActiveEffect.Implementation) =>
      refreshOf(parent instanceof Item.implementation ? parent.actor : parent),
    );
  }
}
