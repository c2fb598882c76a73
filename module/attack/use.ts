/** Gather, roll, post: all that the attacker's client does. */
import type { Point } from "../../src/geometry.ts";
import type { Area } from "../../src/rules/area.ts";
import { CONDITION, conditionsOf } from "../../src/rules/conditions.ts";
import { aim, canAim } from "../canvas/aim.ts";
import { distanceBetween } from "../canvas/distance.ts";
import { actingFor, targetedTokens } from "../canvas/selection.ts";
import { chosenAudience } from "../compat.ts";
import type { Usable } from "../data/items/weapon.ts";
import { isUnanswered } from "../utils/connection.ts";
import { lifeLabel } from "../utils/describe.ts";
import { listed, t } from "../utils/i18n.ts";
import { findActor, identityOf, nameOf } from "../utils/lookup.ts";
import { attempt, confirm, messageOf, notify, readFormula, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import { type Caught, caughtAt, caughtBy, exposedTargets, type Launch, launchOf } from "./caught.ts";
import { ammunitionFor, type AttackOptions, checkOptions, gatherAttack, gatherEffects } from "./gather.ts";
import { postCard, postLine } from "./post.ts";
import { rollDice } from "./roll.ts";
import { costOf, oneUseAtATime, payFor } from "./supplies.ts";
import { cardTargetsOf, meansToHeal, type Target, tokenFor } from "./targets.ts";

/** The acting creature's own copy of an item. A token has its actor's items under the same ids. */
export function asWielded<Held extends Item.Implementation>(item: Held, options?: { anyOfKind: boolean }): Held {
  const actor = item.actor && actingFor(item.actor, options);
  if (!actor || actor === item.actor) return item;
  const own =
    actor.items.get(item.id ?? "") ?? actor.items.find(({ type, name }) => type === item.type && name === item.name);
  if (!own) throw new Refusal("notHeld", { name: item.name });
  return own as Held;
}

export function wielderOf(item: Item.Implementation): Actor.Implementation {
  const actor = item.actor && findActor(item.actor.uuid);
  if (!actor?.items.has(item.id ?? "")) throw new Refusal("notHeld", { name: item.name });
  if (!actor.isOwner) throw new Refusal("notYours");
  return actor;
}

/** One that is down, unconscious or paralyzed does nothing until its user has been asked. */
export async function meansToAct(actor: Actor.Implementation): Promise<boolean> {
  const { system } = actor;
  if (system.canAct) return true;
  const condition = conditionsOf(system, houseRules()).find((each) => CONDITION[each].cannotAct);
  const state = system.down ? lifeLabel(system.life) : t(`Status.${condition}`);
  return (await confirm(t("CannotAct.title"), t("CannotAct.question", { name: nameOf(actor), state }))) === true;
}

/** Range is never enforced. A chosen target that a cone or a line does not reach is not attacked. */
function warnOfRange(
  { name, system: { range } }: Usable,
  { user }: Launch,
  chosen: readonly Target[],
  caught: Caught,
): void {
  const tokens = chosen.flatMap((target) =>
    target instanceof TokenDocument && target.parent === user?.parent ? target : [],
  );
  const warn = (key: string, concerned: typeof tokens) =>
    concerned.length > 0 && notify("warn", t(key, { name, range, targets: listed(concerned.map((to) => to.name)) }));
  warn(
    "Area.outside",
    tokens.filter((to) => !caught.has(to)),
  );
  warn(
    "OutOfRange",
    tokens.filter((to) => user && range > 0 && caught.has(to) && distanceBetween(user, to) > range),
  );
}

async function use(item: Usable, actor: Actor.Implementation, launch: Launch, options: AttackOptions) {
  const { action, area, healing } = item.system;
  const { targets: chosen = [], at } = options;
  const ammunition = ammunitionFor(item, options);
  costOf(item, ammunition);
  // What helps is for its user, unless another is targeted.
  const meant = chosen.length === 0 && action !== "attack" && (!area || action === "heal") ? [actor] : chosen;
  const caught = at ? caughtAt(launch, at) : caughtBy(launch, meant);
  const attack = action === "attack" ? gatherAttack(item, options) : null;
  const exposed = attack ? exposedTargets(caught, options.cover) : cardTargetsOf([...caught.keys()]);
  const effects = gatherEffects(item);
  if (action === "heal" && !healing) throw new Refusal("noHealing", { name: item.name });
  if (!at) warnOfRange(item, launch, meant, caught);

  const audience = chosenAudience();
  const plan = {
    attack,
    healing: action === "heal" ? readFormula(healing) : null,
    status: null,
    ...(attack && { reach: launch.reach }),
  };
  const { roll, targets, rolls } = await rollDice(plan, exposed, !audience.blind);

  const { hidden } = identityOf(actor);
  const source = { actor: actor.uuid, item: item.uuid, hidden, ammunition: ammunition?.name ?? null };
  const placing = area && (at || meant.length > 0 ? { placed: true } : { [area.shape]: area.size });
  const request = { title: item.name, img: item.img, source, rolls: [roll], effects, targets, ...placing };
  const posted = postCard(request, { rolls, audience, item });
  // The cost is read again, since rolling by hand takes time. A card that got no answer may have arrived, so it is paid for.
  const payNow = () => payFor(item, ammunition);
  const message = await posted.catch((error: unknown) => {
    if (isUnanswered(error)) attempt(payNow);
    throw error;
  });
  await payNow();
  return message;
}

/** Resolves to null if the user cancels, or if aiming fails, which they are then told. */
async function aimWith({ name, system }: Usable, area: Area, { user }: Launch, side: number): Promise<Point | null> {
  try {
    return await aim({ name, area, range: system.range, user, side, helps: system.action === "heal" });
  } catch (error) {
    notify("warn", t("Aim.failed", { cause: messageOf(error) }));
    return null;
  }
}

/** Attacks, heals or applies effects with an item. Resolves to the card, or to null if it was cancelled. */
export async function useItem(given: Usable, options: AttackOptions = {}): Promise<ChatMessage.Implementation | null> {
  checkOptions(options);
  const item = asWielded(given);
  const actor = wielderOf(item);
  const { action, area } = item.system;
  if (options.at && !area) throw new Refusal("noArea", { name: item.name });
  const choices = { ...options, targets: options.targets ?? (options.at ? [] : targetedTokens()) };
  const launch = launchOf(item);
  const { disposition } = launch.user ?? actor.prototypeToken;
  if (
    !options.targets &&
    action === "heal" &&
    !(await meansToHeal(
      choices.targets.flatMap((each) => tokenFor(each) ?? []),
      item.name,
      disposition,
    ))
  )
    return null;
  if (!Hooks.call("armorGrade.preAttack", item, choices)) return null;
  if (!(await meansToAct(actor))) return null;
  if (area && !options.targets && !choices.at && choices.targets.length === 0 && canAim(area, launch.user)) {
    costOf(item, ammunitionFor(item, choices));
    if (launch.user?.parent !== canvas.scene) launch.user = null;
    const at = await aimWith(item, area, launch, disposition);
    if (!at) return null;
    choices.at = at;
  }
  const message = await oneUseAtATime(actor, () => use(item, wielderOf(item), launch, choices));
  Hooks.callAll("armorGrade.attack", item, message);
  return message;
}

/** Spends one use of a feature, and says so in chat. */
export async function useFeature(feature: Item.OfType<"feature">): Promise<void> {
  const actor = wielderOf(feature);
  if (!(await meansToAct(actor))) return;
  await oneUseAtATime(actor, async () => {
    if (costOf(feature).length === 0) notify("info", t("Sheet.freeUse", { name: feature.name }));
    await payFor(feature);
    await postLine(t("Sheet.used", { who: identityOf(actor).name, name: feature.name }), actor);
  });
}
