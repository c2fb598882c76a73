/** Items as the rows of a creature's sheet. */
import { gatherAttack } from "../../attack/gather.ts";
import { usesLeft } from "../../attack/supplies.ts";
import { apLabel, damageTags, type Tag } from "../../utils/describe.ts";
import type { Usable } from "../../documents/item.ts";
import { signed, t } from "../../utils/i18n.ts";
import { suitTags } from "./armor-view.ts";
import { changeTags } from "./effect-view.ts";

const tag = (text: string, tone = ""): Tag[] => [{ text, tone }];

function usableTags(item: Usable): Tag[] {
  const { action, healing, range, blast } = item.system;
  const gifts = item.effects.filter(({ type, disabled }) => type === "onHit" && !disabled);
  return [
    ...(action === "attack" ? damageTags(gatherAttack(item)) : []),
    ...(action === "heal" ? tag(t("Card.hits", { amount: healing }), "healing") : []),
    ...gifts.flatMap(({ name }) => tag(name, "magic")),
    ...(range > 0 ? tag(t("Sheet.feet", { feet: range })) : []),
    ...(blast > 0 ? tag(t("Sheet.blast", { feet: blast })) : []),
  ];
}

/** What an item does, at a glance. */
export function itemTags(item: Item.Implementation): Tag[] {
  if (item.is("weapon", "consumable")) return usableTags(item);
  if (item.is("armor")) return [...tag(t(`ArmorClass.${item.system.class}`)), ...suitTags(item)];
  const changes = item.effects.contents.flatMap((effect) => (effect.disabled ? [] : changeTags(effect)));
  if (item.is("ammunition")) {
    const { kind, ap, element, potency } = item.system;
    const carries =
      element === "acid" && potency > 1 ? t("AcidX", { x: potency }) : element && t(`DamageType.${element}`);
    return [
      ...(kind ? tag(kind) : []),
      ...(ap ? tag(apLabel(ap), "ap") : []),
      ...(carries ? tag(carries, element) : []),
    ];
  }
  if (item.is("mod")) {
    const { slot, element } = item.system;
    const ward = slot === "elemental" && element && t("Sheet.Change.wards", { value: t(`DamageType.${element}`) });
    return [...(ward ? tag(ward, element) : tag(t(`Slot.${slot}`))), ...changes];
  }
  const ability = item.is("feature") && item.system.defense.ability;
  return [...(ability ? tag(t("Sheet.defense", { ability: t(`Ability.${ability}`) }), "ap") : []), ...changes];
}

function usesOf(item: Item.Implementation) {
  if (!item.is("weapon", "consumable", "feature")) return null;
  const left = usesLeft(item);
  if (left === null) return null;
  const { max, recovery } = item.system.uses;
  const text = item.is("consumable") ? t("Sheet.left", { left }) : t("Sheet.leftOf", { left, max: max ?? 0 });
  return { left, text, recovery: recovery === "never" ? "" : t(`Recovery.${recovery}`) };
}

export function itemRow(item: Item.Implementation) {
  const { id, uuid, name, img, type } = item;
  const counted = item.is("ammunition", "gear", "mod", "consumable") && item.system;
  return {
    id,
    uuid,
    name,
    img,
    type,
    tags: itemTags(item),
    uses: item.is("feature") && usesOf(item),
    goods: counted && { quantity: counted.quantity, price: counted.price },
    worn: item.is("armor") && item.system.worn,
  };
}

function ammunitionOf({ system }: Usable) {
  if (!system.needsAmmunition) return null;
  const loaded = system.ammunition;
  const choices = system.ammunitionChoices.map(({ id, name, system: { quantity } }) => ({
    value: id,
    label: t("Sheet.rounds", { name, quantity }),
  }));
  const empty = (loaded?.system.quantity ?? 0) < system.ammo.perAttack;
  return { choices, loaded: loaded?.id, empty, kind: system.ammo.kind };
}

export function weaponRow(item: Usable) {
  const roll = item.system.action === "attack" ? gatherAttack(item).roll : null;
  return {
    ...itemRow(item),
    uses: usesOf(item),
    ammunition: ammunitionOf(item),
    toHit: roll && signed(roll.bonus),
    hindered: roll?.mode === "disadvantage",
    label: t(roll ? "Sheet.attackWith" : "Sheet.use", { name: item.name }),
  };
}
