import { direct, HELPS, power, stance, talent, teachingOne, uses } from "../../item-builders.ts";
import { UNTIL } from "../manoeuvres.ts";

const POWERS = {
  flicker: power("Flicker", [], {
    glyph: "two-shadows",
    tint: "force",
    trigger: "hitInMelee",
    check: HELPS,
    uses: uses(1, "short"),
    applies: { name: "Flickering", condition: "invisible", turns: 1 },
    text: "Once between rests, when you are hit in melee, you are Invisible for 1 turn.",
  }),
  blindSide: stance("Blind Side", {
    glyph: "backstab",
    uses: uses(2, "short"),
    gives: { extraDamage: "1d6", advantage: ["attacks"] },
    text: `Twice between rests, as a manoeuvre, give your attacks advantage and 1d6 more damage. ${UNTIL}`,
  }),
  vanish: stance("Vanish", {
    glyph: "shadow-follower",
    tint: "force",
    uses: uses(2, "short"),
    gives: { condition: "invisible" },
    text: `Twice between rests, as a manoeuvre, become Invisible. ${UNTIL}`,
  }),
  heartGrip: power("Heart Grip", [direct("3d6", "necrotic")], {
    glyph: "skeletal-hand",
    ability: "dex",
    uses: uses(2, "short"),
    text: "Twice between rests, reach through a neighbour's armor for 3d6 Direct necrotic damage.",
  }),
  halfHere: power("Half Here", [], {
    glyph: "ghost",
    tint: "force",
    trigger: "halfHealth",
    check: HELPS,
    applies: { name: "Half Here", condition: "invisible", turns: 3, resist: ["bludgeoning", "piercing", "slashing"] },
    text: "Once in a combat, at half health or less, you fade. For 3 turns you are Invisible, and resist bludgeoning, piercing and slashing.",
  }),
};

const teaching = teachingOne(POWERS, "wraith");

const TALENTS = {
  afterimage: teaching("Afterimage", "flicker", 2),
  ambusher: teaching("Ambusher", "blindSide", 3),
  shadowWalker: teaching("Shadow Walker", "vanish", 6),
  coldHand: teaching("Cold Hand", "heartGrip", 7),
  phaseAdept: talent("Phase Adept", {
    glyph: "pierced-body",
    effect: { ignoresArmor: true },
    level: 9,
    archetype: "wraith",
    text: "Your blows arrive on the far side of the plate. All your attacks have Ignores Armor.",
  }),
  livingGhost: teaching("Living Ghost", "halfHere", 10),
};

export const WRAITH = { powers: POWERS, talents: TALENTS };
