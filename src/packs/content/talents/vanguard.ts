import { HELPS, kinetic, power, stance, talent, teachingOne, uses } from "../../item-builders.ts";
import { UNTIL } from "../manoeuvres.ts";

const POWERS = {
  stareDown: power("Stare Down", [], {
    glyph: "ringing-bell",
    tint: "armor",
    trigger: "stopped",
    range: 60,
    uses: uses(1, "round"),
    applies: { name: "Unnerved", condition: "frightened", turns: 1 },
    text: "Once a round, when your armor stops every die of a hit from within 60 ft, the attacker is Frightened for 1 turn.",
  }),
  leanIn: power("Lean In", [], {
    glyph: "charging-bull",
    tint: "armor",
    trigger: "stopped",
    check: HELPS,
    applies: { name: "Leaning In", turns: 1, grow: true, attack: 2 },
    text: "When your armor stops every die of a hit, your attacks have Grow and +2 to hit for 1 turn.",
  }),
  holdTheLine: stance("Hold the Line", {
    glyph: "surrounded-shield",
    tint: "armor",
    gives: { guards: true, suitGrade: 1, poweredGrade: 1, toughness: 2 },
    text: `As one manoeuvre, Guard and Brace, with +2 Toughness besides. ${UNTIL}`,
  }),
  groundSlam: power("Ground Slam", [kinetic("4d10", "bludgeoning")], {
    glyph: "quake-stomp",
    ability: "str",
    ap: 2,
    cone: 15,
    uses: uses(2, "short"),
    applies: { name: "Floored", condition: "prone", on: "wound", turns: 1 },
    text: "Twice between rests, split the ground in a cone of 15 ft, for 4d10 bludgeoning damage with AP II. A Wound leaves the target Prone for 1 turn.",
  }),
  unstoppable: power("Unstoppable", [], {
    glyph: "rhinoceros-horn",
    tint: "armor",
    trigger: "halfHealth",
    check: HELPS,
    applies: { name: "Unstoppable", turns: 3, toughness: 4, grow: true, advantage: ["attacks"] },
    text: "Once in a combat, at half health or less, you have +4 Toughness for 3 turns, and your attacks have Grow and advantage.",
  }),
};

const teaching = teachingOne(POWERS, "vanguard");

const TALENTS = {
  ringingSteel: teaching("Ringing Steel", "stareDown", 2),
  unbreakable: talent("Unbreakable", {
    glyph: "stone-tower",
    level: 3,
    archetype: "vanguard",
    effect: { grade: 1 },
    text: "You take each blow on the thickest plate: +1 grade.",
  }),
  momentum: teaching("Momentum", "leanIn", 6),
  shieldWall: teaching("Shield Wall", "holdTheLine", 7),
  earthshaker: teaching("Earthshaker", "groundSlam", 9),
  juggernaut: teaching("Juggernaut", "unstoppable", 10),
};

export const VANGUARD = { powers: POWERS, talents: TALENTS };
