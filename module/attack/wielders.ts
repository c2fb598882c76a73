/** Who uses an item: one creature, or several that attack together. */
import { CONDITION, conditionsOf } from "../../src/rules/conditions.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { shareOut } from "../../src/rules/squads.ts";
import { sameJson } from "../../src/schema/hash.ts";
import { centreOf } from "../canvas/distance.ts";
import { actingFor } from "../canvas/selection.ts";
import { squadAmong } from "../canvas/squads.ts";
import type { Usable } from "../data/items/weapon.ts";
import { lifeLabel } from "../utils/describe.ts";
import { listed, t } from "../utils/i18n.ts";
import { findActor, nameOf, selectedTokens } from "../utils/lookup.ts";
import { confirm, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { caughtAt, caughtBy, launchOf } from "./caught.ts";
import { ammunitionFor, type AttackOptions, gatherEffects } from "./gather.ts";
import { endsNothing, renewsNothing } from "./requirements.ts";
import { costOf } from "./supplies.ts";
import { actorOf, type Target, tokenFor } from "./targets.ts";

/**
 * A creature's own copy of an item. It is matched by id, since a token inherits its actor's items, and then by
 * compendium source. The name only breaks a tie, or stands in for a missing source.
 */
export function copyOn<Held extends Item.Implementation>(
  { items }: Actor.Implementation,
  item: Held,
): Held | undefined {
  const source = item._stats.compendiumSource;
  const ofType = items.filter(({ type }) => type === item.type);
  const ofSource = source ? ofType.filter(({ _stats }) => _stats.compendiumSource === source) : [];
  const untraced = ofType.filter(({ _stats }) => !source || !_stats.compendiumSource);
  const hasName = ({ name }: Item.Implementation) => name === item.name;
  return (items.get(item.id ?? "") ?? ofSource.find(hasName) ?? ofSource[0] ?? untraced.find(hasName)) as Held;
}

/** The item as held by the creature that acts, which for a sidebar actor is its selected token. */
export function asWielded<Held extends Item.Implementation>(item: Held, options?: { anyOfKind: boolean }): Held {
  const actor = item.actor && actingFor(item.actor, options);
  const own = !actor || actor === item.actor ? item : copyOn(actor, item);
  if (!own) throw new Refusal("notHeld", { name: item.name });
  return own;
}

export function wielderOf(item: Item.Implementation): Actor.Implementation {
  const actor = item.actor && findActor(item.actor.uuid);
  if (!actor?.items.has(item.id ?? "")) throw new Refusal("notHeld", { name: item.name });
  if (!actor.isOwner) throw new Refusal("notYours");
  return actor;
}

/** Whether to go on. If the creature is down, unconscious or paralyzed, the user is asked to confirm. */
export async function meansToAct(actor: Actor.Implementation): Promise<boolean> {
  const { system } = actor;
  if (system.canAct) return true;
  const condition = conditionsOf(system, houseRules()).find((each) => CONDITION[each].cannotAct);
  const state = system.down || !condition ? lifeLabel(system.life) : t(`Status.${condition}`);
  return (await confirm(t("CannotAct.title"), t("CannotAct.question", { name: nameOf(actor), state }))) === true;
}

/**
 * The selected members of the wielder's squad, if the wielder is one of several. They then all attack with the item.
 */
export function selectedWith(item: Item.Implementation): TokenDocument.Implementation[] | undefined {
  const token = asWielded(item).actor?.token;
  if (!token) return undefined;
  const squad = squadAmong(selectedTokens(), token);
  return squad.length > 1 && squad.includes(token) ? squad : undefined;
}

/** The targets of each attacker's weapon. */
type Shares = Map<Usable, Target[]>;

/** What copies of an item must have in common to share a card. */
function doingsOf(item: Usable) {
  const { action, onSelf, ends, check } = item.system;
  return [action, onSelf, ends, onSelf && check.name, gatherEffects(item)];
}

/** Why a creature cannot join in an attack, if it cannot. */
function hindranceTo(own: Usable | undefined, item: Usable, options: AttackOptions, shares?: Shares): string | null {
  if (!own || own.system.isDormant || !sameJson(doingsOf(own), doingsOf(item)))
    return t("Squad.lacks", { name: item.name });
  if (endsNothing(own)) return t("Squad.endsNothing");
  if (own.system.onSelf && renewsNothing(own)) return t("Squad.alreadyOn");
  try {
    if (!wielderOf(own).system.canAct) return t("Squad.cannotAct");
    costOf(own, ammunitionFor(own, options));
    if (options.at) caughtAt(launchOf(own), options.at);
    else caughtBy(launchOf(own), shares?.get(own) ?? []);
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.key === "blocked" ? t("Aim.blocked") : error.message;
    throw error;
  }
}

/** Each attacker's own weapon. Those who cannot attack are left out, and `causes` says why. */
export function ableAmong(item: Usable, attackers: readonly Target[], options: AttackOptions, shares?: Shares) {
  const actors = [...new Set(attackers.flatMap((each) => actorOf(each) ?? []))];
  if (actors.length > LIMITS.targets) throw new Refusal("Limit.attackers", LIMITS);
  const able: Usable[] = [];
  const hindered = new Map<string, string[]>();
  for (const actor of actors) {
    const own = copyOn(actor, item);
    const cause = hindranceTo(own, item, options, shares);
    if (cause) hindered.set(cause, [...(hindered.get(cause) ?? []), nameOf(actor)]);
    else if (own) able.push(own);
  }
  const causes = [...hindered].map(([cause, names]) => t("Squad.leftOut", { names: listed(names), cause })).join(" ");
  if (able.length === 0)
    throw new Refusal(item.system.onSelf ? "nobodyUses" : "nobodyAttacks", { name: item.name, causes });
  return { able, causes };
}

/** One target for each of these weapons, shared out by distance. */
function sharesOf(able: readonly Usable[], targets: readonly Target[]): Shares {
  // Measure in straight lines, since a grid that counts diagonals as 1 makes many ties. An actor with no token stands
  // at the scene's corner.
  const centres = (all: readonly Target[]) =>
    all.map(tokenFor).map((token) => (token ? centreOf(token) : { x: 0, y: 0 }));
  const places = centres(targets);
  const distances = centres(able.map(wielderOf)).map((from) =>
    places.map(({ x, y }) => Math.round(Math.hypot(x - from.x, y - from.y))),
  );
  return new Map(shareOut(distances).map((target, index) => [able[index]!, [targets[target]!]]));
}

/** The use that each able attacker makes: at its share of the targets, or at the point in `options`. */
export function squadUses(
  item: Usable,
  attackers: readonly Target[],
  options: AttackOptions,
  targets: readonly Target[],
) {
  const shares = options.at ? undefined : sharesOf(ableAmong(item, attackers, options).able, targets);
  const { able, causes } = ableAmong(item, attackers, options, shares);
  const uses = able.map((own) => ({
    item: own,
    launch: launchOf(own),
    options: { ...options, targets: shares?.get(own) ?? [] },
  }));
  return { uses, causes };
}
