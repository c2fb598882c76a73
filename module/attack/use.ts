/** Gather, roll, post: all that the attacker's client does. */
import { chosenAudience } from "../compat.ts";
import { distanceBetween } from "../canvas/distance.ts";
import { targetedTokens } from "../canvas/selection.ts";
import type { Usable } from "../documents/item.ts";
import { listed, t } from "../utils/i18n.ts";
import { inQueue } from "../utils/queue.ts";
import { findActor, tokenOf } from "../utils/lookup.ts";
import { confirm, notify, readFormula, Refusal } from "../utils/notices.ts";
import { ammunitionFor, type AttackOptions, gatherAttack, gatherGifts } from "./gather.ts";
import { type Aimed, marksOf, withinBlast } from "./targets.ts";
import { postCard } from "./post.ts";
import { rollBlow, rollIgnition } from "./roll.ts";
import { costOf, pay } from "./supplies.ts";

export function wielderOf(item: Item.Implementation): Actor.Implementation {
  const actor = item.actor && findActor(item.actor.uuid);
  if (!actor?.items.has(item.id ?? "")) throw new Refusal("notHeld", { name: item.name });
  if (!actor.isOwner) throw new Refusal("notYours");
  return actor;
}

/** One use at a time for each creature, so that two quick clicks cannot spend the same round. */
export const inTurn = <Result>(actor: Actor.Implementation, use: () => Promise<Result>) =>
  inQueue([`supplies-${actor.uuid}`], use);

function warnOfRange({ name, system: { range } }: Usable, actor: Actor.Implementation, aimed: readonly Aimed[]): void {
  const from = tokenOf(actor);
  if (!from || range === 0) return;
  const far = aimed.filter(
    (to) => to instanceof TokenDocument && to.parent === from.parent && distanceBetween(from, to) > range,
  );
  if (far.length > 0) notify("warn", t("OutOfRange", { name, range, targets: listed(far.map((to) => to.name)) }));
}

async function use(item: Usable, actor: Actor.Implementation, chosen: readonly Aimed[], options: AttackOptions) {
  const { action, blast, healing } = item.system;
  const ammunition = ammunitionFor(item, options);
  const cost = costOf(item, ammunition);
  // What helps is for its user, unless another is targeted.
  const aimed = chosen.length === 0 && action !== "attack" ? [actor] : chosen;
  const marks = marksOf(withinBlast(aimed, blast), options.cover);
  const attack = action === "attack" ? gatherAttack(item, options) : null;
  const gifts = gatherGifts(item);
  if (action === "heal" && !healing) throw new Refusal("noHealing", { name: item.name });
  warnOfRange(item, actor, aimed);

  const audience = chosenAudience();
  const plan = { attack, healing: action === "heal" ? readFormula(healing) : null, status: null };
  const { blow, rolls } = await rollBlow(plan, !audience.blind);
  const ignition = await rollIgnition(attack, marks, !audience.blind);

  const hidden = tokenOf(actor)?.hidden ?? false;
  const source = { actor: actor.uuid, item: item.uuid, hidden, ammunition: ammunition?.name ?? null };
  const request = {
    title: item.name,
    img: item.img,
    source,
    turn: null,
    blows: [blow],
    gifts,
    targets: ignition.targets,
  };
  const message = await postCard(request, { rolls: [...rolls, ...ignition.rolls], audience, item });
  await pay(actor, cost);
  return message;
}

/** In a fight, the enemy from the last attack is usually still targeted when a medkit is clicked. */
async function thinksBetterOfIt({ name, system }: Usable, actor: Actor.Implementation): Promise<boolean> {
  const side = (tokenOf(actor) ?? actor.prototypeToken).disposition;
  const enemies = targetedTokens().filter(({ disposition }) => disposition * side < 0);
  if (system.action !== "heal" || enemies.length === 0) return false;
  const question = t("HealEnemy", { name, targets: listed(enemies.map((token) => token.name)) });
  return !(await confirm(t("Card.healing"), question));
}

/** Attacks, heals or gives effects with an item. Resolves to the card, or to null if it was cancelled. */
export async function useItem(item: Usable, options: AttackOptions = {}): Promise<ChatMessage.Implementation | null> {
  const actor = wielderOf(item);
  const choices = { ...options, targets: options.targets ?? targetedTokens() };
  if (!options.targets && (await thinksBetterOfIt(item, actor))) return null;
  if (!Hooks.call("armorGrade.preAttack", item, choices)) return null;
  const message = await inTurn(actor, () => use(item, actor, choices.targets, choices));
  Hooks.callAll("armorGrade.attack", item, message);
  return message;
}
