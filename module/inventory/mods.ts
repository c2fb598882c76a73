import { misfitOf } from "../../src/rules/mods.ts";
import { t } from "../utils/i18n.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { addQuantity, likeness, stow } from "./give.ts";
import { current, giverOf, inOrder, orUndo, remove, requireEditable, saved } from "./handling.ts";
import { asFitted, asLoose, type Fitted } from "./loose-mod.ts";

type Suit = Item.OfType<"armor">;

/** The suit that still holds this mod, if the user may take it from there. */
function suitOf(fitted: Fitted): Item.Implementation {
  const suit = fitted.parent;
  if (!(suit instanceof Item.implementation) || !current(suit).effects.has(fitted.id ?? "")) {
    throw new Refusal("itemGone");
  }
  requireEditable(suit, "notYourItem", fitted.name);
  return suit;
}

/** Adds the mod's effect to the suit, or refuses it with the reason. */
async function socket(mod: Item.Implementation, suit: Suit): Promise<ActiveEffect.Implementation> {
  if (!mod.is("mod")) throw new Refusal("notAMod", { name: mod.name });
  current(suit);
  const { mods, workingMods, suit: figures } = suit.system;
  const { slot, element } = mod.system;
  const working = workingMods.map(({ system }) => system);
  const misfit = misfitOf(mod.system, working, figures.slots);
  if (misfit) {
    const words = { slot: t(`Slot.${slot}`), element: element && t(`DamageType.${element}`) };
    throw new Refusal(`Misfit.${misfit}`, { ...words, name: mod.name, suit: suit.name, slots: figures.slots[slot] });
  }
  const order = Math.max(-1, ...mods.map(({ system }) => system.order)) + 1;
  return saved(ActiveEffect.implementation.create(asFitted(mod, order), { parent: suit }));
}

async function fitLoose(dropped: Item.Implementation, suit: Suit): Promise<void> {
  const mod = current(dropped);
  const giver = giverOf(mod, suit.actor);
  if (giver) requireEditable(giver, "notYourItem", mod.name);
  const stack = giver && mod.is("mod") ? mod : null;
  if (stack?.system.quantity === 0) throw new Refusal("noneLeft", { name: mod.name });
  const effect = await socket(mod, suit);
  if (!stack) return;
  const takeOne = () => (stack.system.quantity > 1 ? addQuantity(stack, -1) : remove(stack));
  await orUndo(takeOne, () => effect.delete());
}

async function refit(fitted: Fitted, suit: Suit): Promise<void> {
  const giver = giverOf(suitOf(fitted), suit.actor);
  const effect = await socket(asLoose(fitted), suit);
  if (!giver) return;
  await orUndo(
    () => remove(fitted),
    () => effect.delete(),
  );
}

/** Fits a loose mod, or one from another suit. */
export async function fit(mod: Item.Implementation | Fitted, suit: Suit): Promise<void> {
  requireEditable(suit, "notYourSuit", mod.name);
  if (mod.parent?.uuid === suit.uuid) return;
  await inOrder([], () => (mod instanceof Item.implementation ? fitLoose(mod, suit) : refit(mod, suit)));
  notify("info", t("Inventory.fitted", { name: mod.name, suit: suit.name }));
}

export async function fitToWorn(mod: Item.Implementation | Fitted, actor: Actor.Implementation): Promise<void> {
  requireEditable(actor, "notYourReceiver", mod.name);
  const suit = actor.system.armor;
  if (!suit) throw new Refusal("noSuit", { name: mod.name });
  await fit(mod, suit);
}

async function stowInSidebar(mod: Item.Implementation) {
  if (game.items.some((other) => likeness(other) === likeness(mod))) return { undo: async () => {} };
  const held = await saved(Item.implementation.create(mod.toObject()));
  return { undo: () => held.delete() };
}

/** Takes a mod out. It goes to the receiver, or else to whoever carries the suit, or else to the Items sidebar. */
export const takeOut = (fitted: Fitted, receiver?: Actor.Implementation) =>
  inOrder([], async () => {
    const suit = suitOf(fitted);
    const actor = receiver ?? suit.actor;
    if (actor) requireEditable(actor, "notYourReceiver", fitted.name);
    const { undo } = await (actor ? stow(asLoose(fitted), actor) : stowInSidebar(asLoose(fitted)));
    if (receiver && !giverOf(suit, receiver)) return;
    await orUndo(() => remove(fitted), undo);
    const words = { name: fitted.name, suit: suit.name, to: actor?.name ?? "" };
    notify("info", t(actor ? "Inventory.tookOut" : "Inventory.tookOutToSidebar", words));
  });
