/** Fits mods into suits and takes them out. */
import { misfitOf } from "../../src/rules/mods.ts";
import type { FittedMod } from "../../src/schema/documents.ts";
import { hash } from "../../src/schema/hash.ts";
import { countOf } from "../cards/givers.ts";
import { deleting } from "../compat.ts";
import type { SuitMod } from "../data/items/armor.ts";
import { asFitted, asLoose } from "../data/items/fitted.ts";
import { isLike } from "../data/items/likeness.ts";
import { answered, requireUpToDate, unlessGone } from "../sync/connection.ts";
import { type ItemUpdate, writeCounts } from "../sync/counts.ts";
import { inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { nameOf } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { update } from "../utils/update.ts";
import { joined, requireAtRest, stackFor } from "./arrivals.ts";
import { copyTo, giverOf, moveItem } from "./give.ts";
import { current, discard, orUndo, requireEditable, saved } from "./handling.ts";
import { isMerchants } from "./merchants.ts";
import { priceFor } from "./prices.ts";
import { createEmpty } from "./split.ts";
import { pieceOfMod, postTransfer, receivedBy } from "./transfer.ts";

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

/** Foundry resolves a vetoed update with nothing, so success is read from the suit. */
async function writeMods(suit: Suit, mods: Record<string, Partial<FittedMod>>, isDone: () => boolean): Promise<void> {
  await answered(() => update(suit, { system: { mods } }));
  if (!isDone()) throw new Refusal("vetoed");
}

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

/** Changes a suit, and a stack or another suit, in one write. `isDone` says whether it was stored, or vetoed. */
async function writeBoth(actor: Actor.Implementation, updates: ItemUpdate[], isDone: () => boolean): Promise<void> {
  requireUpToDate();
  if (!(await writeCounts(actor, updates))) throw new Refusal("itemGone");
  if (!isDone()) throw new Refusal("vetoed");
}

const isFitted = ({ suit, id }: Fitted) => id in suit.system.mods;

/** The update that puts a mod into a suit under this id, or with null takes out the one that is there. */
function modUpdate({ suit, id }: Fitted, mod: FittedMod | null): ItemUpdate {
  requireAtRest(suit);
  return { _id: suit.id, system: { mods: mod ? { [id]: mod } : deleting([id]) } };
}

function countUpdate(stack: Item.Implementation, by: number): ItemUpdate {
  requireAtRest(stack);
  return { _id: stack.id, system: { quantity: countOf(stack) + by } };
}

/**
 * The id for a mod that is moved. It is derived from where the mod was, so two users who move it at once make one mod,
 * not two.
 */
const nextId = ({ uuid, _stats }: Item.Implementation, place: string | number) =>
  hash([uuid, _stats.modifiedTime, place]);

async function fitCarried(stack: Item.Implementation, suit: Suit, actor: Actor.Implementation): Promise<void> {
  const mod = dataFor(current(stack), suit);
  if (countOf(stack) === 0) throw new Refusal("noneLeft", { name: stack.name });
  const to = { suit, id: nextId(stack, mod.order) };
  await writeBoth(actor, [modUpdate(to, mod), countUpdate(stack, -1)], () => isFitted(to));
  if (countOf(stack) === 0) await discard(stack);
}

async function refit(from: Fitted, suit: Suit, actor: Actor.Implementation): Promise<void> {
  const mod = dataFor(asLoose(modAt(from)), suit);
  const to = { suit, id: nextId(from.suit, from.id) };
  await writeBoth(actor, [modUpdate(to, mod), modUpdate(from, null)], () => isFitted(to));
}

async function fitCopy(mod: Item.Implementation, suit: Suit): Promise<void> {
  const id = foundry.utils.randomID();
  await writeMods(suit, { [id]: dataFor(mod, suit) }, () => id in suit.system.mods);
}

/** Moves a mod out of a suit, to another creature. */
async function moveOut(fitted: Fitted, receiver: Actor.Implementation): Promise<Item.Implementation | null> {
  const item = asLoose(modAt(fitted));
  requireEditable(fitted.suit, "notYourItem", item.name);
  requireAtRest(fitted.suit);
  const gear = [{ item, pieces: [pieceOfMod(fitted)], shares: [{ to: receiver, count: 1 }] }];
  return receivedBy(await postTransfer({ reason: "give", gear }));
}

/**
 * Resolves to whether the mod was fitted. A mod that is bought or is another creature's is first moved by a transfer.
 */
async function fitAny(mod: Item.Implementation | Fitted, suit: Suit): Promise<boolean> {
  const { actor } = suit;
  const isLoose = mod instanceof Item.implementation;
  const loose = isLoose ? current(mod) : asLoose(modAt(mod));
  const giver = giverOf(isLoose ? mod : mod.suit, actor);
  const inTurn = (write: () => Promise<void>) => inQueue("items", [actor ?? suit], write).then(() => true);
  // One that does not fit is refused before anything changes hands.
  dataFor(loose, suit);
  if (!actor || (!giver && !isMerchants(loose) && priceFor(loose, actor, 1) === 0))
    return inTurn(() => fitCopy(loose, suit));
  if (giver === actor) return inTurn(() => (isLoose ? fitCarried(mod, suit, actor) : refit(mod, suit, actor)));
  if (giver && countOf(loose) === 0) throw new Refusal("noneLeft", { name: loose.name });
  const arrival = await (!giver ? copyTo(loose, actor, 1) : isLoose ? moveItem(mod, actor, 1) : moveOut(mod, actor));
  const stack = arrival && (await joined(arrival, actor));
  return stack !== null && inTurn(() => fitCarried(stack, suit, actor));
}

const modName = (mod: Item.Implementation | Fitted) => (mod instanceof Item.implementation ? mod : modAt(mod)).name;

/** Fits a loose mod, or one from another suit. */
export async function fit(mod: Item.Implementation | Fitted, suit: Suit): Promise<void> {
  const name = modName(mod);
  requireEditable(suit, "notYourSuit", name);
  if (!(mod instanceof Item.implementation) && mod.suit === suit) return;
  if (await fitAny(mod, suit)) notify("info", t("Inventory.fitted", { name, suit: suit.name }));
}

export async function fitToWorn(mod: Item.Implementation | Fitted, actor: Actor.Implementation): Promise<void> {
  requireEditable(actor, "notYourReceiver", modName(mod));
  const suit = actor.system.armor;
  if (!suit) throw new Refusal("noSuit", { name: modName(mod) });
  await fit(mod, suit);
}

async function takeOutToSidebar(fitted: Fitted): Promise<void> {
  const mod = asLoose(modAt(fitted));
  const made = game.items.some((other) => isLike(other, mod))
    ? null
    : await saved(Item.implementation.create(mod.toObject()));
  await orUndo(
    () => writeMods(fitted.suit, deleting([fitted.id]), () => !isFitted(fitted)),
    async () => made && discard(made),
  );
}

async function takeOutToCarrier(fitted: Fitted, actor: Actor.Implementation): Promise<void> {
  const mod = asLoose(modAt(fitted));
  const id = nextId(fitted.suit, fitted.id);
  const find = () => stackFor(mod, actor) ?? actor.items.get(id);
  requireUpToDate();
  await unlessGone(
    () => !find(),
    () => createEmpty(mod.toObject(), actor, id),
  );
  const stack = find()!;
  await orUndo(
    async () => {
      // Another user may have taken it out while the stack was made.
      modAt(fitted);
      await writeBoth(actor, [countUpdate(stack, 1), modUpdate(fitted, null)], () => !isFitted(fitted));
    },
    async () => stack.id === id && countOf(stack) === 0 && discard(stack),
  );
}

/** Takes a mod out. It goes to the receiver, or else to whoever carries the suit, or else to the Items sidebar. */
export async function takeOut(fitted: Fitted, receiver = fitted.suit.actor): Promise<void> {
  const { suit } = fitted;
  const mod = modAt(fitted);
  if (receiver) requireEditable(receiver, "notYourReceiver", mod.name);
  if (receiver && receiver !== suit.actor) {
    const moves = giverOf(suit, receiver) !== null;
    const held = await (moves ? moveOut(fitted, receiver) : copyTo(asLoose(mod), receiver));
    if (!held || !moves) return;
  } else {
    requireEditable(suit, "notYourItem", mod.name);
    await inQueue("items", [receiver ?? suit], () =>
      receiver ? takeOutToCarrier(fitted, receiver) : takeOutToSidebar(fitted),
    );
  }
  const words = { name: mod.name, suit: suit.name, to: receiver ? nameOf(receiver) : "" };
  notify("info", t(receiver ? "Inventory.tookOut" : "Inventory.tookOutToSidebar", words));
}
