import { HELPS, kinetic, power, stance, talent, teachingOne, tokensOf, uses } from "../../item-builders.ts";
import { UNTIL } from "../manoeuvres.ts";

const POWERS = {
  heavyLoad: stance("Heavy Load", {
    glyph: "double-shot",
    uses: uses(2, "short"),
    gives: { grow: true },
    text: `Twice between rests, as a manoeuvre, give your attacks Grow: their dice are one size larger, except in an area. ${UNTIL}`,
  }),
  kickUpDust: power("Kick Up Dust", [], {
    glyph: "dust-cloud",
    tint: "gear",
    trigger: "halfHealth",
    check: HELPS,
    places: tokensOf("objects", "smoke"),
    applies: { name: "Gone to Ground", turns: 2, speed: 10, evasion: 2 },
    text: "Once in a combat, at half health or less, you leave Smoke where you stand, and have +10 ft of speed and +2 Evasion for 2 turns.",
  }),
  sleeveGun: power("Sleeve Gun", [kinetic("2d8", "piercing")], {
    glyph: "pistol-gun",
    ability: "dex",
    trigger: "hitInMelee",
    range: 15,
    uses: uses(2, "short"),
    text: "Twice between rests, whoever hits you in melee takes 2d8 piercing damage.",
  }),
  leadStorm: power("Lead Storm", [kinetic("5d8", "piercing")], {
    glyph: "gunshot",
    ability: "dex",
    cone: 30,
    uses: uses(1, "short"),
    text: "Once between rests, empty everything that you carry into a cone of 30 ft, for 5d8 piercing damage.",
  }),
  highNoon: stance("High Noon", {
    glyph: "poker-hand",
    uses: uses(2, "short"),
    gives: { grow: true, ap: 2, advantage: ["attacks"] },
    text: `Twice between rests, as a manoeuvre, give your attacks +2 AP and advantage, and Grow if they have no area. ${UNTIL}`,
  }),
};

const teaching = teachingOne(POWERS, "outrider");

const TALENTS = {
  bothBarrels: teaching("Both Barrels", "heavyLoad", 2),
  pointBlank: talent("Point Blank", {
    glyph: "blunderbuss",
    level: 3,
    archetype: "outrider",
    effect: { extraDamage: "1d4 piercing" },
    text: "You wait until you cannot miss: all your attacks deal 1d4 more piercing damage.",
  }),
  dustTrail: teaching("Dust Trail", "kickUpDust", 6),
  holdout: teaching("Holdout", "sleeveGun", 7),
  roomSweeper: teaching("Room Sweeper", "leadStorm", 9),
  legendOfTheRoad: teaching("Legend of the Road", "highNoon", 10),
};

export const OUTRIDER = { powers: POWERS, talents: TALENTS };
