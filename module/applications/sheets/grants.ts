/** What comes with a feature or a mod, and what an archetype suggests, as its sheet shows and edits them. */
import { ARMOR_CLASSES } from "../../../src/rules/armor.ts";
import type { Feature, Library } from "../../characters/library.ts";
import { t } from "../../utils/i18n.ts";
import { Refusal } from "../../utils/notices.ts";
import { skills } from "../../utils/settings.ts";
import { change, controlOf, storedSet } from "./fields.ts";

type Mod = Item.OfType<"mod">;

export async function rowOf(uuid: string, quantity = 1) {
  const item: unknown = await fromUuid(uuid);
  const name = item instanceof Item.implementation ? item.name : t("Builder.missing");
  return { key: uuid, name: quantity > 1 ? `${name} ×${quantity}` : name, remove: t("Builder.remove", { name }) };
}

/** The `<select>` that limits a talent to one archetype. It shows names and stores an identifier. */
export function archetypeControl(talent: Feature, library: Library) {
  const value = library.archetypeFor(talent);
  const choices = library
    .features("archetype")
    .map((each) => ({ value: library.identifierOf(each), label: each.name }));
  if (value && !choices.some((choice) => choice.value === value))
    choices.push({ value, label: talent.system.archetype });
  return controlOf(talent, "archetype", { kind: "select", choices, value, blank: t("Builder.anyArchetype") });
}

export async function powersView({ system }: Mod) {
  const rows = await Promise.all(system.grants.map((uuid) => rowOf(uuid)));
  return [{ title: t("Builder.powers"), hint: t("Builder.powersHint"), rows }];
}

export function addPower(mod: Mod, item: Item.Implementation): Promise<unknown> {
  if (item.actor || !item.is("weapon") || item.system.ware) throw new Refusal("notAPower", { name: item.name });
  return change(mod, { system: { grants: [...new Set([...mod.system.grants, item.uuid])] } });
}

export async function grantsView(feature: Feature) {
  const { kind, grants, suggested } = feature.system;
  const chipsOf = (name: string, label: string, options: { id: string; name: string }[]) => ({
    name,
    label,
    chips: options.map(({ id, name: text }) => ({ id, label: text, checked: storedSet(feature, name).includes(id) })),
  });
  const suits = ARMOR_CLASSES.slice(1).map((id) => ({ id, name: t(`ArmorClass.${id}`) }));
  const gives = {
    title: t("Builder.gives"),
    hint: t("Builder.givesHint"),
    chips: chipsOf("system.armorProficiencies", t("Feature.FIELDS.armorProficiencies.label"), suits),
    rows: await Promise.all(grants.map((uuid) => rowOf(uuid))),
  };
  if (kind !== "archetype") return kind ? [gives] : [];
  const listed = [...(suggested.origin ? [{ uuid: suggested.origin, quantity: 1 }] : []), ...suggested.kit];
  const suggests = {
    title: t("Builder.suggests"),
    hint: t("Builder.suggestsHint"),
    chips: chipsOf("system.suggested.skills", t("Sheet.Tab.skills"), skills()),
    rows: await Promise.all(listed.map(({ uuid, quantity }) => rowOf(uuid, quantity))),
  };
  return [gives, suggests];
}

/** Gear joins the suggested kit, an origin is suggested, and any other feature or a power is granted. */
export function addGrant(feature: Feature, item: Item.Implementation): Promise<unknown> {
  const { kind, grants, suggested } = feature.system.toObject();
  const { uuid } = item;
  const { ware } = item.system;
  const fitsKind = ware ? kind === "archetype" : kind !== "";
  if (item.actor || item === feature || !fitsKind) throw new Refusal("notGranted", { name: item.name });
  if (ware) {
    const had = suggested.kit.find((each) => each.uuid === uuid)?.quantity ?? 0;
    const others = suggested.kit.filter((each) => each.uuid !== uuid);
    const kit = [...others, { uuid, quantity: had + Math.max(1, ware.quantity) }];
    return change(feature, { system: { suggested: { kit } } });
  }
  const isOrigin = item.is("feature") && item.system.kind === "origin";
  if (isOrigin && kind === "archetype") return change(feature, { system: { suggested: { origin: uuid } } });
  return change(feature, { system: { grants: [...new Set([...grants, uuid])] } });
}

export function removeGrant(giver: Feature | Mod, uuid: string): Promise<unknown> {
  const grants = giver.system.grants.filter((each) => each !== uuid);
  if (!giver.is("feature")) return change(giver, { system: { grants } });
  const { origin, kit } = giver.system.toObject().suggested;
  const suggested = { origin: origin === uuid ? "" : origin, kit: kit.filter((each) => each.uuid !== uuid) };
  return change(giver, { system: { grants, suggested } });
}
