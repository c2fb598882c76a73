import { changesOf } from "../compat.ts";
import { MOST } from "../data/fields.ts";
import { t } from "../i18n.ts";
import { notify } from "../notices.ts";
import { carrierOf, current, inOrder, orUndo, requireEditable, saved } from "./handling.ts";

type Stack = Item.OfType<"ammunition" | "gear" | "mod" | "consumable">;

const stackOf = (item: Item.Implementation): Stack | null =>
  item.is("ammunition", "gear", "mod") || (item.is("consumable") && item.system.uses.spent === 0) ? item : null;

/** All that tells one item from another, but for how many there are. */
function likeness(item: Item.Implementation): string {
  const system = Object.entries(foundry.utils.flattenObject({ ...item.toObject().system, quantity: 0 }));
  const effects = item.effects.map((effect) => [
    effect.disabled,
    [...effect.statuses],
    changesOf(effect),
    effect.is("onHit") && [effect.system.trigger, effect.system.turns],
  ]);
  return JSON.stringify([item.type, item.name, system.sort(([one], [other]) => one.localeCompare(other)), effects]);
}

export const addQuantity = (stack: Stack, by: number) =>
  saved<unknown>(stack.update({ system: { quantity: stack.system.quantity + by } }));

/** Adds a copy of an item to a creature, on top of its like if there is one. */
export async function stow(item: Item.Implementation, actor: Actor.Implementation) {
  const quantity = stackOf(item)?.system.quantity;
  const stacks = actor.items.contents.flatMap((held) => stackOf(held) ?? []);
  const like = stacks.find((stack) => likeness(stack) === likeness(item));
  if (like && quantity !== undefined && like.system.quantity + quantity <= MOST) {
    if (quantity > 0) await addQuantity(like, quantity);
    return { held: like, undo: () => addQuantity(like, -quantity) };
  }
  const data = item.pack ? game.items.fromCompendium(item) : item.toObject();
  const sort = Math.max(0, ...actor.items.map((held) => held.sort)) + 100_000;
  const held = await saved(Item.implementation.create({ ...data, folder: null, sort }, { parent: actor }));
  return { held, undo: () => held.delete() };
}

/** Moves an item from one creature to another, or copies it from anywhere else. Resolves to the receiver's item. */
export async function give(dropped: Item.Implementation, actor: Actor.Implementation): Promise<Item.Implementation> {
  requireEditable(actor, "notYourReceiver", dropped.name);
  if (dropped.actor?.uuid === actor.uuid) return dropped;
  const giver = actor.pack ? null : carrierOf(dropped);
  if (giver) requireEditable(giver, "notYourItem", dropped.name);
  return inOrder([giver, actor], async () => {
    const item = current(dropped);
    const { held, undo } = await stow(item, actor);
    if (!giver) return held;
    await orUndo(() => saved(item.delete()), undo);
    notify("info", t("Inventory.moved", { name: item.name, from: giver.name, to: actor.name }));
    return held;
  });
}
