import { rounds } from "../item-builders.ts";

const PIERCING = { rarity: "rare", quantity: 6 } as const;
const ELEMENTAL = { rarity: "uncommon", quantity: 6 } as const;

/** A price is that of one round. */
export const AMMUNITION = {
  pistolRounds: rounds("Pistol Rounds", "pistol", {
    glyph: "bullets",
    price: 1,
    text: "Reloaded so often that they pass for small change.",
  }),
  pistolRoundsAp: rounds("AP Pistol Rounds", "pistol", {
    ...PIERCING,
    glyph: "silver-bullet",
    ap: 2,
    price: 3,
    text: "A steel core adds AP II.",
  }),
  pistolRoundsShock: rounds("Shock Pistol Rounds", "pistol", {
    ...ELEMENTAL,
    glyph: "bullets",
    element: "electric",
    price: 4,
    text: "Any hit leaves the target Distracted.",
  }),
  shells: rounds("Standard Shells", "shells", { glyph: "shotgun-rounds", price: 1, text: "Buckshot in waxed paper." }),
  shellsAp: rounds("AP Flechette Shells", "shells", {
    ...PIERCING,
    glyph: "nails",
    ap: 2,
    price: 3,
    text: "Tungsten darts add AP II: enough for a shotgun's fours to pass heavy armor.",
  }),
  shellsFire: rounds("Incendiary Shells", "shells", {
    ...ELEMENTAL,
    glyph: "shotgun-rounds",
    element: "fire",
    price: 4,
    text: "Armor still meets the shot, but any hit may set the target Burning.",
  }),
  rifleRounds: rounds("Rifle Rounds", "rifle", {
    glyph: "heavy-bullets",
    price: 2,
    text: "Long brass, worth walking back for.",
  }),
  rifleRoundsAp: rounds("AP Rifle Rounds", "rifle", {
    ...PIERCING,
    glyph: "supersonic-bullet",
    ap: 3,
    price: 5,
    text: "Black tips from a sealed armory. They add AP III.",
  }),
  rifleRoundsCold: rounds("Cryo Rifle Rounds", "rifle", {
    ...ELEMENTAL,
    glyph: "heavy-bullets",
    element: "cold",
    price: 6,
    text: "Any hit adds a stack of Chilled.",
  }),
  rifleRoundsNecrotic: rounds("Blight Rifle Rounds", "rifle", {
    ...ELEMENTAL,
    glyph: "heavy-bullets",
    element: "necrotic",
    price: 8,
    text: "The damage that they deal is marked N.",
  }),
  bolts: rounds("Crossbow Bolts", "bolt", {
    glyph: "quiver",
    price: 1,
    text: "Cut from fence rod and fletched with tape.",
  }),
  boltsAp: rounds("AP Bodkin Bolts", "bolt", {
    ...PIERCING,
    glyph: "heavy-arrow",
    ap: 2,
    price: 2,
    text: "A hardened point adds AP II.",
  }),
  boltsAcid: rounds("Acid Bolts", "bolt", {
    ...ELEMENTAL,
    glyph: "chemical-bolt",
    element: "acid",
    price: 5,
    text: "A glass head: any hit adds a stack of Corroding.",
  }),
  rockets: rounds("Rockets", "rocket", {
    glyph: "rocket",
    quantity: 2,
    price: 40,
    rarity: "uncommon",
    text: "Store them cool, and point them away from camp.",
  }),
  rocketsAp: rounds("AP Rockets", "rocket", {
    ...PIERCING,
    glyph: "incoming-rocket",
    ap: 3,
    quantity: 1,
    price: 60,
    text: "A shaped charge adds AP III.",
  }),
  piles: rounds("Driver Piles", "pile", {
    glyph: "artillery-shell",
    quantity: 4,
    price: 50,
    rarity: "rare",
    text: "A yard of steel and the charge to move it, for the Piledriver Cannon.",
  }),
  fuel: rounds("Flamer Fuel", "fuel", {
    glyph: "jerrycan",
    quantity: 6,
    price: 6,
    text: "Each measure is one burst from a flamethrower.",
  }),
  cells: rounds("Power Cells", "cell", {
    glyph: "batteries",
    quantity: 10,
    price: 4,
    text: "Still holding a charge, after all these years.",
  }),
};
