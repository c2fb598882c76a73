/** An owner's manual edits, which need no card and no GM. Each resolves once it is stored and the icons match it. */
import { allowedEffects } from "../../src/cards/effects.ts";
import { type Change, ChangeSchema, isEmpty, type Vitals, vitalsOf } from "../../src/ledger/change.ts";
import { isDead } from "../../src/rules/dying.ts";
import { isBarredToObjects } from "../../src/rules/objects.ts";
import { addStacks, type Status } from "../../src/rules/statuses.ts";
import { clamp } from "../../src/rules/tables.ts";
import type { AppliedEffect } from "../../src/schema/values.ts";
import { nameOf } from "../utils/lookup.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { iconsDrawn } from "./icons.ts";
import { asEffect } from "./marks.ts";
import { moneyChange } from "./read.ts";
import { addEntries, expectedLedger, requireWritable } from "./write.ts";

const givesWhatObjectsLack = ({ stacks = {}, effects = [] }: Change) =>
  effects.length > 0 || Object.entries(stacks).some(([status, count]) => count > 0 && isBarredToObjects(status));

/**
 * `changeFor` is given the creature's health and stacks, including edits that this tab has sent and not had answered.
 */
async function edit(actor: Actor.Implementation, changeFor: (shown: Vitals) => Change): Promise<void> {
  await requireWritable(actor);
  const { state } = expectedLedger(actor, ({ isCard }) => !isCard);
  const change = checked(ChangeSchema, changeFor(vitalsOf(state, actor.system.health.max)));
  if (isDead(state.dying) && (change.boxes ?? 0) > 0 && !game.user.isGM)
    throw new Refusal("dead", { name: nameOf(actor) });
  if (actor.system.isObject && givesWhatObjectsLack(change))
    throw new Refusal("Object.status", { name: nameOf(actor) });
  if (!isEmpty(change)) await addEntries(actor, [{ type: "change", id: foundry.utils.randomID(), change }]);
  await iconsDrawn(actor.uuid);
}

export const setHealth = (actor: Actor.Implementation, to: number) =>
  edit(actor, ({ health }) => ({ boxes: clamp(to, 0, health.max) - health.value }));

/**
 * `by` is in health boxes. It is not in Hits of healing, two of which are needed to clear a necrotic box. Like a step of
 * stacks, it is not recorded if it would move nothing: it would otherwise start to count after an undo or a redo.
 */
export const moveHealth = (actor: Actor.Implementation, by: number) =>
  edit(actor, ({ health: { value, max } }) => (clamp(value + by, 0, max) === value ? {} : { boxes: by }));

export const moveMoney = (actor: Actor.Implementation, by: number) => edit(actor, () => moneyChange(actor, by));

export const setStacks = (actor: Actor.Implementation, status: Status, to: number) =>
  edit(actor, ({ stacks }) => ({ stacks: { [status]: Math.max(0, to) - stacks[status] } }));

export const changeStacks = (actor: Actor.Implementation, status: Status, by: number) =>
  edit(actor, ({ stacks }) => {
    const step = { [status]: by };
    return addStacks(stacks, step)[status] === stacks[status] ? {} : { stacks: step };
  });

/** For an item's effect that is put on a creature by hand. It then ends as if a card had applied it. */
export const gainEffect = (actor: Actor.Implementation, effect: AppliedEffect) =>
  edit(actor, () => ({ effects: allowedEffects([effect], false).map((each) => ({ ...each, fresh: true })) }));

export const endEffects = (actor: Actor.Implementation, ends: string[]) => edit(actor, () => ({ ends }));

/**
 * Makes a creature Soaked. Even if set by hand it is kept in the ledger, so that a rest or a fire put out can end it.
 */
export const soak = (actor: Actor.Implementation) => gainEffect(actor, { ...asEffect("soaked"), untilRest: true });

export const makeStable = (actor: Actor.Implementation) => edit(actor, () => ({ stabilise: true }));

/** Ends all stacks, and the effects that count turns. */
export const clearStatuses = (actor: Actor.Implementation) => edit(actor, () => ({ clear: true }));
