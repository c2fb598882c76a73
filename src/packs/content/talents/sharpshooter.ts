import { kinetic, manoeuvre, power, stance, talent, teachingOne, uses } from "../../item-builders.ts";
import { UNTIL } from "../manoeuvres.ts";

const POWERS = {
  callTheGap: manoeuvre("Call the Gap", {
    glyph: "spyglass",
    range: 120,
    applies: { name: "Spotted", turns: 1, grade: -1 },
    text: "As a manoeuvre, tell everyone where a suit is thin. A target within 120 ft has −1 grade for 1 turn.",
  }),
  calledShot: stance("Called Shot", {
    glyph: "headshot",
    uses: uses(2, "short"),
    gives: { ap: 2, keen: true, advantage: ["attacks"] },
    text: `Twice between rests, as a manoeuvre, give your attacks +2 AP, Keen and advantage. ${UNTIL}`,
  }),
  throughAndThrough: power("Through and Through", [kinetic("3d12", "piercing")], {
    glyph: "pierced-heart",
    ability: "dex",
    ap: 2,
    line: 120,
    uses: uses(1, "short"),
    text: "Once between rests, wait until they line up. One bullet attacks all in a line of 120 ft, for 3d12 piercing damage with AP II.",
  }),
  lieInWait: stance("Lie in Wait", {
    glyph: "grass",
    gives: { ap: 1, advantage: ["attacks"] },
    text: `As a manoeuvre, Aim without showing yourself: +1 AP and advantage on your attack rolls, and none on those against you. ${UNTIL}`,
  }),
  heldBreath: stance("Held Breath", {
    glyph: "on-target",
    uses: uses(1, "short"),
    gives: { extraDamage: "1d12", keen: true, advantage: ["attacks"] },
    text: `Once between rests, as a manoeuvre, give your attacks 1d12 more damage, Keen and advantage. ${UNTIL}`,
  }),
};

const teaching = teachingOne(POWERS, "sharpshooter");

const TALENTS = {
  spotter: teaching("Spotter", "callTheGap", 2),
  marksman: teaching("Marksman", "calledShot", 3),
  overpenetration: teaching("Overpenetration", "throughAndThrough", 6),
  ghillie: teaching("Ghillie", "lieInWait", 7),
  killerInstinct: talent("Killer Instinct", {
    glyph: "bullseye",
    level: 9,
    archetype: "sharpshooter",
    effect: { advantage: ["attacks"] },
    text: "You know where they will be: advantage on all your attack rolls.",
  }),
  thePerfectShot: teaching("The Perfect Shot", "heldBreath", 10),
};

export const SHARPSHOOTER = { powers: POWERS, talents: TALENTS };
