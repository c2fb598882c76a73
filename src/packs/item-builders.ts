/** Each builder fills in a whole `system` from the few values that set an entry apart. */
import { areaOf, sizesOf } from "../rules/area.ts";
import type { ArmorClass } from "../rules/armor.ts";
import { PLAIN_CREATURE } from "../rules/creature.ts";
import { type DamageType, type Delivery, type Element, isElement } from "../rules/damage-types.ts";
import type { PartSpec, WeaponKind } from "../rules/weapon.ts";
import type {
  AMMUNITION_KINDS,
  AmmunitionData,
  ArmorData,
  FeatureData,
  Goods,
  ModData,
  Uses,
  WeaponData,
} from "../schema/documents.ts";
import type { Art, Tint } from "./art.ts";
import type { Typed } from "./documents.ts";
import { type EffectDraft, type Grants, onHit, type OnHitSpec, passive } from "./effects.ts";
import { actorUuid, itemUuid } from "./ids.ts";

/** An item without its id, its icon and a feature's identifier, which `itemOf` makes from its key. */
export interface ItemDraft {
  name: string;
  art: Art;
  data: Typed;
  effects: EffectDraft[];
}

interface Described {
  glyph: string;
  text: string;
  tint?: Tint;
}
type Priced = Described & Partial<Pick<Goods, "price" | "rarity" | "quantity">>;

export const paragraph = (text: string) => `<p>${text}</p>`;

const goods = ({ text, quantity = 1, price = 0, rarity = "common" }: Priced): Goods => ({
  description: paragraph(text),
  quantity,
  price,
  rarity,
});

const draft = (name: string, { glyph, tint }: Described, data: Typed, effects: EffectDraft[] = []): ItemDraft => ({
  name,
  art: { glyph, tint: tint ?? data.type },
  data,
  effects,
});

export const uses = (max: Uses["max"], recovery: Uses["recovery"], every = 1): Uses => ({
  spent: 0,
  max,
  recovery,
  every,
});
const UNLIMITED = uses(null, "never");

type SuitValues = Partial<Pick<ArmorData, "grade" | "evasion" | "slots" | "powered">>;

export function suit(name: string, armorClass: ArmorClass, spec: Priced & SuitValues) {
  const { grade = null, evasion = null, slots = { elemental: null, utility: null }, powered = false } = spec;
  const system = { ...goods(spec), class: armorClass, grade, evasion, slots, powered, mods: {} };
  return draft(name, spec, { type: "armor", system });
}

export function ward(name: string, element: Element, spec: Priced) {
  const system = { ...goods(spec), slot: "elemental" as const, element, grants: [] };
  return draft(name, { tint: element, ...spec }, { type: "mod", system });
}

export function utility(name: string, effect: Grants | null, spec: Priced & Partial<Pick<ModData, "grants">>) {
  const system: ModData = { ...goods(spec), slot: "utility", element: "", grants: spec.grants ?? [] };
  return draft(name, spec, { type: "mod", system }, effect ? [passive(effect)] : []);
}

type AmmunitionKind = (typeof AMMUNITION_KINDS)[number];

type Part = WeaponData["parts"][number];

const part =
  (delivery: Delivery) =>
  (
    dice: string,
    type: DamageType,
    { element = "", potency = 1 }: Pick<PartSpec, "element" | "potency"> = {},
  ): Part => ({
    dice,
    flat: 0,
    type,
    delivery,
    element,
    potency,
  });
export const kinetic = part("kinetic");
export const direct = part("direct");

type Arms = Priced &
  Partial<Omit<WeaponData, keyof Goods | "kind" | "action" | "parts" | "ammo">> & {
    /** The kind of ammunition. */
    fires?: AmmunitionKind;
    perAttack?: number;
    applies?: OnHitSpec;
  };

const USUAL_ABILITY = { melee: "str", ranged: "dex", power: "wis" } as const;

