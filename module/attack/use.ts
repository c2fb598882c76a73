/** The attacker's side of using an item: settles who uses it and on whom, asking the user where there is doubt. */
import type { Point } from "../../src/space/geometry.ts";
import { aim, canAim, cancelAiming } from "../canvas/aim.ts";
import { canBeHit, targetedTokens } from "../canvas/selection.ts";
import { isForFriend } from "../data/items/manoeuvre.ts";
import type { Usable } from "../data/items/weapon.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { isStored, nameOf } from "../utils/lookup.ts";
import { messageOf, notify, Refusal } from "../utils/notices.ts";
import { type Launch, launchOf, meetsCover } from "./caught.ts";
import { type Doubt, doubtsAbout, meansToReach } from "./doubts.ts";
import { ammunitionFor, type AttackOptions, type GivenOptions, readOptions } from "./gather.ts";
import { postUses, type Use } from "./launch.ts";
import { postOnSelf } from "./on-self.ts";
import { updatesFor } from "./pay.ts";
import { isAimedToPlace, onlyPlaces, placeablesOf, placesAny, placingFor, requirePlacer } from "./placing.ts";
import { endsNothing, isOnlyOnSelf, renewsNothing, unmetBy } from "./requirements.ts";
import { actorOf, meansToHeal, type Target, tokenFor } from "./targets.ts";
import { ableAmong, asWielded, meansToAct, squadUses, wielderOf } from "./wielders.ts";

/**
 * A card that asks for a check, heals or places has one user, so a squad's members then each post their own. Resolves to
 * the first card.
 */
async function make(uses: readonly Use[]): Promise<ChatMessage.Implementation | null> {
  if (uses.length === 0) return null;
  const messages: ChatMessage.Implementation[] = [];
  const isOwn = uses.every(({ item }) => isOnlyOnSelf(item));
  const isShared = isOwn || uses.every(({ item: { system } }) => system.action === "attack" && !system.askedCheck);
  for (const together of isShared ? [uses] : uses.map((use) => [use])) {
    const wielders = together.map(({ item }) => wielderOf(item));
    const message = await inQueue("items", wielders, () => (isOwn ? postOnSelf : postUses)(together));
    for (const { item } of together) Hooks.callAll("armorGrade.attack", item, message);
    messages.push(message);
  }
  return messages[0]!;
}

const sideOf = (item: Usable) => (launchOf(item).user ?? wielderOf(item).prototypeToken).disposition;

/**
 * Lets the user aim these copies of one item, all at one point. Resolves to null if the user cancels, or if one of the
 * wielders stops being able to act. If aiming fails, warns the user and resolves to null too.
 */
async function aimWith(items: readonly Usable[]): Promise<Point | null> {
  const { name, system } = items[0]!;
  const { area } = system;
  const isPlacing = placesAny(items[0]!) && (onlyPlaces(items[0]!) || launchOf(items[0]!).user !== null);
  const placing = isPlacing ? { things: await placeablesOf(items[0]!), placer: requirePlacer(items[0]!) } : undefined;
  const users = items.map((item) => launchOf(item).user).map((user) => (user?.parent === canvas.scene ? user : null));
  const able = items.map(wielderOf).filter((actor) => actor.system.canAct);
  const isWanted = () => able.every((actor) => isStored(actor) && actor.system.canAct);
  try {
    const aiming = { name, area, range: system.range, users, side: sideOf(items[0]!), heals: system.action === "heal" };
    const launch = launchOf(items[0]!);
    const showsCover = system.action === "attack" && meetsCover(launch);
    const here = placing?.placer.parent === canvas.scene ? placing : undefined;
    return await aim({ ...aiming, parts: launch.parts, showsCover, placing: here }, isWanted);
  } catch (error) {
    notify("warn", t("Aim.failed", { cause: messageOf(error) }));
    return null;
  }
}

/** An area is aimed on the viewed scene, so a blast from a token on another is put as if from nobody. */
function aimedLaunch(item: Usable): Launch {
  const launch = launchOf(item);
  return launch.user?.parent === canvas.scene ? launch : { ...launch, user: null };
}

/** What an item with no area places is thrown as a blast is. With no range it goes around its user, and nothing is in doubt. */
function doubtsAboutUse({ item, launch, options }: Use): Doubt[] {
  if (isOnlyOnSelf(item)) return [];
  if (launch.area || !placesAny(item) || (!onlyPlaces(item) && !options.at)) return doubtsAbout(launch, options);
  const at = placingFor(item, launch.user, options, null)?.at;
  return doubtsAbout({ ...launch, area: { shape: "blast", size: 5 } }, { at });
}

