/** Gather, roll, post: all that the attacker's client does. */
import { reachOf } from "../../src/rules/weapon.ts";
import { distanceBetween } from "../canvas/distance.ts";
import { actingFor, targetedTokens } from "../canvas/selection.ts";
import { chosenAudience } from "../compat.ts";
import type { Usable } from "../data/items/weapon.ts";
import { isUnanswered } from "../utils/connection.ts";
import { listed, t } from "../utils/i18n.ts";
import { findActor, identityOf, tokenOf } from "../utils/lookup.ts";
import { attempt, notify, readFormula, Refusal } from "../utils/notices.ts";
import { ammunitionFor, type AttackOptions, checkOptions, gatherAttack, gatherEffects } from "./gather.ts";
import { postCard, postLine } from "./post.ts";
import { rollDice, rollIgnition } from "./roll.ts";
import { costOf, oneUseAtATime, payFor } from "./supplies.ts";
import { cardTargetsOf, meansToHeal, type Target, withinBlast } from "./targets.ts";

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

function warnOfRange(
  { name, system: { range } }: Usable,
  actor: Actor.Implementation,
  targets: readonly Target[],
): void {
  const from = tokenOf(actor);
  if (!from || range === 0) return;
  const far = targets.filter(
    (to) => to instanceof TokenDocument && to.parent === from.parent && distanceBetween(from, to) > range,
  );
  if (far.length > 0) notify("warn", t("OutOfRange", { name, range, targets: listed(far.map((to) => to.name)) }));
}

async function use(item: Usable, actor: Actor.Implementation, chosen: readonly Target[], options: AttackOptions) {
  const { action, blast, healing } = item.system;
  const ammunition = ammunitionFor(item, options);
  costOf(item, ammunition);
  // What helps is for its user, unless another is targeted.
  const meant = chosen.length === 0 && action !== "attack" ? [actor] : chosen;
  const caught = cardTargetsOf(withinBlast(meant, blast), options.cover);
  const attack = action === "attack" ? gatherAttack(item, options) : null;
  const effects = gatherEffects(item);
  if (action === "heal" && !healing) throw new Refusal("noHealing", { name: item.name });
  warnOfRange(item, actor, meant);

  const audience = chosenAudience();
  const plan = {
    attack,
    healing: action === "heal" ? readFormula(healing) : null,
    status: null,
    ...(attack && { reach: reachOf(item.system) }),
  };
  const { roll, rolls } = await rollDice(plan, !audience.blind);
  const ignition = await rollIgnition(attack, caught, !audience.blind);

  const { hidden } = identityOf(actor);
  const source = { actor: actor.uuid, item: item.uuid, hidden, ammunition: ammunition?.name ?? null };
  const request = {
    title: item.name,
    img: item.img,
    source,
    rolls: [roll],
    effects,
    targets: ignition.targets,
    ...(blast > 0 && caught.length === 0 && { blast }),
  };
  const posted = postCard(request, { rolls: [...rolls, ...ignition.rolls], audience, item });
  // The cost is read again, since rolling by hand takes time. A card that got no answer may have arrived, so it is paid for.
  const payNow = () => payFor(item, ammunition);
  const message = await posted.catch((error: unknown) => {
    if (isUnanswered(error)) attempt(payNow);
    throw error;
  });
  await payNow();
  return message;
}

/** Attacks, heals or applies effects with an item. Resolves to the card, or to null if it was cancelled. */
export async function useItem(given: Usable, options: AttackOptions = {}): Promise<ChatMessage.Implementation | null> {
  checkOptions(options);
  const item = asWielded(given);
  const actor = wielderOf(item);
  const choices = { ...options, targets: options.targets ?? targetedTokens() };
  const { disposition } = tokenOf(actor) ?? actor.prototypeToken;
  const heals = !options.targets && item.system.action === "heal";
  if (heals && !(await meansToHeal(targetedTokens(), item.name, disposition))) return null;
  if (!Hooks.call("armorGrade.preAttack", item, choices)) return null;
  const message = await oneUseAtATime(actor, () => use(item, actor, choices.targets, choices));
  Hooks.callAll("armorGrade.attack", item, message);
  return message;
}

/** Spends one use of a feature, and says so in chat. */
export async function useFeature(feature: Item.OfType<"feature">): Promise<void> {
  const actor = wielderOf(feature);
  await oneUseAtATime(actor, async () => {
    if (costOf(feature).length === 0) notify("info", t("Sheet.freeUse", { name: feature.name }));
    await payFor(feature);
    await postLine(t("Sheet.used", { who: identityOf(actor).name, name: feature.name }), actor);
  });
}
