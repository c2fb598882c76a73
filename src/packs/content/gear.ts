import { direct, dose, gear, kinetic, thrown, uses } from "../item-builders.ts";

export const GRENADES = {
  fragGrenade: thrown("Frag Grenade", [kinetic("3d6", "piercing")], {
    glyph: "grenade",
    tint: "weapon",
    range: 40,
    blast: 10,
    price: 30,
    text: "It attacks everyone within 10 ft of where it lands. Shrapnel is Kinetic, so armor applies.",
  }),
  fireBomb: thrown("Fire Bomb", [kinetic("2d4", "fire")], {
    glyph: "molotov",
    range: 30,
    blast: 5,
    leastFlammability: "extremely",
    price: 12,
    text: "Armor meets the burst, but all who are splashed count as Extremely Flammable.",
  }),
  fuelFlask: thrown("Fuel Flask", [], {
    glyph: "brandy-bottle",
    tint: "fire",
    range: 30,
    blast: 5,
    price: 6,
    applies: { name: "Soaked in fuel", condition: "soaked", turns: null, untilRest: true },
    text: "It needs no attack roll. All who are splashed are Soaked, and the next spark lights them on 3+.",
  }),
  cryoGrenade: thrown("Cryo Grenade", [kinetic("2d6", "cold")], {
    glyph: "ice-bomb",
    range: 40,
    blast: 10,
    price: 45,
    rarity: "uncommon",
    text: "Everyone that it hits gains a stack of Chilled, Wound or not.",
  }),
  flashGrenade: thrown("Flash Grenade", [kinetic("1d4", "radiant")], {
    glyph: "flash-grenade",
    range: 40,
    blast: 10,
    price: 25,
    applies: { name: "Flash-Blind", condition: "blinded", turns: 1 },
    text: "Everyone that it hits is Blinded for 1 turn.",
  }),
  breachingCharge: thrown("Breaching Charge", [kinetic("3d10", "bludgeoning")], {
    glyph: "dynamite",
    tint: "weapon",
    ability: "int",
    ap: 3,
    range: 10,
    blast: 5,
    price: 140,
    rarity: "rare",
    text: "For vault doors and walking tanks. It is placed with Intelligence, from as far off as you can manage.",
  }),
  acidFlask: thrown("Acid Flask", [direct("1d4", "acid", { potency: 3 })], {
    glyph: "fizzing-flask",
    range: 20,
    price: 40,
    rarity: "uncommon",
    text: "Acid 3: a hit adds three stacks of Corroding.",
  }),
};

export const MEDICINE = {
  bandage: dose("Bandage", {
    glyph: "bandage-roll",
    healing: "1d4",
    price: 4,
    text: "Mostly clean. It heals 1d4 Hits.",
  }),
  stimShot: dose("Stim Shot", {
    glyph: "syringe",
    healing: "2d4 + 2",
    price: 25,
    text: "Straight through the sleeve. It heals 2d4 + 2 Hits.",
  }),
  medkit: dose("Medkit", {
    glyph: "first-aid-kit",
    healing: "2d6",
    uses: uses(3, "never"),
    price: 70,
    rarity: "uncommon",
    text: "Needle, gut and spirits for three patients. Each use heals 2d6 Hits.",
  }),
  regrowthTonic: dose("Regrowth Tonic", {
    glyph: "health-potion",
    healing: "4d6 + 4",
    price: 160,
    rarity: "rare",
    text: "It itches for days, and heals 4d6 + 4 Hits.",
  }),
  painblocker: dose("Painblocker", {
    glyph: "pill",
    price: 30,
    applies: { name: "Numb", turns: 3, toughness: 2 },
    text: "You will feel it tomorrow: +2 Toughness for 3 turns.",
  }),
  antitoxin: dose("Antitoxin", {
    glyph: "remedy",
    price: 15,
    applies: { name: "Antitoxin", turns: null, untilRest: true, resist: ["poison"] },
    text: "Bitter as a debt. It gives resistance to poison until it is removed or you rest.",
  }),
};

export const EQUIPMENT = {
  rope: gear("Rope", { glyph: "rope-coil", price: 3, text: "Fifty feet, with only the one splice." }),
  rations: gear("Rations", { glyph: "opened-food-can", price: 1, text: "A day's food. The label is long gone." }),
  canteen: gear("Canteen", { glyph: "water-flask", price: 2, text: "A day's water, if you stay in the shade." }),
  toolkit: gear("Toolkit", { glyph: "toolbox", price: 25, text: "Enough to keep an engine or a suit running." }),
  binoculars: gear("Binoculars", {
    glyph: "binoculars",
    price: 20,
    text: "See what they are wearing before you choose your rounds.",
  }),
  flashlight: gear("Flashlight", { glyph: "flashlight", price: 6, text: "A minute of cranking for ten of light." }),
  radio: gear("Hand Radio", {
    glyph: "walkie-talkie",
    price: 35,
    rarity: "uncommon",
    text: "Good for a mile, and anyone may be listening.",
  }),
  powerKit: gear("Power Kit", {
    glyph: "power-generator",
    tint: "electric",
    powersSuit: true,
    price: 100,
    rarity: "uncommon",
    text: "A frame, servos and a cell. It makes a heavy or superheavy suit powered, for good.",
  }),
  lockpicks: gear("Lockpicks", { glyph: "lockpicks", price: 15, text: "The quiet alternative to a breaching charge." }),
};
