/** The fields of each type of item, in groups. A field that would do nothing is left out. */
import { ARMOR } from "../../../src/rules/armor.ts";
import { isElement, usualDelivery } from "../../../src/rules/damage-types.ts";
import type { Usable } from "../../documents/item.ts";
import { t } from "../../utils/i18n.ts";
import { type Control, controlOf, controlsOf } from "./fields.ts";

type Maybe = Control | false;

const group = (id: string, controls: Maybe[]) => ({
  id,
  label: t(`Sheet.Group.${id}`),
  controls: controls.filter((control) => control !== false),
});

function usesGroup(item: Item.OfType<"weapon" | "consumable" | "feature">) {
  const limited = item.system.uses.max !== null;
  const max = controlOf(item, "uses.max", {
    placeholder: t(item.is("consumable") ? "Sheet.oneEach" : "Sheet.noLimit"),
  });
  return group("uses", [{ ...max, hint: "" }, ...(limited ? controlsOf(item, "uses.spent", "uses.recovery") : [])]);
}

function usableGroups(item: Usable) {
  const { action, kind, addsAbility, needsAmmunition } = item.system;
  const reach = controlsOf(item, "range", "blast");
  const use = group("use", [
    ...controlsOf(item, "kind", "action"),
    ...reach,
    action === "heal" && controlOf(item, "healing"),
  ]);
  if (action !== "attack") return [use, usesGroup(item)];
  const adds = controlOf(item, "addsAbility", {
    kind: "select",
    label: t("Sheet.addsAbility"),
    value: String(addsAbility ?? ""),
    choices: { true: "ARMOR_GRADE.Sheet.yes", false: "ARMOR_GRADE.Sheet.no" },
    blank: t(kind === "melee" ? "Sheet.usualYes" : "Sheet.usualNo"),
  });
  const supplies = usesGroup(item);
  if (needsAmmunition) supplies.controls.unshift(controlOf(item, "ammo.perAttack"));
  if (kind === "ranged") supplies.controls.unshift(controlOf(item, "ammo.kind", { placeholder: t("Sheet.none") }));
  const roll = controlsOf(item, "ability", "attackBonus", "ap", "magic");
  return [
    use,
    group("attack", [...roll, adds, ...controlsOf(item, "leastFlammability", "proficient", "ignoresArmor")]),
    supplies,
  ];
}

/** A figure that the suit does not override shows its class's baseline. */
function armorGroup(item: Item.OfType<"armor">) {
  const { suit } = item.system;
  const baseline = ARMOR[suit.class];
  const figure = (path: string) => {
    const [value, usual] = [suit, baseline].map((figures) => foundry.utils.getProperty(figures, path));
    const hint = t("Sheet.baseline", { value: Number(usual) });
    return controlOf(item, path, { value, hint });
  };
  const figures = ["grade", "evasion", "slots.elemental", "slots.utility"].map(figure);
  return group("suit", [controlOf(item, "class"), ...figures, baseline.powerable && controlOf(item, "powered")]);
}

export function groupsOf(item: Item.Implementation) {
  if (item.is("weapon", "consumable")) return usableGroups(item);
  if (item.is("armor")) return [armorGroup(item)];
  if (item.is("mod")) {
    return [
      group("fitting", [controlOf(item, "slot"), item.system.slot === "elemental" && controlOf(item, "element")]),
    ];
  }
  if (item.is("ammunition")) {
    const potency = item.system.element === "acid" && controlOf(item, "potency");
    return [group("rounds", [...controlsOf(item, "kind", "ap", "element"), potency])];
  }
  if (!item.is("feature")) return [];
  const trained = item.system.defense.ability !== "" && controlOf(item, "defense.trained");
  return [usesGroup(item), group("defense", [controlOf(item, "defense.ability"), trained])];
}

/** A suit is always one, since each has its own mods. */
export const goodsOf = (item: Item.Implementation) =>
  item.is("feature") ? [] : controlsOf(item, ...(item.type === "armor" ? [] : ["quantity"]), "price", "rarity");

export function partsOf(item: Usable) {
  return item.system.parts.map(({ type, element }, index) => {
    const control = (key: string, own?: Partial<Control>) => {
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
