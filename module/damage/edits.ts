/** What an owner changes on a creature by hand, with no card and no GM. Each resolves once it is stored and drawn. */
import { allowedEffects } from "../../src/card/request.ts";
import { type Change, ChangeSchema, isEmpty, type Vitals, vitalsOf } from "../../src/ledger/change.ts";
import type { Status } from "../../src/rules/statuses.ts";
import { clamp } from "../../src/rules/tables.ts";
import type { AppliedEffect } from "../../src/schemas.ts";
import { iconsDrawn } from "../effects/icons.ts";
import { addEntries, expectedLedger, requireWritable } from "../ledger/write.ts";
import { checked } from "../utils/notices.ts";

/** `changeFor` is given the creature as this tab shows it, its own unanswered edits included. */
async function edit(actor: Actor.Implementation, changeFor: (shown: Vitals) => Change): Promise<void> {
  await requireWritable(actor);
  const { state } = expectedLedger(actor, ({ isCard }) => !isCard);
  const change = checked(ChangeSchema, changeFor(vitalsOf(state, actor.system.health.max)));
  if (!isEmpty(change)) await addEntries(actor, [{ type: "change", id: foundry.utils.randomID(), change }]);
  await iconsDrawn(actor.uuid);
}

export const setHealth = (actor: Actor.Implementation, to: number) =>
  edit(actor, ({ health }) => ({ boxes: clamp(to, 0, health.max) - health.value }));

/** In boxes, not Hits. */
export const moveHealth = (actor: Actor.Implementation, by: number) => edit(actor, () => ({ boxes: by }));

export const setStacks = (actor: Actor.Implementation, status: Status, to: number) =>
  edit(actor, ({ stacks }) => ({ stacks: { [status]: Math.max(0, to) - stacks[status] } }));

export const changeStacks = (actor: Actor.Implementation, status: Status, by: number) =>
  edit(actor, () => ({ stacks: { [status]: by } }));

/** For an item's effect that is put on a creature by hand. It then ends as if a card had applied it. */
export const gainEffect = (actor: Actor.Implementation, effect: AppliedEffect) =>
  edit(actor, () => ({ effects: allowedEffects([effect], false).map((each) => ({ ...each, fresh: true })) }));

export const endEffect = (actor: Actor.Implementation, id: string) => edit(actor, () => ({ ends: [id] }));

/** Ends all stacks, and the effects that count turns. */
export const clearStatuses = (actor: Actor.Implementation) => edit(actor, () => ({ clear: true }));
