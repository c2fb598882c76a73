import type { Slot } from "../../../src/rules/armor.ts";
import { entriesOf } from "../../../src/rules/tables.ts";
import type { KeyUnder } from "../../../src/schema/language.ts";
import { findGear } from "../drops.ts";
import { fit } from "../../inventory/mods.ts";
import { isCatalogueClosed, obstacleTo, paysForGear } from "../../inventory/prices.ts";
import { t } from "../../utils/i18n.ts";
import { Refusal } from "../../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../../utils/system.ts";

/** Fills a socket without a drag. */
export async function pickMod(suit: Item.OfType<"armor">, slot: Slot): Promise<void> {
  const sources: Record<KeyUnder<"Sheet.ModSource">, readonly unknown[]> = {
    carried: suit.actor?.items.contents ?? [],
    sidebar: game.items.filter((item) => item.visible),
    compendium: (await game.packs.get(`${SYSTEM_ID}.armor`)?.getDocuments()) ?? [],
  };
  const isForSlot = (item: unknown): item is Item.Implementation =>
    item instanceof Item.implementation && item.is("mod") && item.system.slot === slot;
  const isBought = (mod: Item.Implementation) => !mod.actor && suit.actor !== null && paysForGear();
  const isClosed = suit.actor !== null && isCatalogueClosed();
  const groups = entriesOf(sources).map(([source, items]) => ({
    label: t(`Sheet.ModSource.${source}`),
    mods: items
      .filter(isForSlot)
      .filter((mod) => mod.actor || !isClosed)
      .filter((mod) => !isBought(mod) || !obstacleTo(mod))
      .sort((one, other) => one.name.localeCompare(other.name))
      .map((mod) => ({
        uuid: mod.uuid,
        name: isBought(mod) ? t("Sheet.buyFor", { name: mod.name, price: mod.system.ware?.price ?? 0 }) : mod.name,
      })),
  }));
  if (isClosed && groups.every(({ mods }) => mods.length === 0)) throw new Refusal("findMerchant");
  const answer: unknown = await foundry.applications.api.DialogV2.input({
    classes: [SYSTEM_ID],
    window: { title: t(`Sheet.Fit.${slot}`) },
    content: await renderTemplate("sheets/mod-picker", { groups }),
    ok: { label: t("Sheet.fit") },
  });
  const uuid: unknown = answer && Reflect.get(answer, "mod");
  if (uuid && typeof uuid === "string") await fit(await findGear({ type: "Item", uuid }), suit);
}
