import type { Goods, ItemData } from "../schema/documents.ts";

export const GEAR_TYPES = ["weapon", "armor", "ammunition", "mod"] as const;
export type GearType = (typeof GEAR_TYPES)[number];

/** An item as a spreadsheet holds it. */
export interface Gear<Type extends GearType = GearType> {
  type: Type;
  name: string;
  /** Blank takes the usual picture of its type. */
  img: string;
  system: ItemData[Type];
  /** The data of its Active Effects. */
  effects: object[];
}

const goods = (): Goods => ({ description: "", quantity: 1, price: 0, rarity: "common" });

/** What a blank cell stands for. */
const BLANK: { [Type in GearType]: () => ItemData[Type] } = {
  weapon: () => ({
    ...goods(),
    kind: "ranged",
    action: "attack",
    ability: "dex",
    proficient: true,
    addsAbility: null,
    attackBonus: 0,
    parts: [],
    healing: "",
    ap: 0,
    ignoresArmor: false,
    magic: 0,
    range: 0,
    blast: 0,
    cone: 0,
    line: 0,
    leastFlammability: "",
    ammo: { kind: "", perAttack: 1, loaded: "" },
    check: { name: "", difficulty: null, success: "half", helps: false },
    trigger: "",
    places: [],
    manoeuvre: false,
    onSelf: false,
    ends: "",
    requires: "",
    uses: { spent: 0, max: null, recovery: "never", every: 1 },
  }),
  armor: () => ({
    ...goods(),
    class: "light",
    grade: null,
    evasion: null,
    slots: { elemental: null, utility: null },
    powered: false,
    mods: {},
  }),
  ammunition: () => ({ ...goods(), kind: "", ap: 0, element: "", potency: 1 }),
  mod: () => ({ ...goods(), slot: "utility", element: "", grants: [] }),
};

export const blankGear = <Type extends GearType>(type: Type, name: string): Gear<Type> => ({
  type,
  name,
  img: "",
  system: BLANK[type](),
  effects: [],
});

export const isOfType = <Type extends GearType>(gear: Gear, type: Type): gear is Gear<Type> => gear.type === type;

/** Names match whatever their letter case and spacing. */
const nameKey = (name: string) => name.normalize().toLowerCase().replace(/\s+/g, " ").trim();

/** Gear of one type is told apart by name alone. */
export const gearKey = (type: GearType, name: string) => `${type} ${nameKey(name)}`;
