/** Fits mods into suits and takes them out. A mod is an Item while it is loose, and plain data while it is fitted. */
import { misfitOf } from "../../src/rules/mods.ts";
import type { FittedMod } from "../../src/schema/documents.ts";
import { fittedMod } from "../../src/schema/fitted-mod.ts";
import { hash } from "../../src/schema/hash.ts";
import { changesOf, deleting, withChanges } from "../compat.ts";
import type { SuitMod } from "../data/items/armor.ts";
import { isLike } from "../data/items/likeness.ts";
import { counting, rightCount } from "../ledger/counts.ts";
import { answered, requireUpToDate } from "../sync/connection.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { update, updateItems } from "../utils/update.ts";
import { addQuantity, giverOf, stow } from "./give.ts";
import { current, discard, orUndo, remove, requireEditable, saved, type Undoable } from "./handling.ts";
import { bought } from "./prices.ts";

type Suit = Item.OfType<"armor">;

/** Where a fitted mod is. */
export interface Fitted {
  suit: Suit;
  id: string;
}

export function modAt({ suit, id }: Fitted): SuitMod {
  current(suit);
  const mod = suit.system.fitted.find((each) => each.id === id);
  if (!mod) throw new Refusal("itemGone");
  return mod;
}

/** A fitted mod as an unsaved item. */
export function asLoose(
  { name, img, effects, description, price, rarity, slot, element }: FittedMod,
  more: object = {},
): Item.Implementation {
  return new Item.implementation({
    name,
    ...(img && { img }),
    type: "mod",
    system: { description, price, rarity, slot, element },
    effects: effects.map(({ changes, ...effect }) =>
      withChanges({ ...effect, img: effect.img || null, system: {} }, changes),
    ),
    ...more,
  });
}

export function asFitted(mod: Item.OfType<"mod">, order: number): FittedMod {
  const effects = mod.effects.map((effect) => ({ ...effect.toObject(), changes: changesOf(effect) }));
  return fittedMod({ name: mod.name, img: mod.img, system: mod.system, effects }, order);
}

/** Foundry resolves a vetoed update with nothing, so success is read from the suit. */
async function writeMods(suit: Suit, mods: Record<string, Partial<FittedMod>>, isDone: () => boolean): Promise<void> {
  await answered(() => update(suit, { system: { mods } }));
  if (!isDone()) throw new Refusal("vetoed");
}

const removeMod = ({ suit, id }: Fitted) => writeMods(suit, deleting([id]), () => !(id in suit.system.mods));

export function toggleMod(fitted: Fitted): Promise<void> {
  const disabled = !modAt(fitted).disabled;
  return writeMods(fitted.suit, { [fitted.id]: { disabled } }, () => modAt(fitted).disabled === disabled);
}

/** The mod as the suit would hold it. Refuses, with the reason, one that does not fit. */
function dataFor(mod: Item.Implementation, suit: Suit): FittedMod {
  if (!mod.is("mod")) throw new Refusal("notAMod", { name: mod.name });
  current(suit);
  const { fitted } = suit.system;
  const { slots } = suit.system.suit;
  const { slot, element } = mod.system;
  const misfit = misfitOf(
    mod.system,
    fitted.filter(({ fits }) => fits),
    slots,
  );
  if (misfit) {
    const words = { slot: t(`Slot.${slot}`), element: element && t(`DamageType.${element}`) };
    throw new Refusal(`Misfit.${misfit}`, { ...words, name: mod.name, suit: suit.name, slots: slots[slot] });
  }
  return asFitted(mod, (fitted.at(-1)?.order ?? -1) + 1);
}

/** Adds a copy of the mod to the suit. */
async function addMod(mod: Item.Implementation, suit: Suit, id = foundry.utils.randomID()): Promise<Fitted> {
  const data = dataFor(mod, suit);
  await writeMods(suit, { [id]: data }, () => id in suit.system.mods);
  return { suit, id };
}

async function buyMod(mod: Item.Implementation, suit: Suit): Promise<void> {
  // One that does not fit is refused before any money moves.
  dataFor(mod, suit);
  await bought(mod, suit.actor, 1, async () => {
    const added = await addMod(mod, suit);
    return { undo: () => removeMod(added) };
  });
}

