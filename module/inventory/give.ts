import { LIMITS } from "../../src/rules/limits.ts";
import { changesOf } from "../compat.ts";
import { t } from "../utils/i18n.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { current, giverOf, inOrder, orUndo, remove, requireEditable, saved } from "./handling.ts";

type Stack = Item.OfType<"ammunition" | "gear" | "mod" | "consumable">;

const stackOf = (item: Item.Implementation): Stack | null =>
  item.is("ammunition", "gear", "mod", "consumable") && item.system.isStackable ? item : null;

/** All that tells one item from another, but for how many there are. */
export function likeness(item: Item.Implementation): string {
  const system = Object.entries(foundry.utils.flattenObject({ ...item.toObject().system, quantity: 0 }));
  const effects = item.effects.map((effect) => [
    effect.disabled,
    [...effect.statuses],
    changesOf(effect),
    effect.is("onHit") && [effect.system.trigger, effect.system.turns],
  ]);
  return JSON.stringify([item.type, item.name, system.sort(([one], [other]) => one.localeCompare(other)), effects]);
}

export async function addQuantity(stack: Stack, by: number): Promise<void> {
  const quantity = stack.system.quantity + by;
  const written = await stack.update({ system: { quantity } });
  if (!written && stackOf(current(stack))?.system.quantity !== quantity) throw new Refusal("vetoed");
}

/** The `sort` of a new item at the end of a creature's lists. */
export const lastPlace = (actor: Actor.Implementation) => Math.max(0, ...actor.items.map(({ sort }) => sort)) + 100_000;

/** Adds a copy of an item to a creature, on top of its like if there is one. */
export async function stow(item: Item.Implementation, actor: Actor.Implementation) {
  const quantity = stackOf(item)?.system.quantity;
  const stacks = actor.items.contents.flatMap((held) => stackOf(held) ?? []);
  const like = stacks.find((stack) => likeness(stack) === likeness(item));
  if (like && quantity !== undefined && like.system.quantity + quantity <= LIMITS.count) {
    await addQuantity(like, quantity);
    return { held: like, undo: () => addQuantity(like, -quantity) };
  }
  const data = item.pack ? game.items.fromCompendium(item) : item.toObject();
  const sort = lastPlace(actor);
  const held = await saved(Item.implementation.create({ ...data, folder: null, sort }, { parent: actor }));
  return { held, undo: () => held.delete() };
}

/** Moves an item from one creature to another, or copies it from anywhere else. Resolves to the receiver's item. */
export async function give(dropped: Item.Implementation, actor: Actor.Implementation): Promise<Item.Implementation> {
  requireEditable(actor, "notYourReceiver", dropped.name);
  if (dropped.actor?.uuid === actor.uuid) return dropped;
  const giver = giverOf(dropped, actor);
  if (giver) requireEditable(giver, "notYourItem", dropped.name);
  return inOrder([giver, actor], async () => {
    const item = current(dropped);
    if (item.is("feature") && actor.items.some(({ type, name }) => type === item.type && name === item.name)) {
      notify("warn", t("Inventory.twice", { name: item.name, to: actor.name }));
    }
    const { held, undo } = await stow(item, actor);
    if (!giver) return held;
    await orUndo(() => remove(item), undo);
    notify("info", t("Inventory.moved", { name: item.name, from: giver.name, to: actor.name }));
    return held;
  });
}
