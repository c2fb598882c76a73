import { t } from "../../utils/i18n.ts";
import { draggedUuid, findGear } from "../../inventory/drops.ts";
import { fit } from "../../inventory/mods.ts";
import { attempt, Refusal } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { type Action, actionsOf, listenForDrags, SHARED_ACTIONS, SHEET_OPTIONS } from "./actions.ts";
import { socketsOf } from "./armor-view.ts";
import { Editing, enableReading, inSequence } from "./editing.ts";
import { effectRow } from "./effect-view.ts";
import { proseOf } from "./fields.ts";
import { saveItemField, saveParts } from "./item-edits.ts";
import { goodsOf, groupsOf, partsOf } from "./item-form.ts";
import { itemTags } from "./item-view.ts";
import { loadSheetPartials, part } from "./parts.ts";

type Core = foundry.applications.sheets.ItemSheetV2;

const { ItemSheetV2 } = foundry.applications.sheets;
const Base: typeof ItemSheetV2 = foundry.applications.api.HandlebarsApplicationMixin(ItemSheetV2);

const editParts = (item: Item.Implementation, edit: Parameters<typeof saveParts>[2]) =>
  item.is("weapon", "consumable") &&
  inSequence(item, async () => saveParts(item, t("Weapon.FIELDS.parts.label"), edit));

const PART_ACTIONS: Record<string, Action<Item.Implementation>> = {
  addPart: (item) => editParts(item, (parts) => [...parts, { dice: "1d6", type: "piercing" }]),
  removePart: (item, { dataset }) => editParts(item, (parts) => parts.toSpliced(Number(dataset.key), 1)),
};

function detailsOf(item: Item.Implementation) {
  const usable = item.is("weapon", "consumable");
  return {
    tags: itemTags(item),
    goods: goodsOf(item),
    groups: groupsOf(item),
    damage: usable && item.system.action === "attack" && { parts: partsOf(item) },
    sockets: item.is("armor") && socketsOf(item),
    effects: item.effects.filter(({ type }) => type !== "mod").map((effect) => effectRow(effect, item)),
    effectType: usable ? "onHit" : "base",
  };
}

export class GearSheet extends Base {
  static override DEFAULT_OPTIONS: object = {
    ...SHEET_OPTIONS,
    classes: [SYSTEM_ID, "ag-sheet", "ag-item"],
    position: { width: 540 },
    actions: actionsOf({ ...SHARED_ACTIONS, ...PART_ACTIONS }),
  };

  static PARTS = { header: part("item/header"), details: part("item/details"), description: part("item/description") };

  readonly #editing = new Editing(this, (input) => saveItemField(this.item, input));

  protected override async _prepareContext(...given: Parameters<Core["_prepareContext"]>) {
    const { item } = this;
    await loadSheetPartials();
    const description = await proseOf(item, "system.description", t("Goods.FIELDS.description.label"));
    return { ...(await super._prepareContext(...given)), description, ...(!item.limited && detailsOf(item)) };
  }

  protected override async _preRender(...given: Parameters<Core["_preRender"]>): Promise<void> {
    await super._preRender(...given);
    await this.#editing.released;
  }

  protected override _replaceHTML(parts: Record<string, HTMLElement>, content: HTMLElement, options: never): void {
    this.#editing.keepPlace(parts, content, (fresh) => super._replaceHTML(fresh, content, options));
  }

  protected override async _onFirstRender(...given: Parameters<Core["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...given);
    this.#editing.listen();
    listenForDrags(this);
    // Core takes no drops on an item's sheet on v13, and only effects on v14. Gear is caught before it looks.
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => this.#onDrop(event), { capture: true });
  }

  protected override async _onRender(...given: Parameters<Core["_onRender"]>): Promise<void> {
    await super._onRender(...given);
    enableReading(this.element);
  }

  #onDrop(event: DragEvent): void {
    const uuid = draggedUuid(foundry.applications.ux.TextEditor.implementation.getDragEventData(event));
    if (!uuid || (event.target as Element).closest("prose-mirror[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    const { item } = this;
    attempt(async () => {
      if (!item.is("armor")) throw new Refusal("notASuit");
      await fit(await findGear(uuid), item);
    });
  }
}
