import { suit } from "../item-builders.ts";

export const SUITS = {
  lightArmor: suit("Light Armor", "light", {
    glyph: "leather-vest",
    price: 40,
    text: "Boiled leather and road padding. It turns a graze and never slows you down.",
  }),
  mediumArmor: suit("Medium Armor", "medium", {
    glyph: "kevlar-vest",
    price: 120,
    text: "A plate carrier hung with straps. No other class has as much room for utility mods.",
  }),
  heavyArmor: suit("Heavy Armor", "heavy", {
    glyph: "breastplate",
    price: 400,
    rarity: "uncommon",
    text: "Steel from neck to knee. Buckshot rattles off it, and the clatter gives disadvantage on Stealth.",
  }),
  superheavyArmor: suit("Superheavy Armor", "superheavy", {
    glyph: "layered-armor",
    price: 1200,
    rarity: "rare",
    text: "A bunker with legs. It gives disadvantage on Stealth, and costs an untrained wearer 2 Evasion and 5 ft of speed.",
  }),
  poweredHeavyArmor: suit("Powered Heavy Armor", "heavy", {
    glyph: "chest-armor",
    tint: "electric",
    powered: true,
    price: 500,
    rarity: "uncommon",
    text: "Heavy plate on a humming frame. It protects as any heavy suit does, and gives advantage on Strength checks.",
  }),
  poweredSuperheavyArmor: suit("Powered Superheavy Armor", "superheavy", {
    glyph: "mecha-head",
    tint: "electric",
    powered: true,
    price: 1300,
    rarity: "rare",
    text: "Servos carry the weight, so an untrained wearer keeps their speed, though they still lose 2 Evasion.",
  }),
  scoutWeave: suit("Scout Weave", "light", {
    glyph: "ninja-armor",
    grade: 1,
    evasion: 5,
    price: 90,
    rarity: "uncommon",
    text: "Light armor pared to the lining: one grade less, one Evasion more.",
  }),
  scrapPlate: suit("Scrap Plate", "heavy", {
    glyph: "spiked-armor",
    grade: 4,
    evasion: 1,
    slots: { elemental: 1, utility: 1 },
    price: 150,
    text: "Road signs and stove doors, wired together. As loud as real plate, and worse in every other way.",
  }),
};

const NO_SLOTS = { elemental: 0, utility: 0 };

export const HIDES = {
  thickHide: suit("Thick Hide", "light", {
    glyph: "dorsal-scales",
    slots: NO_SLOTS,
    text: "Scar tissue over gristle. It counts as light armor and takes no mods.",
  }),
  carapace: suit("Carapace", "heavy", {
    glyph: "armoured-shell",
    grade: 4,
    slots: NO_SLOTS,
    text: "Overlapping plates of chitin, a grade short of steel. It takes no mods.",
  }),
  machineHull: suit("Machine Hull", "medium", {
    glyph: "metal-plate",
    text: "Riveted panels that count as medium armor, with the sockets to match.",
  }),
};
