import { itemUuid } from "../ids.ts";
import { feature, origin, talent, uses } from "../item-builders.ts";
import type { POWERS } from "./powers.ts";

const powers = (...keys: (keyof typeof POWERS)[]) => keys.map((key) => itemUuid("weapons", key));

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

export const TALENTS = {
  hardened: talent("Hardened", {
    glyph: "muscle-up",
    effect: { toughness: 1 },
    text: "You have had worse: +1 Toughness.",
  }),
  fleetFooted: talent("Fleet-Footed", {
    glyph: "sprint",
    effect: { speed: 5 },
    text: "First in and first out: +5 ft of speed.",
  }),
  deadeye: talent("Deadeye", {
    glyph: "dead-eye",
    effect: { attack: 1 },
    text: "You shoot between heartbeats: +1 to attack rolls.",
  }),
  slippery: talent("Slippery", {
    glyph: "acrobatic",
    effect: { evasion: 1 },
    text: "Never quite where they aimed: +1 Evasion.",
  }),
  oldHand: talent("Old Hand", {
    glyph: "compass",
    effect: { checks: 1 },
    text: "You have done a bit of everything: +1 to checks.",
  }),
  armorBreaker: talent("Armor Breaker", {
    glyph: "armor-punch",
    effect: { ap: 1 },
    text: "You know where every suit is thin: +1 AP on all your attacks.",
  }),
  phaseAdept: talent("Phase Adept", {
    glyph: "pierced-body",
    effect: { ignoresArmor: true },
    level: 9,
    archetype: "wraith",
    text: "Your blows arrive on the far side of the plate. All your attacks have Ignores Armor.",
  }),
  hardToKill: talent("Hard to Kill", {
    glyph: "heart-armor",
    effect: { health: 6 },
    text: "It takes more than that: +6 maximum health.",
  }),
  plateDrill: talent("Plate Drill", {
    glyph: "shoulder-armor",
    armorProficiencies: ["light", "medium", "heavy"],
    text: "You have marched in steel: proficiency in light, medium and heavy armor.",
  }),
  secondWind: talent("Second Wind", {
    glyph: "health-normal",
    level: 6,
    effect: { regeneration: 1 },
    text: "While you stand, you heal 1 Hit at the start of each of your turns.",
  }),
  pointBlank: talent("Point Blank", {
    glyph: "blunderbuss",
    level: 3,
    archetype: "outrider",
    effect: { extraDamage: "1d4 piercing" },
    text: "You wait until you cannot miss: all your attacks deal 1d4 more piercing damage.",
  }),
  unbreakable: talent("Unbreakable", {
    glyph: "stone-tower",
    level: 3,
    archetype: "vanguard",
    effect: { grade: 1 },
    text: "You take each blow on the thickest plate: +1 grade.",
  }),
  killerInstinct: talent("Killer Instinct", {
    glyph: "bullseye",
    level: 9,
    archetype: "sharpshooter",
    effect: { advantage: ["attacks"] },
    text: "You know where they will be: advantage on all your attack rolls.",
  }),
  stormCaller: talent("Storm Caller", {
    glyph: "lightning-trio",
    tint: "electric",
    level: 3,
    archetype: "mystic",
    grants: powers("stormBolt", "iceShard"),
    text: "The weather listens to you. You learn Storm Bolt and Ice Shard.",
  }),
  badMedicine: talent("Bad Medicine", {
    glyph: "doctor-face",
    tint: "poison",
    level: 3,
    archetype: "medic",
    grants: powers("miasma", "witheringTouch"),
    text: "Every cure is a matter of dose. You learn Miasma and Withering Touch.",
  }),
  firebrand: talent("Firebrand", {
    glyph: "pyromaniac",
    tint: "fire",
    level: 6,
    archetype: "sapper",
    effect: { extraDamage: "1d4 fire" },
    text: "Everything that you own smells of fuel: all your attacks deal 1d4 more Direct fire damage.",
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