const armed = (type: "weapon" | "consumable", kind: WeaponKind) => (name: string, parts: Part[], spec: Arms) => {
  const system: WeaponData = {
    ...goods(spec),
    kind,
    action: parts.length > 0 ? "attack" : spec.healing ? "heal" : "effect",
    check: spec.check ?? { name: "", difficulty: null, success: "half", helps: false },
    trigger: spec.trigger ?? "",
    places: spec.places ?? [],
    manoeuvre: spec.manoeuvre ?? false,
    onSelf: spec.onSelf ?? false,
    ends: spec.ends ?? "",
    requires: spec.requires ?? "",
    ability: spec.ability ?? USUAL_ABILITY[kind],
    proficient: true,
    addsAbility: spec.addsAbility ?? null,
    attackBonus: spec.attackBonus ?? 0,
    parts,
    healing: spec.healing ?? "",
    ap: spec.ap ?? (kind === "melee" ? 1 : 0),
    ignoresArmor: spec.ignoresArmor ?? false,
    magic: spec.magic ?? 0,
    range: spec.range ?? spec.cone ?? spec.line ?? 5,
    ...sizesOf(areaOf(spec)),
    leastFlammability: spec.leastFlammability ?? "",
    ammo: { kind: spec.fires ?? "", perAttack: spec.perAttack ?? 1, loaded: "" },
    uses: spec.uses ?? UNLIMITED,
  };
  const tint = parts.map((each) => each.element || each.type).find(isElement);
  return draft(name, { tint, ...spec }, { type, system }, spec.applies ? [onHit(spec.applies)] : []);
};
export const melee = armed("weapon", "melee");
export const ranged = armed("weapon", "ranged");
export const power = armed("weapon", "power");
export const thrown = armed("consumable", "ranged");
export const dose = (name: string, spec: Arms) => armed("consumable", "power")(name, [], spec);

export const manoeuvre = (name: string, spec: Arms) => power(name, [], { tint: "feature", ...spec, manoeuvre: true });

/** A manoeuvre that gives its user an effect until their next turn starts, and ends any other such effect. */
export const stance = (name: string, { gives, ...spec }: Arms & { gives: Grants & Pick<OnHitSpec, "condition"> }) =>
  manoeuvre(name, {
    ...spec,
    range: 0,
    onSelf: true,
    applies: { name, turns: null, untilTurnStart: true, group: "manoeuvre", ...gives },
  });

/** A consumable that only places something, within a few steps of its user. */
export const kit = (name: string, spec: Arms) => dose(name, { tint: "gear", range: 10, ...spec });

/** Tokens of an actor of the compendia, for an item's `places`. */
export const tokensOf = (pack: "objects" | "enemies", key: string, count = 1) => [
  { uuid: actorUuid(pack, key), count },
];

/** The `check` of an item that asks none, and gives its effect to its owner when a trigger fires it. */
export const HELPS = { name: "", difficulty: null, success: "half", helps: true } as const;

/** The `check` that a target makes against the item's user. Success takes away half of the damage, or all. */
export const resistedBy = (name: string, success: WeaponData["check"]["success"] = "none") => ({
  name,
  difficulty: null,
  success,
  helps: false,
});

export function rounds(
  name: string,
  kind: AmmunitionKind,
  spec: Priced & Partial<Omit<AmmunitionData, keyof Goods | "kind">>,
) {
  const { ap = 0, element = "", potency = 1 } = spec;
  const system = { ...goods({ quantity: 20, ...spec }), kind, ap, element, potency };
  return draft(name, { tint: element || undefined, ...spec }, { type: "ammunition", system });
}

type Trait = Described & Partial<Omit<FeatureData, "description" | "identifier">> & { effect?: Grants };

const ofKind = (kind: FeatureData["kind"]) => (name: string, spec: Trait) => {
  const system: FeatureData = {
    description: paragraph(spec.text),
    uses: spec.uses ?? UNLIMITED,
    defense: spec.defense ?? { ability: "", trained: false, against: "" },
    kind,
    identifier: "",
    level: spec.level ?? 1,
    archetype: spec.archetype ?? "",
    armorProficiencies: spec.armorProficiencies ?? [],
    grants: spec.grants ?? [],
    suggested: spec.suggested ?? {
      abilities: PLAIN_CREATURE.abilities,
      skills: [],
      origin: "",
      kit: [],
      talents: [],
      finds: [],
    },
  };
  return draft(name, spec, { type: "feature", system }, spec.effect ? [passive(spec.effect)] : []);
};
export const feature = ofKind("");
export const archetype = ofKind("archetype");
export const origin = ofKind("origin");
export const talent = ofKind("talent");
export const rank = ofKind("rank");

/** A talent that grants one of these powers. It shows the power's icon and text, so that the two never differ. */
export const teachingOne =
  <Key extends string>(powers: Record<Key, ItemDraft>, only = "") =>
  (name: string, key: Key, level: number) => {
    const { art, data, name: taught } = powers[key];
    const does = data.system.description.replace(/<\/?p>/g, "");
    const grants = [itemUuid("weapons", key)];
    return talent(name, { ...art, level, archetype: only, grants, text: `You learn ${taught}. ${does}` });
  };

export const gear = (name: string, spec: Priced & { powersSuit?: boolean }) =>
  draft(name, spec, { type: "gear", system: { ...goods(spec), powersSuit: spec.powersSuit ?? false } });
