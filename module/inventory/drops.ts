/** Items dropped on tokens and on the hotbar, and what a drag carries. */
import * as v from "valibot";
import { read } from "../../src/schemas.ts";
import { isOnViewedLevel } from "../compat.ts";
import { t } from "../utils/i18n.ts";
import { findDocument } from "../utils/lookup.ts";
import { attempt, notify, Refusal } from "../utils/notices.ts";
import { give } from "./give.ts";
import { giverOf, saved } from "./handling.ts";
import type { Fitted } from "./loose-mod.ts";
import { fitToWorn } from "./mods.ts";
import { wear } from "./wear.ts";

export type Gear = Item.Implementation | Fitted;

/** A fitted mod is marked, since a hook must know at once whether a drop is ours. */
const GearDrag = v.union([
  v.object({ type: v.literal("Item"), uuid: v.string() }),
  v.object({ type: v.literal("ActiveEffect"), uuid: v.string(), fitted: v.literal(true) }),
]);

export const draggedUuid = (data: unknown) => read(GearDrag, data)?.uuid;

export const dragDataOf = (dragged: Item.Implementation | ActiveEffect.Implementation) =>
  JSON.stringify({ ...dragged.toDragData(), fitted: !(dragged instanceof Item) && dragged.type === "mod" });

export async function findGear(uuid: string): Promise<Gear> {
  const found: unknown = await fromUuid(uuid);
  if (found instanceof Item.implementation) return found;
  if (found instanceof ActiveEffect.implementation && found.is("mod")) return found;
  throw new Refusal("itemGone");
}

/** Armor is worn, a mod goes into the worn suit, and anything else is carried. */
export async function equip(gear: Gear, actor: Actor.Implementation): Promise<void> {
  if (!(gear instanceof Item.implementation) || gear.type === "mod") return fitToWorn(gear, actor);
  const copied = !giverOf(gear, actor);
  const held = await give(gear, actor);
  if (held.is("armor")) await wear(actor, held);
  else if (copied) notify("info", t("Inventory.given", { name: held.name, to: actor.token?.name ?? actor.name }));
}

/** The creature drawn on top at this point, of those that this user can see. */
function creatureAt(x: number, y: number): Actor.Implementation | null {
  const under = (canvas.tokens?.placeables ?? []).filter(
    ({ actor, visible, bounds, document }) =>
      actor && visible && !document.isSecret && isOnViewedLevel(document) && bounds.contains(x, y),
  );
  under.sort(({ document: one }, { document: other }) => one.elevation - other.elevation || one.sort - other.sort);
  return under.at(-1)?.actor ?? null;
}

async function makeMacro({ name, img, uuid }: Item.Implementation, slot: number): Promise<void> {
  const tell = "(error) => ui.notifications.warn(foundry.utils.escapeHTML(error.message))";
  const command = `await armorGrade.attack(${JSON.stringify(uuid)})\n  .catch(${tell});`;
  const made = game.macros.find((macro) => macro.command === command && macro.isOwner);
  const macro = made ?? (await saved(Macro.create({ name, img, type: "script", command })));
  await game.user.assignHotbarMacro(macro, slot);
}

export function registerDrops(): void {
  Hooks.on("dropCanvasData", (_canvas, data) => {
    const uuid = draggedUuid(data);
    const actor = uuid && creatureAt(data.x, data.y);
    if (!actor) return true;
    attempt(async () => equip(await findGear(uuid), actor));
    return false;
  });

  Hooks.on("hotbarDrop", (_hotbar, data, slot) => {
    const uuid = draggedUuid(data);
    const item = uuid && findDocument(uuid);
    if (!(item instanceof Item.implementation) || !item.is("weapon", "consumable") || !item.actor || item.pack)
      return true;
    attempt(() => makeMacro(item, Number(slot)));
    return false;
  });
}
