import { ARMOR_CLASSES, SLOTS } from "../rules/armor.ts";
import { SUCCESSES } from "../rules/attack.ts";
import { IMMUNITIES } from "../rules/conditions.ts";
import { ABILITIES } from "../rules/creature.ts";
import { ELEMENTS } from "../rules/damage-types.ts";
import { FLAMMABILITIES } from "../rules/defense.ts";
import { LIMITS } from "../rules/limits.ts";
import { RARITIES } from "../rules/trade.ts";
import { TRIGGERS } from "../rules/triggers.ts";
import { WEAPON_KINDS } from "../rules/weapon.ts";
import { ACTIONS, type ItemData, RECOVERIES, REQUIREMENTS } from "../schema/documents.ts";
import { areaColumns } from "./areas.ts";
import { type Cell, choice, orBlank, plainText, type Spelling, whole, yesNo } from "./cells.ts";
import { htmlOf, textOf } from "./description.ts";
import type { Gear, GearType } from "./gear.ts";
import { partColumns, readElement } from "./parts.ts";
import { price } from "./prices.ts";
import type { Columns } from "./row.ts";
import * as cells from "./cells.ts";

/** Makes the columns of the fields of one object within the gear. */
const within =
  <Subject, Owner>(ownerOf: (subject: Subject) => Owner) =>
  <Key extends keyof Owner>(title: string, key: Key, spelling: Spelling<Owner[Key]>): Columns<Subject> => ({
    titles: [title],
    read(row, subject, blank) {
      const owner = ownerOf(subject);
      owner[key] = row.read(title, spelling, owner[key], ownerOf(blank)[key]);
    },
    write: (subject) => [spelling.write(ownerOf(subject)[key])],
  });

const systemOf = <Type extends GearType>() => within((gear: Gear<Type>): ItemData[Type] => gear.system);
const item = within((gear: Gear) => gear);
const goods = systemOf<GearType>();
const weapon = systemOf<"weapon">();
const ammo = within((gear: Gear<"weapon">) => gear.system.ammo);
const check = within((gear: Gear<"weapon">) => gear.system.check);
const uses = within((gear: Gear<"weapon">) => gear.system.uses);
const armor = systemOf<"armor">();
const slots = within((gear: Gear<"armor">) => gear.system.slots);
const ammunition = systemOf<"ammunition">();
const mod = systemOf<"mod">();

// Each range is the data model's, since Foundry would clamp a number past it without a word.
const ap = cells.armorPiercing(LIMITS.rating);
const ability = choice(ABILITIES, {
  strength: "str",
  dexterity: "dex",
  constitution: "con",
  intelligence: "int",
  wisdom: "wis",
  charisma: "cha",
});
const armorClass = choice(ARMOR_CLASSES, {
  ...Object.fromEntries(ARMOR_CLASSES.map((name) => [`${name}armor`, name])),
  none: "unarmored",
});
const flammability = choice(FLAMMABILITIES, { veryflammable: "very", extremelyflammable: "extremely" });

/** A description with formatting has a column of its own, so that nothing typed is ever taken for markup. */
const description: Columns<Gear> = {
  titles: ["Description", "Description HTML"],
  read(row, { system }) {
    const text = row.read("Description", plainText, "", "");
    const html = row.read("Description HTML", plainText, "", "");
    const itsColumn = textOf(system.description) === null ? "Description HTML" : "Description";
    if (text && html) row.refuse("Description", "twoDescriptions");
    else if (text || html || row.has(itsColumn)) system.description = html || htmlOf(text);
  },
  write({ system }) {
    const text = textOf(system.description);
    return text === null ? ["", system.description] : [text, ""];
  },
};

const carried: Columns<Gear<"ammunition">> = {
  titles: ["Element", "Potency"],
  read: (row, { system }) => Object.assign(system, readElement(row, "Element", "Potency", system)),
  write: ({ system }) => [system.element, system.potency === 1 ? "" : system.potency],
};

/** Ammunition's kind may also stand under Ammo, where the weapons of the same sheet name theirs. */
const ammunitionKind: Columns<Gear<"ammunition">> = {
  titles: ["Kind"],
  read(row, { system }) {
    const title = row.text("Kind") || !row.has("Ammo") ? "Kind" : "Ammo";
    system.kind = row.read(title, cells.label, system.kind, "");
  },
  write: ({ system }) => [cells.label.write(system.kind)],
};

