import { kinetic, manoeuvre, power, stance, talent, teachingOne, tokensOf, uses } from "../../item-builders.ts";
import { UNTIL } from "../manoeuvres.ts";

const POWERS = {
  rollOutBarrel: manoeuvre("Roll Out a Barrel", {
    glyph: "barrel",
    tint: "fire",
    range: 20,
    uses: uses(2, "short"),
    places: tokensOf("objects", "fuelBarrel"),
    text: "Twice between rests, as a manoeuvre, put a Fuel Barrel within 20 ft. At 0 health it bursts.",
  }),
  rigSentry: power("Rig a Sentry", [], {
    glyph: "sentry-gun",
    tint: "gear",
    range: 10,
    uses: uses(1, "short"),
    places: tokensOf("objects", "tripodTurret"),
    text: "Once between rests, set up a Tripod Turret within 10 ft. You control it, and it first fires in the next round.",
  }),
  shapedCharge: power("Shaped Charge", [kinetic("3d10", "bludgeoning")], {
    glyph: "time-bomb",
    ability: "dex",
    ap: 3,
    range: 30,
    blast: 5,
    uses: uses(1, "short"),
    text: "Once between rests, throw a charge of your own making: 3d10 bludgeoning damage with AP III, in a blast of 5 ft.",
  }),
  etchingLoad: stance("Etching Load", {
    glyph: "melting-metal",
    tint: "acid",
    uses: uses(3, "short"),
    gives: { extraDamage: "1d6 acid" },
    text: `Three times between rests, as a manoeuvre, give your attacks 1d6 more Direct acid damage. Each hit adds a stack of Corroding. ${UNTIL}`,
  }),
  theBigOne: power("The Big One", [kinetic("4d10", "bludgeoning")], {
    glyph: "demolish",
    ability: "dex",
    ap: 2,
    range: 60,
    blast: 10,
    uses: uses(1, "long"),
    text: "Once a day, use what you have been saving: 4d10 bludgeoning damage with AP II, in a blast of 10 ft.",
  }),
};

const teaching = teachingOne(POWERS, "sapper");

const TALENTS = {
  powderKeg: teaching("Powder Keg", "rollOutBarrel", 2),
  sentryKit: teaching("Sentry Kit", "rigSentry", 3),
  firebrand: talent("Firebrand", {
    glyph: "pyromaniac",
    tint: "fire",
    level: 6,
    archetype: "sapper",
    effect: { extraDamage: "1d4 fire" },
    text: "Everything that you own smells of fuel: all your attacks deal 1d4 more Direct fire damage.",
  }),
  safecracker: teaching("Safecracker", "shapedCharge", 7),
  chemist: teaching("Chemist", "etchingLoad", 9),
  demolitionist: teaching("Demolitionist", "theBigOne", 10),
};

export const SAPPER = { powers: POWERS, talents: TALENTS };
