import { feature, uses } from "../item-builders.ts";

const STOPS = "If it beats the attack's total, the hit is defended. A critical cannot be.";

export const DEFENSES = {
  dodge: feature("Dodge", {
    glyph: "dodging",
    uses: uses(1, "round"),
    defense: { ability: "dex", trained: false, against: "" },
    text: `Once a round, when you are hit, throw yourself clear with a Dexterity check. ${STOPS}`,
  }),
  parry: feature("Parry", {
    glyph: "sword-clash",
    uses: uses(1, "round"),
    defense: { ability: "str", trained: true, against: "melee" },
    text: `Once a round, meet a melee attack with a trained Strength check. ${STOPS}`,
  }),
  foresight: feature("Foresight", {
    glyph: "third-eye",
    uses: uses(2, "short"),
    defense: { ability: "wis", trained: true, against: "" },
    text: `Twice between rests, you saw the hit coming: make a trained Wisdom check. ${STOPS}`,
  }),
};

export const TALENTS = {
  hardened: feature("Hardened", {
    glyph: "muscle-up",
    grants: { toughness: 1 },
    text: "You have had worse: +1 Toughness.",
  }),
  fleetFooted: feature("Fleet-Footed", {
    glyph: "sprint",
    grants: { speed: 5 },
    text: "First in and first out: +5 ft of speed.",
  }),
  deadeye: feature("Deadeye", {
    glyph: "dead-eye",
    grants: { attack: 1 },
    text: "You shoot between heartbeats: +1 to attack rolls.",
  }),
  slippery: feature("Slippery", {
    glyph: "acrobatic",
    grants: { evasion: 1 },
    text: "Never quite where they aimed: +1 Evasion.",
  }),
  oldHand: feature("Old Hand", {
    glyph: "compass",
    grants: { checks: 1 },
    text: "You have done a bit of everything: +1 to checks.",
  }),
  armorBreaker: feature("Armor Breaker", {
    glyph: "armor-punch",
    grants: { ap: 1 },
    text: "You know where every suit is thin: +1 AP on all your attacks.",
  }),
  phaseAdept: feature("Phase Adept", {
    glyph: "pierced-body",
    grants: { ignoresArmor: true },
    text: "A rare class, whose blows arrive on the far side of the plate. All your attacks have Ignores Armor.",
  }),
};

export const ORIGINS = {
  ashborn: feature("Ashborn", {
    glyph: "fire-silhouette",
    tint: "fire",
    grants: { resist: ["fire"] },
    text: "Raised beside the burning wells: resistance to fire. You can still catch alight.",
  }),
  stormtouched: feature("Stormtouched", {
    glyph: "lightning-tear",
    tint: "electric",
    grants: { wards: ["electric"] },
    text: "Lightning found you once, and remembers. Any armor that you wear has an electric ward.",
  }),
  ironhide: feature("Ironhide", {
    glyph: "metal-scales",
    tint: "armor",
    grants: { grade: 1, speed: -5 },
    text: "Your skin grew plates of its own: +1 grade, −5 ft of speed.",
  }),
  machineBody: feature("Machine Body", {
    glyph: "gears",
    tint: "gear",
    grants: { immune: ["poison", "psychic"], vulnerable: ["electric"] },
    text: "No blood and no dreams: immune to poison and psychic, vulnerable to electric.",
  }),
  deathless: feature("Deathless", {
    glyph: "raise-zombie",
    tint: "necrotic",
    grants: { immune: ["necrotic", "poison"], vulnerable: ["radiant"] },
    text: "Dead already: immune to necrotic and poison, vulnerable to radiant.",
  }),
};