/** Asks a user who clicked about targets that are too far, or behind a wall. A macro that names them is not asked. */
async function makeIfMeant(uses: readonly Use[], given: AttackOptions) {
  for (const { item, options } of uses) updatesFor({ item, ammunition: ammunitionFor(item, options) });
  const doubts =
    given.targets || given.at
      ? []
      : uses.flatMap((use) => [...unmetBy(use.item, use.options.targets), ...doubtsAboutUse(use)]);
  return doubts.length === 0 || (await meansToReach(doubts, uses[0]!.item)) ? make(uses) : null;
}

/** Several creatures attack, each with its own copy of the weapon: at their shares of the targets, or at one point. */
async function attackTogether(item: Usable, { attackers = [], ...given }: AttackOptions, targets: readonly Target[]) {
  const { area } = item.system;
  const options = { ...given };
  if (targets.length === 0 && !given.at) {
    const { able } = ableAmong(item, attackers, given);
    if (!area || given.targets || !canAim(area, launchOf(able[0]!).user)) throw new Refusal("squadTarget");
    const at = await aimWith(able);
    if (!at) return null;
    options.at = at;
  }
  const { uses, causes } = squadUses(item, attackers, options, targets);
  if (causes) notify("warn", causes);
  return makeIfMeant(
    uses.filter((use) => Hooks.call("armorGrade.preAttack", use.item, use.options)),
    given,
  );
}

/** One creature, or each of several with its own copy, uses an item on itself, whoever is targeted. */
async function useOnSelf(item: Usable, { attackers, at: _at, ...given }: AttackOptions) {
  const actor = wielderOf(item);
  if (!attackers && item.system.ends && endsNothing(item))
    throw new Refusal("endsNothing", { name: nameOf(actor), status: t(`Status.${item.system.ends}`) });
  if (!attackers && renewsNothing(item)) throw new Refusal("alreadyOn", { name: item.name });
  if (!attackers && !(await meansToAct(actor))) return null;
  const { able, causes } = attackers ? ableAmong(item, attackers, given) : { able: [item], causes: "" };
  if (causes) notify("warn", causes);
  const uses = able.map((own) => ({
    item: own,
    launch: launchOf(own),
    options: { ...given, targets: [wielderOf(own)] },
  }));
  return makeIfMeant(
    uses.filter((use) => Hooks.call("armorGrade.preAttack", use.item, use.options)),
    given,
  );
}

/** Attacks, heals, applies effects or places tokens with an item. Resolves to the card, or to null if it was cancelled. */
export async function useItem(held: Usable, given: GivenOptions = {}): Promise<ChatMessage.Implementation | null> {
  if (held.system.trigger) throw new Refusal("triggered", { name: held.name });
  const options = readOptions(given);
  const item = asWielded(held);
  const actor = wielderOf(item);
  if (item.system.isDormant) throw new Refusal("dormant", { name: item.name });
  const { action, area } = item.system;
  const takesPoint = area !== null || (placesAny(item) && !options.attackers);
  if (options.at && !takesPoint) throw new Refusal("noArea", { name: item.name });
  cancelAiming();
  if (item.system.onSelf && action !== "attack") return useOnSelf(item, options);
  const choices = { ...options, targets: options.targets ?? (options.at ? [] : targetedTokens()) };
  if (options.attackers && action === "attack")
    return attackTogether(
      item,
      options,
      choices.targets.filter((target) => canBeHit(actorOf(target))),
    );
  const helps = action === "heal" || (item.system.manoeuvre && isForFriend(item.system) && !placesAny(item));
  if (helps && choices.targets.length === 0 && renewsNothing(item)) throw new Refusal("alreadyOn", { name: item.name });
  if (!options.targets && helps) {
    const tokens = choices.targets.flatMap((each) => tokenFor(each) ?? []);
    if (!(await meansToHeal(tokens, item.name, sideOf(item)))) return null;
  }
  if (!Hooks.call("armorGrade.preAttack", item, choices)) return null;
  if (!(await meansToAct(actor))) return null;
  // In a fight someone is usually still targeted, and that says nothing of where a barricade should go.
  const isUnaimed = !options.targets && !choices.at && (choices.targets.length === 0 || onlyPlaces(item));
  if (!(area || isAimedToPlace(item)) || !isUnaimed || !canAim(area, launchOf(item).user))
    return makeIfMeant([{ item, launch: launchOf(item), options: choices }], options);
  updatesFor({ item, ammunition: ammunitionFor(item, choices) });
  const at = await aimWith([item]);
  return at && makeIfMeant([{ item, launch: aimedLaunch(item), options: { ...choices, targets: [], at } }], options);
}