/** Suit and stack change in one write. The id comes from the stack, so two users who fit it at once fit one. */
async function fitCarried(stack: Item.OfType<"mod">, suit: Suit, actor: Actor.Implementation): Promise<void> {
  const [data, quantity] = [dataFor(stack, suit), stack.system.quantity - 1];
  const id = hash([stack.uuid, stack._stats.modifiedTime, data.order]);
  const updates = [
    { _id: suit.id, system: { mods: { [id]: data } } },
    { _id: stack.id, system: { quantity } },
  ];
  await answered(() => updateItems(actor, updates, counting([{ from: stack, count: 1 }], id)), {
    resend: false,
  });
  const [isFitted, isTaken] = [id in suit.system.mods, stack.system.quantity === quantity];
  // A module can veto either half.
  if (isFitted !== isTaken) await (isFitted ? removeMod({ suit, id }) : addQuantity(stack, 1));
  if (!isFitted || !isTaken) throw new Refusal("vetoed");
  if (rightCount(stack) === 0) await discard(stack);
}

async function fitLoose(dropped: Item.Implementation, suit: Suit): Promise<void> {
  const mod = current(dropped);
  const giver = giverOf(mod, suit.actor);
  if (giver) requireEditable(giver, "notYourItem", mod.name);
  const stack = giver && mod.is("mod") ? mod : null;
  if (stack?.system.quantity === 0) throw new Refusal("noneLeft", { name: mod.name });
  if (stack) requireUpToDate();
  if (stack && giver && giver === suit.actor) return fitCarried(stack, suit, giver);
  if (!stack) return buyMod(mod, suit);
  const added = await addMod(mod, suit);
  const takeOne = () => (stack.system.quantity > 1 ? addQuantity(stack, -1) : remove(stack));
  await orUndo(takeOne, () => removeMod(added));
}

/** The id that a fitted mod has in its next place. Two users who move it there at once make one. */
const looseId = ({ suit, id }: Fitted) => hash([suit.uuid, id, suit._stats.modifiedTime]);

async function refit(fitted: Fitted, suit: Suit): Promise<void> {
  const mod = modAt(fitted);
  const giver = giverOf(fitted.suit, suit.actor);
  if (!giver) return buyMod(asLoose(mod), suit);
  requireEditable(giver, "notYourItem", mod.name);
  const added = await addMod(asLoose(mod), suit, looseId(fitted));
  await orUndo(
    () => removeMod(fitted),
    () => removeMod(added),
  );
}

const modName = (mod: Item.Implementation | Fitted) => (mod instanceof Item.implementation ? mod : modAt(mod)).name;

/** Fits a loose mod, or one from another suit. */
export async function fit(mod: Item.Implementation | Fitted, suit: Suit): Promise<void> {
  const name = modName(mod);
  requireEditable(suit, "notYourSuit", name);
  if (!(mod instanceof Item.implementation) && mod.suit === suit) return;
  await inQueue("items", [suit.actor ?? suit], () =>
    mod instanceof Item.implementation ? fitLoose(mod, suit) : refit(mod, suit),
  );
  notify("info", t("Inventory.fitted", { name, suit: suit.name }));
}

export async function fitToWorn(mod: Item.Implementation | Fitted, actor: Actor.Implementation): Promise<void> {
  requireEditable(actor, "notYourReceiver", modName(mod));
  const suit = actor.system.armor;
  if (!suit) throw new Refusal("noSuit", { name: modName(mod) });
  await fit(mod, suit);
}

async function stowInSidebar(mod: Item.Implementation) {
  if (game.items.some((other) => isLike(other, mod))) return { undo: async () => {} };
  const held = await saved(Item.implementation.create(mod.toObject()));
  return { undo: () => discard(held) };
}

/** Takes a mod out. It goes to the receiver, or else to whoever carries the suit, or else to the Items sidebar. */
export const takeOut = (fitted: Fitted, receiver?: Actor.Implementation) =>
  inQueue("items", [fitted.suit.actor ?? fitted.suit], async () => {
    const [{ suit }, mod] = [fitted, modAt(fitted)];
    const moves = !receiver || giverOf(suit, receiver) !== null;
    if (moves) requireEditable(suit, "notYourItem", mod.name);
    if (moves) requireUpToDate();
    const actor = receiver ?? suit.actor;
    if (actor) requireEditable(actor, "notYourReceiver", mod.name);
    const loose = asLoose(mod);
    const put = () => (actor ? stow(loose, actor, moves ? { id: looseId(fitted) } : {}) : stowInSidebar(loose));
    const { undo } = await bought<Undoable>(loose, moves ? null : actor, 1, put);
    if (!moves) return;
    await orUndo(() => removeMod(fitted), undo);
    const words = { name: mod.name, suit: suit.name, to: actor?.name ?? "" };
    notify("info", t(actor ? "Inventory.tookOut" : "Inventory.tookOutToSidebar", words));
  });
