import { isElement, usualDelivery } from "../../../src/rules/damage-types.ts";
import { entriesOf } from "../../../src/rules/tables.ts";
import type { PartSpec } from "../../../src/rules/weapon.ts";
import { Library } from "../../characters/library.ts";
import type { FieldLook } from "../../data/items/item-type.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { findEffect, findGear, type Gear, readEffectDrag, readGearDrag } from "../drops.ts";
import { effectTypeOf, giveEffect } from "../give-effect.ts";
import { fit } from "../../inventory/mods.ts";
import { inQueue } from "../../sync/queue.ts";
import { t } from "../../utils/i18n.ts";
import { attempt, Refusal } from "../../utils/notices.ts";
import { type Action, actionsOf, SHARED_ACTIONS } from "./actions.ts";
import { effectRow, socketsOf } from "./effect-view.ts";
import { controlOf, controlsOf, type Input, proseOf, saveItemField, saveParts } from "./fields.ts";
import { addGrant, addPower, archetypeControl, grantsView, powersView, removeGrant } from "./grants.ts";
import { loadSheetPartials, part } from "./parts.ts";
import { addToPath, pathView, type Place, placeOf, removeFromPath } from "./path.ts";
import { addPlace, placesView, readActorDrag, removePlace, savePlaceCount } from "./places.ts";
import { SheetMixin } from "./sheet-mixin.ts";

type Core = foundry.applications.sheets.ItemSheetV2;

const editParts = (item: Item.Implementation, edit: Parameters<typeof saveParts>[2]) =>
  item.is("weapon", "consumable") &&
  inQueue("fields", [item], async () => saveParts(item, t("Weapon.FIELDS.parts.label"), edit));

const ITEM_ACTIONS: Record<string, Action<Item.Implementation>> = {
  removeGrant: (item, { dataset }) =>
    item.is("feature", "mod") && inQueue("fields", [item], () => removeGrant(item, dataset.key ?? "")),
  removeFromPath: (item, button) =>
    item.is("feature") &&
    inQueue("fields", [item], () => removeFromPath(item, button.dataset.key ?? "", placeOf(button))),
  removePlace: (item, { dataset }) =>
    item.is("weapon", "consumable") && inQueue("fields", [item], () => removePlace(item, dataset.key ?? "")),
  show: (item) => item.show(),
  addPart: (item) => editParts(item, (parts) => [...parts, { dice: "1d6", type: "piercing" }]),
  removePart: (item, { dataset }) => editParts(item, (parts) => parts.toSpliced(Number(dataset.key), 1)),
};

function partsOf(item: Usable) {
  return item.system.parts.map(({ type, element }, index) => {
    const control = (key: keyof PartSpec, own?: FieldLook) => {
      const label = t(`Weapon.FIELDS.parts.element.${key}.label`);
      const spoken = t("Sheet.ofPart", { field: label, number: index + 1 });
      return { ...controlOf(item, `parts.${index}.${key}`, { ...own, label }), spoken };
    };
    const blank = t("Sheet.usual", { value: t(`Delivery.${usualDelivery(type)}`) });
    const controls = [control("dice"), control("flat"), control("type"), control("delivery", { blank })];
    if (!isElement(type)) controls.push(control("element"));
    if ((isElement(type) ? type : element) === "acid") controls.push(control("potency"));
    return { controls, remove: t("Sheet.removePart", { number: index + 1 }) };
  });
}

/** A macro or a module can give an item effects of the other type too, which get a list of their own. */
function effectListsOf(item: Item.Implementation) {
  const effects = item.effects.filter(({ type }) => type !== "mod");
  return (["onHit", "base"] as const).map((type) => ({
    type,
    title: t(`Sheet.Effects.${type}`),
    add: type === effectTypeOf(item) && t(`Sheet.Add.${type}`),
    effects: effects.filter((each) => each.is("onHit") === (type === "onHit")).map((each) => effectRow(each, item)),
  }));
}

async function detailsOf(item: Item.Implementation, openLibrary: () => Promise<Library>) {
  const usable = item.is("weapon", "consumable");
  const isTalent = item.is("feature") && item.system.kind === "talent";
  const archetype = isTalent ? [archetypeControl(item, await openLibrary())] : [];
  return {
    tags: item.system.tags,
    goods: controlsOf(item, ...item.system.headerFields),
    groups: entriesOf(item.system.sections).map(([id, fields]) => ({
      id,
      label: t(`Sheet.Group.${id}`),
      controls: [...controlsOf(item, ...fields), ...(id === "choice" ? archetype : [])],
    })),
    damage: usable && item.system.action === "attack" && { parts: partsOf(item) },
    places: usable && placesView(item),
    grants: item.is("feature") ? await grantsView(item) : item.is("mod") && (await powersView(item)),
    path: item.is("feature") && (await pathView(item)),
    sockets: item.is("armor") && socketsOf(item),
    effectLists: effectListsOf(item),
  };
}

const saveInput = (item: Item.Implementation, input: Input) =>
  item.is("weapon", "consumable") && input.name.startsWith("system.places.")
    ? savePlaceCount(item, input)
    : saveItemField(item, input);

export class GearSheet extends SheetMixin(foundry.applications.sheets.ItemSheetV2, saveInput) {
  static override DEFAULT_OPTIONS: object = {
    classes: ["ag-item"],
    position: { width: 620 },
    actions: actionsOf({ ...SHARED_ACTIONS, ...ITEM_ACTIONS }),
  };

  static PARTS = { header: part("item/header"), details: part("item/details"), description: part("item/description") };

  #library: Promise<Library> | undefined;

  /** A fitted mod is shown as an unsaved item, which has nowhere to store an edit. */
  override get isEditable(): boolean {
    const { item } = this;
    return super.isEditable && Boolean(item.actor ?? item.pack ?? game.items.get(item.id ?? "") === item);
  }

  protected override async _prepareContext(...given: Parameters<Core["_prepareContext"]>) {
    const { item } = this;
    await loadSheetPartials();
    const description = await proseOf(item, "system.description", t("Goods.FIELDS.description.label"));
    const details = !item.limited && (await detailsOf(item, () => (this.#library ??= Library.open())));
    return { ...(await super._prepareContext(...given)), description, ...details };
  }

  protected override async _onFirstRender(...given: Parameters<Core["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...given);
    // Core takes no drops on an item's sheet on v13, and only effects on v14. This listener runs before core's.
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => this.#onDrop(event), { capture: true });
  }

  #onDrop(event: DragEvent): void {
    const data = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    const drag = readGearDrag(data) ?? readEffectDrag(data) ?? readActorDrag(data);
    if (!drag || (event.target as Element).closest("prose-mirror[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    const place = placeOf(event.target as Element);
    attempt(async () => {
      if (drag.type === "Actor") await addPlace(this.item, drag.uuid, this.isEditable);
      else if (drag.type === "ActiveEffect") await giveEffect(await findEffect(drag), this.item);
      else await this.#take(await findGear(drag), place);
    });
  }

  async #take(gear: Gear, place: Place): Promise<void> {
    const { item } = this;
    const isGrant = this.isEditable && gear instanceof Item.implementation;
    if (item.is("armor")) await fit(gear, item);
    else if (isGrant && item.is("mod")) await inQueue("fields", [item], () => addPower(item, gear));
    else if (isGrant && item.is("feature"))
      await inQueue("fields", [item], () => (place.list ? addToPath(item, gear, place) : addGrant(item, gear)));
    else throw new Refusal("notASuit");
  }
}
