/** Items and effects dropped on tokens and on the hotbar, and what a drag carries. */
import * as v from "valibot";
import { read } from "../../src/schema/values.ts";
import { giveFeature } from "../characters/features.ts";
import { setRank } from "../characters/ranks.ts";
import { isOnViewedLevel } from "../compat.ts";
import { isRank } from "../data/ranks.ts";
import { isPile } from "../integrations/item-piles.ts";
import { give } from "../inventory/give.ts";
import { handOver, isForFriend } from "../inventory/hand-over.ts";
import { saved } from "../inventory/handling.ts";
import { type Fitted, fitToWorn } from "../inventory/mods.ts";
import { paysForGear } from "../inventory/prices.ts";
import { wear } from "../inventory/wear.ts";
import { t } from "../utils/i18n.ts";
import { findDocument, nameOf } from "../utils/lookup.ts";
import { attempt, notify, Refusal } from "../utils/notices.ts";
import { giveEffect } from "./give-effect.ts";

export type Gear = Item.Implementation | Fitted;

/** A fitted mod is no document, so its drag names its suit and its id there. */
const GearDrag = v.union([
  v.object({ type: v.literal("Item"), uuid: v.string() }),
  v.object({ type: v.literal("FittedMod"), suit: v.string(), id: v.string() }),
]);
type GearDrag = v.InferOutput<typeof GearDrag>;

export const readGearDrag = (data: unknown) => read(GearDrag, data);

export const dragDataOf = ({ suit, id }: Fitted): GearDrag => ({ type: "FittedMod", suit: suit.uuid, id });

export async function findGear(drag: GearDrag): Promise<Gear> {
  const found: unknown = await fromUuid(drag.type === "Item" ? drag.uuid : drag.suit);
  if (found instanceof Item.implementation && drag.type === "Item") return found;
  if (found instanceof Item.implementation && found.is("armor") && "id" in drag) return { suit: found, id: drag.id };
  throw new Refusal("itemGone");
}

const EffectDrag = v.object({ type: v.literal("ActiveEffect"), uuid: v.string() });
type EffectDrag = v.InferOutput<typeof EffectDrag>;

export const readEffectDrag = (data: unknown) => read(EffectDrag, data);

export async function findEffect({ uuid }: EffectDrag): Promise<ActiveEffect.Implementation> {
  const found: unknown = await fromUuid(uuid);
  if (found instanceof ActiveEffect.implementation) return found;
  throw new Refusal("itemGone");
}

/** Armor is worn if `wears`, a mod goes into the worn suit, a rank replaces the last, and anything else is carried. */
export async function equip(gear: Gear, actor: Actor.Implementation, { wears = true } = {}): Promise<void> {
  if (gear instanceof Item.implementation && gear.is("feature") && isRank(gear)) return setRank(actor, gear);
  if (gear instanceof Item.implementation && isForFriend(gear, actor)) return handOver(gear, actor);
  if (!(gear instanceof Item.implementation) || gear.type === "mod") return fitToWorn(gear, actor);
  const held = await (gear.is("feature") ? giveFeature(gear, actor) : give(gear, actor));
  if (wears && held?.is("armor")) await wear(actor, held);
  else if (held && !gear.actor && !paysForGear())
    notify("info", t("Inventory.given", { name: held.name, to: nameOf(actor) }));
}

/** The creature drawn on top at this point, of those that this user can see. */
function creatureAt(x: number, y: number): Actor.Implementation | null {
  const under = (canvas.tokens?.placeables ?? []).filter(
    ({ actor, visible, bounds, document }) =>
      actor && visible && !isPile(document) && !document.isSecret && isOnViewedLevel(document) && bounds.contains(x, y),
  );
  under.sort(({ document: one }, { document: other }) => one.elevation - other.elevation || one.sort - other.sort);
  return under.at(-1)?.actor ?? null;
}

/** Only a GM dresses a token in a suit that it did not have. A player's drop gives the suit, as the hand button does. */
async function dropOnToken(drag: GearDrag | EffectDrag, actor: Actor.Implementation): Promise<void> {
  if (drag.type !== "ActiveEffect") {
    const gear = await findGear(drag);
    const isCarried = gear instanceof Item.implementation && gear.actor?.uuid === actor.uuid;
    return equip(gear, actor, { wears: game.user.isGM || isCarried });
  }
  const effect = await findEffect(drag);
  if (await giveEffect(effect, actor)) notify("info", t("Inventory.given", { name: effect.name, to: nameOf(actor) }));
}

async function makeMacro({ name, img, uuid }: Item.Implementation, slot: number): Promise<void> {
  const tell = "(error) => ui.notifications.warn(foundry.utils.escapeHTML(error.message))";
  const command = `await armorGrade.attack(${JSON.stringify(uuid)}, { selected: true })\n  .catch(${tell});`;
  const made = game.macros.find((macro) => macro.command === command && macro.isOwner);
  const macro = made ?? (await saved(Macro.create({ name, img, type: "script", command })));
  await game.user.assignHotbarMacro(macro, slot);
}

export function registerDrops(): void {
  Hooks.on("dropCanvasData", (_canvas, data) => {
    const drag = readGearDrag(data) ?? readEffectDrag(data);
    const actor = drag && creatureAt(data.x, data.y);
    if (!actor) return true;
    attempt(() => dropOnToken(drag, actor));
    return false;
  });

  Hooks.on("hotbarDrop", (_hotbar, data, slot) => {
    const drag = readGearDrag(data);
    const item = drag?.type === "Item" && findDocument(drag.uuid);
    if (!(item instanceof Item.implementation) || !item.is("weapon", "consumable") || !item.actor || item.pack)
      return true;
    attempt(() => makeMacro(item, Number(slot)));
    return false;
  });
}
