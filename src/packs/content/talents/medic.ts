import { direct, manoeuvre, power, resistedBy, talent, teachingOne, tokensOf, uses } from "../../item-builders.ts";
import { powers } from "../powers.ts";

const POWERS = {
  quickJab: manoeuvre("Quick Jab", {
    glyph: "hypodermic-test",
    tint: "consumable",
    uses: uses(2, "short"),
    applies: { name: "Stimmed", turns: 2, toughness: 2 },
    text: "Twice between rests, as a manoeuvre, give yourself or a neighbour +2 Toughness for 2 turns.",
  }),
  pitchAidStation: power("Pitch Aid Station", [], {
    glyph: "medical-drip",
    tint: "consumable",
    range: 10,
    uses: uses(1, "short"),
    places: tokensOf("objects", "aidStation"),
    text: "Once between rests, set up an Aid Station within 10 ft. As each round ends, it heals everyone beside it for 1d4 Hits.",
  }),
  quickStitch: manoeuvre("Quick Stitch", {
    glyph: "stitched-wound",
    tint: "consumable",
    healing: "1d6 + @level",
    uses: uses(2, "short"),
    text: "Twice between rests, as a manoeuvre, heal yourself or a neighbour for 1d6 Hits, plus your level.",
  }),
  nerveDart: power("Nerve Dart", [direct("4d8 + @level", "poison")], {
    glyph: "dart",
    ability: "dex",
    range: 40,
    uses: uses(1, "short"),
    check: resistedBy("con", "half"),
    applies: { name: "Locked Up", condition: "paralyzed", turns: 1 },
    text: "Once between rests, a target within 40 ft takes 4d8 Direct poison damage, plus your level, and is Paralyzed for 1 turn. A Constitution check halves the damage, and leaves it free.",
  }),
  notToday: power("Not Today", [], {
    glyph: "defibrilate",
    tint: "consumable",
    healing: "6d8 + @level",
    uses: uses(2, "long"),
    text: "Twice a day, refuse to lose a patient. A neighbour heals 6d8 Hits, plus your level.",
  }),
};

const teaching = teachingOne(POWERS, "medic");

const TALENTS = {
  combatStims: teaching("Combat Stims", "quickJab", 2),
  badMedicine: talent("Bad Medicine", {
    glyph: "doctor-face",
    tint: "poison",
    level: 3,
    archetype: "medic",
    grants: powers("miasma", "witheringTouch"),
    text: "Every cure is a matter of dose. You learn Miasma and Withering Touch.",
  }),
  fieldHospital: teaching("Field Hospital", "pitchAidStation", 6),
  steadyHands: teaching("Steady Hands", "quickStitch", 7),
  anaesthetist: teaching("Anaesthetist", "nerveDart", 9),
  miracleWorker: teaching("Miracle Worker", "notToday", 10),
};

export const MEDIC = { powers: POWERS, talents: TALENTS };