const SHARED: Columns<Gear>[] = [
  goods("Quantity", "quantity", whole(0, LIMITS.count)),
  goods("Price", "price", price),
  goods("Rarity", "rarity", choice(RARITIES)),
  description,
  item("Image", "img", cells.image),
  item("Effects JSON", "effects", cells.effects),
];

const OWN: { [Type in GearType]: Columns<Gear<Type>>[] } = {
  weapon: [
    weapon("Kind", "kind", choice(WEAPON_KINDS)),
    partColumns,
    weapon("AP", "ap", ap),
    weapon("Ignores Armor", "ignoresArmor", yesNo),
    weapon("Magic", "magic", whole(0, LIMITS.magic)),
    weapon("Range", "range", cells.feet(LIMITS.count)),
    areaColumns,
    ammo("Ammo", "kind", cells.label),
    ammo("Ammo per Attack", "perAttack", whole(1, LIMITS.flat)),
    ammo("Ammo Loaded", "loaded", plainText),
    weapon("Action", "action", choice(ACTIONS)),
    weapon("Ability", "ability", ability),
    weapon("Proficient", "proficient", yesNo),
    weapon("Adds Ability", "addsAbility", orBlank(yesNo, null)),
    weapon("Attack Bonus", "attackBonus", whole(-LIMITS.flat, LIMITS.flat)),
    weapon("Healing", "healing", cells.formulaText),
    weapon("Least Flammability", "leastFlammability", orBlank(flammability, "")),
    check("Target Check", "name", plainText),
    check("Check Difficulty", "difficulty", orBlank(whole(0, LIMITS.flat), null)),
    check("Check Success", "success", choice(SUCCESSES)),
    check("Check Helps", "helps", yesNo),
    uses("Uses", "max", orBlank(whole(1, LIMITS.flat), null)),
    uses("Uses Spent", "spent", whole(0, LIMITS.flat)),
    uses("Recovery", "recovery", choice(RECOVERIES, { shortrest: "short", longrest: "long" })),
    uses("Recovery Rounds", "every", whole(1, LIMITS.flat)),
    weapon("Triggered When", "trigger", orBlank(choice(TRIGGERS), "")),
    weapon("Places JSON", "places", cells.places),
    weapon("Manoeuvre", "manoeuvre", yesNo),
    weapon("On Its User", "onSelf", yesNo),
    weapon("Ends Condition", "ends", orBlank(choice(IMMUNITIES), "")),
    weapon("Use Requires", "requires", orBlank(choice(REQUIREMENTS), "")),
  ],
  armor: [
    armor("Class", "class", armorClass),
    armor("Grade", "grade", orBlank(whole(0, LIMITS.rating), null)),
    armor("Evasion", "evasion", orBlank(whole(-LIMITS.rating, LIMITS.rating), null)),
    slots("Elemental Slots", "elemental", orBlank(whole(0, LIMITS.slots), null)),
    slots("Utility Slots", "utility", orBlank(whole(0, LIMITS.slots), null)),
    armor("Powered", "powered", yesNo),
    armor("Mods JSON", "mods", cells.mods),
  ],
  ammunition: [ammunitionKind, ammunition("AP", "ap", ap), carried],
  mod: [
    mod("Slot", "slot", choice(SLOTS)),
    mod("Element", "element", orBlank(choice(ELEMENTS), "")),
    mod("Powers JSON", "grants", cells.powers),
  ],
};

/** Every column's proper title, in the order of an export. */
export const TITLES = [
  ...new Set(["Name", "Item", ...[...Object.values(OWN).flat(), ...SHARED].flatMap(({ titles }) => titles)]),
];

export const columnsOf = <Type extends GearType>(type: Type): Columns<Gear<Type>>[] => [...OWN[type], ...SHARED];

/** The gear as a row, by title. */
export function cellsOf(gear: Gear): Map<string, Cell> {
  const written = columnsOf(gear.type).flatMap((columns) =>
    columns.write(gear).map((cell, index) => [columns.titles[index]!, cell] as const),
  );
  return new Map([["Name", gear.name], ["Item", gear.type], ...written]);
}
