/** Gather, roll, post: all that the attacker's client does. */
import { distanceBetween } from "../canvas/distance.ts";
import { targetedTokens } from "../canvas/selection.ts";
import { chosenAudience } from "../compat.ts";
import type { Usable } from "../data/items/weapon.ts";
import { listed, t } from "../utils/i18n.ts";
import { findActor, tokenOf } from "../utils/lookup.ts";
import { attempt, confirm, notify, readFormula, Refusal } from "../utils/notices.ts";
import { ammunitionFor, type AttackOptions, gatherAttack, gatherEffects } from "./gather.ts";
import { postCard, postLine } from "./post.ts";
import { rollDice, rollIgnition } from "./roll.ts";
import { costOf, oneUseAtATime, pay } from "./supplies.ts";
import { cardTargetsOf, type Target, withinBlast } from "./targets.ts";

function wielderOf(item: Item.Implementation): Actor.Implementation {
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
  const plan = { attack, healing: action === "heal" ? readFormula(healing) : null, status: null };
  const { roll, rolls } = await rollDice(plan, !audience.blind);
  const ignition = await rollIgnition(attack, caught, !audience.blind);

  const hidden = tokenOf(actor)?.hidden ?? false;
  const source = { actor: actor.uuid, item: item.uuid, hidden, ammunition: ammunition?.name ?? null };
  const request = { title: item.name, img: item.img, source, rolls: [roll], effects, targets: ignition.targets };
  const posted = postCard(request, { rolls: [...rolls, ...ignition.rolls], audience, item });
  // The cost is read again, since rolling by hand takes time. A card that got no answer may have arrived, so it is paid for.
  const payNow = () => pay(actor, costOf(item, ammunition));
  const message = await posted.catch((error: unknown) => {
    if (error instanceof Refusal && error.key === "noAnswer") attempt(payNow);
    throw error;
  });
  await payNow();
  return message;
}

/** In a fight, the enemy from the last attack is usually still targeted when a medkit is clicked. */
async function declinesToHealEnemy({ name, system }: Usable, actor: Actor.Implementation): Promise<boolean> {
  const side = (tokenOf(actor) ?? actor.prototypeToken).disposition;
  const enemies = targetedTokens().filter(({ disposition }) => disposition * side < 0);
  if (system.action !== "heal" || enemies.length === 0) return false;
  const question = t("HealEnemy", { name, targets: listed(enemies.map((token) => token.name)) });
  return !(await confirm(t("Card.healing"), question));
}

/** Attacks, heals or applies effects with an item. Resolves to the card, or to null if it was cancelled. */
export async function useItem(item: Usable, options: AttackOptions = {}): Promise<ChatMessage.Implementation | null> {
  const actor = wielderOf(item);
  const choices = { ...options, targets: options.targets ?? targetedTokens() };
  if (!options.targets && (await declinesToHealEnemy(item, actor))) return null;
  if (!Hooks.call("armorGrade.preAttack", item, choices)) return null;
  const message = await oneUseAtATime(actor, () => use(item, actor, choices.targets, choices));
  Hooks.callAll("armorGrade.attack", item, message);
  return message;
}

/** Spends one use of a feature, and says so in chat. */
export async function useFeature(feature: Item.OfType<"feature">): Promise<void> {
  const actor = wielderOf(feature);
  await oneUseAtATime(actor, async () => {
    const cost = costOf(feature);
    if (cost.length === 0) notify("info", t("Sheet.freeUse", { name: feature.name }));
    await pay(actor, cost);
    await postLine(t("Sheet.used", { who: tokenOf(actor)?.name ?? actor.name, name: feature.name }), actor);
  });
}
