import { kinetic, power, stance, talent, teachingOne, uses } from "../../item-builders.ts";
import { UNTIL } from "../manoeuvres.ts";

const POWERS = {
  loadSlugs: stance("Load Slugs", {
    glyph: "shotgun-rounds",
    gives: { fuse: true },
    text: `As a manoeuvre, trade many small dice for a few large ones. Your attacks with no area have Fuse: 4d4 is 2d8, and 2d6 is 1d12. ${UNTIL}`,
  }),
  adrenalineRush: power("Adrenaline Rush", [], {
    glyph: "heart-bottle",
    tint: "consumable",
    trigger: "halfHealth",
    healing: "2d6",
    uses: uses(1, "short"),
    text: "Once between rests, when you are left at half health or less, you heal 2d6 Hits.",
  }),
  armorSpikes: power("Armor Spikes", [kinetic("1d6", "piercing")], {
    glyph: "spiked-shoulder-armor",
    tint: "armor",
    trigger: "hitInMelee",
    ap: 1,
    uses: uses(1, "round"),
    text: "Once a round, whoever hits you in melee takes 1d6 piercing damage, with AP I.",
  }),
  pulledPin: power("Pulled Pin", [kinetic("3d6", "piercing")], {
    glyph: "dead-head",
    trigger: "down",
    blast: 10,
    uses: uses(1, "short"),
    text: "Once between rests, as you go down, everyone else within 10 ft takes 3d6 piercing damage. Warn your friends.",
  }),
};

const teaching = teachingOne(POWERS);

const TALENTS = {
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
  keenEye: talent("Keen Eye", {
    glyph: "eye-target",
    level: 6,
    effect: { keen: true },
    text: "You see the gap before it opens. Your attacks with no area have Keen: a natural 19 that hits is a Critical Success.",
  }),
  slugLoader: teaching("Slug Loader", "loadSlugs", 1),
  adrenaline: teaching("Adrenaline", "adrenalineRush", 1),
  spikedPlate: teaching("Spiked Plate", "armorSpikes", 1),
  lastLaugh: teaching("Last Laugh", "pulledPin", 1),
};

export const COMMON = { powers: POWERS, talents: TALENTS };
