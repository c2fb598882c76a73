/** Rests, putting out fires, and stabilising the dying. Each has a card, for its Undo, which an owner applies without waiting for a GM. */
import type { CardAction } from "../../src/cards/request.ts";
import { STABILISE_DIFFICULTY } from "../../src/rules/dying.ts";
import type { Rest } from "../../src/rules/health.ts";
import { passes } from "../../src/rules/rolls.ts";
import { rollCheck, testFor } from "../attack/check.ts";
import { moveUses } from "../attack/pay.ts";
import { postCard } from "../attack/post.ts";
import { cardTargetsOf } from "../attack/targets.ts";
import { meansToAct } from "../attack/wielders.ts";
import { chosenAudience } from "../compat.ts";
import { cardOf } from "../data/card.ts";
import { iconsDrawn } from "../ledger/icons.ts";
import { addEntries, requireWritable } from "../ledger/write.ts";
import { allOf } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { identityOf } from "../utils/lookup.ts";
import { Refusal } from "../utils/notices.ts";
import { skills, standardSkills } from "../utils/settings.ts";
import { actionChange, applyCard } from "./apply.ts";
import { helpersOf, mayAskFor } from "./pending.ts";

async function postAction(
  action: Exclude<CardAction, "check">,
  actors: readonly Actor.Implementation[],
): Promise<void> {
  const request = { title: t(`Card.${action}`), action, targets: cardTargetsOf(actors) };
  const card = cardOf(await postCard(request, { rolls: [], audience: { ...chosenAudience(), blind: false } }));
  if (card && actors.every(({ isOwner }) => isOwner)) await applyCard(card, "click");
}

/** A card could not find a creature in a compendium again, so that one rests without. */
async function restInCompendium(actor: Actor.Implementation, action: CardAction): Promise<void> {
  const change = actionChange(action, actor);
  await allOf([
    addEntries(actor, [{ type: "change", id: foundry.utils.randomID(), change }]),
    moveUses(actor, change.uses),
  ]);
  await iconsDrawn(actor.uuid);
}

/** A rest heals, ends statuses and brings back uses. */
export async function rest(actors: readonly Actor.Implementation[], length: Rest): Promise<void> {
  await Promise.all(actors.map(requireWritable));
  const action = `${length}Rest` as const;
  const inWorld = actors.filter(({ pack }) => !pack);
  await allOf([
    inWorld.length > 0 && postAction(action, inWorld),
    ...actors.filter(({ pack }) => pack).map((actor) => restInCompendium(actor, action)),
  ]);
}

/** A neighbour's card is applied by a GM's tab. */
export async function putOut(actor: Actor.Implementation): Promise<void> {
  if (actor.system.stacks.burning === 0) throw new Refusal("notBurning");
  if (!mayAskFor("putOut", actor, game.user)) throw new Refusal("notBeside");
  if (game.user.isGM || helpersOf(actor, game.user).length > 0 || (await meansToAct(actor)))
    await postAction("putOut", [actor]);
}

/** One of this user's creatures that stands beside the dying one makes a Medicine check. */
export async function stabilise(actor: Actor.Implementation): Promise<void> {
  const { name } = identityOf(actor);
  if (actor.system.life.state !== "dying") throw new Refusal("notDying", { name });
  const [helper] = helpersOf(actor, game.user);
  if (!helper) throw new Refusal("noHelper", { name });
  const { name: skill, ability } = [...skills(), ...standardSkills()].find(({ id }) => id === "medicine")!;
  const check = testFor(helper, { name: skill, ability, skill: "medicine" });
  const total = await rollCheck(helper, t("Life.check", { name, skill }), check, STABILISE_DIFFICULTY);
  if (passes(total, STABILISE_DIFFICULTY)) await postAction("stabilise", [actor]);
}
