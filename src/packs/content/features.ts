import { feature, origin, talent, uses } from "../item-builders.ts";
import { powers } from "./powers.ts";

const STOPS = "If it beats the attack's total, the hit is defended. A critical cannot be.";

export const DEFENSES = {
  dodge: talent("Dodge", {
    glyph: "dodging",
    uses: uses(1, "round"),
    defense: { ability: "dex", trained: false, against: "" },
    text: `Once a round, when you are hit, throw yourself clear with a Dexterity check. ${STOPS}`,
  }),
  parry: talent("Parry", {
    glyph: "sword-clash",
    uses: uses(1, "round"),
    defense: { ability: "str", trained: true, against: "melee" },
    text: `Once a round, meet a melee attack with a trained Strength check. ${STOPS}`,
  }),
  foresight: talent("Foresight", {
    glyph: "third-eye",
    uses: uses(2, "short"),
    defense: { ability: "wis", trained: true, against: "" },
    text: `Twice between rests, you saw the hit coming: make a trained Wisdom check. ${STOPS}`,
  }),
};

/** These come only with an archetype. */
export const GIFTS = {
  openMind: feature("Open Mind", {
    glyph: "brain",
    tint: "psychic",
    grants: powers("mindSpike", "unseenFist", "wakingNightmare", "fireball", "mendingHands", "stoneSkin"),
    text: "Something out there answers you. You know Mind Spike, Unseen Fist, Waking Nightmare, Fireball, Mending Hands and Stone Skin.",
  }),
  fieldSurgeon: feature("Field Surgeon", {
    glyph: "medical-pack",
    tint: "consumable",
    grants: powers("triage"),
    text: "You have closed worse with less. You know Triage.",
  }),
};

export const ORIGINS = {
  ashborn: origin("Ashborn", {
    glyph: "fire-silhouette",
    tint: "fire",
    effect: { resist: ["fire"] },
    text: "Raised beside the burning wells: resistance to fire. You can still catch alight.",
  }),
  stormtouched: origin("Stormtouched", {
    glyph: "lightning-tear",
    tint: "electric",
    effect: { wards: ["electric"] },
    text: "Lightning found you once, and remembers. Any armor that you wear has an electric ward.",
  }),
  ironhide: origin("Ironhide", {
    glyph: "metal-scales",
    tint: "armor",
    effect: { grade: 1, speed: -5 },
    text: "Your skin grew plates of its own: +1 grade, −5 ft of speed.",
  }),
  wastelander: origin("Wastelander", {
    glyph: "desert",
    tint: "poison",
    effect: { resist: ["poison"] },
    text: "You grew up on bad water: resistance to poison.",
  }),
  sunmarked: origin("Sunmarked", {
    glyph: "sunrise",
    tint: "radiant",
    effect: { resist: ["radiant", "necrotic"] },
    text: "You stared into the white noon, and it blinked: resistance to radiant and necrotic.",
  }),
  frostborn: origin("Frostborn", {
    glyph: "snowflake-1",
    tint: "cold",
    effect: { resist: ["cold"] },
    text: "You come from where the nights kill: resistance to cold. You can still be Chilled.",
  }),
  machineBody: origin("Machine Body", {
    glyph: "gears",
    tint: "gear",
    effect: { immune: ["poison", "psychic"], vulnerable: ["electric"] },
    text: "No blood and no dreams: immune to poison and psychic, vulnerable to electric.",
  }),
};

export const TRAITS = {
  quickHands: feature("Quick Hands", {
    glyph: "stopwatch",
    effect: { attacks: 1 },
    text: "It makes one more attack with each action. A character gains that at level 5 instead.",
  }),
  regrowth: feature("Regrowth", {
    glyph: "regeneration",
    tint: "poison",
    effect: { regeneration: 2 },
    text: "While it stands, it heals 2 Hits at the start of each of its turns.",
  }),
  furnaceHeart: feature("Furnace Heart", {
    glyph: "fire-ring",
    tint: "fire",
    effect: { extraDamage: "1d4 fire" },
    text: "Its heat goes with every blow: all its attacks deal 1d4 more Direct fire damage.",
  }),
  deathless: feature("Deathless", {
    glyph: "raise-zombie",
    tint: "necrotic",
    effect: { immune: ["necrotic", "poison"], vulnerable: ["radiant"] },
    text: "Dead already: immune to necrotic and poison, vulnerable to radiant.",
  }),
};
