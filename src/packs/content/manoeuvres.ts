import { itemUuid } from "../ids.ts";
import { feature, manoeuvre, stance } from "../item-builders.ts";

export const UNTIL = "It lasts until your next turn starts.";

export const MANOEUVRES = {
  aim: stance("Aim", {
    glyph: "targeting",
    gives: { ap: 1, advantage: ["attacks", "attacked"] },
    text: `Stand still and take your time: +1 AP and advantage on your attack rolls, but attack rolls against you have advantage. ${UNTIL}`,
  }),
  brace: stance("Brace", {
    glyph: "shield-impact",
    tint: "armor",
    gives: { suitGrade: 1, poweredGrade: 1 },
    text: `Turn your thickest plate to the blow: +1 grade in a suit, or +2 if it is powered. ${UNTIL}`,
  }),
  guard: stance("Guard", {
    glyph: "shield-bash",
    tint: "armor",
    gives: { guards: true },
    text: `Put yourself in the line of fire. While you can act, you are cover for friends who touch you, with your suit's own grade. ${UNTIL}`,
  }),
  hide: stance("Hide", {
    glyph: "hidden",
    requires: "cover",
    check: { name: "stealth", difficulty: 12, success: "none", helps: true },
    gives: { disadvantage: ["attacked"] },
    text: `While you touch cover or a cloud, make a Stealth check of 12. On a success, attack rolls against you have disadvantage. ${UNTIL}`,
  }),
  shove: manoeuvre("Shove", {
    glyph: "push",
    ability: "str",
    requires: "noLarger",
    check: { name: "athletics", difficulty: null, success: "none", helps: false },
    applies: { name: "Shoved", condition: "prone", turns: null },
    text: "A neighbour who is no larger than you makes an Athletics check against your Strength, or is Prone.",
  }),
  standUp: manoeuvre("Stand Up", {
    glyph: "sprint",
    onSelf: true,
    ends: "prone",
    text: "Get back on your feet. You are no longer Prone.",
  }),
};

export const DRILL = {
  manoeuvres: feature("Manoeuvres", {
    glyph: "swordman",
    grants: Object.keys(MANOEUVRES).map((key) => itemUuid("weapons", key)),
    text: "In place of your move, before or after your action, you can make one manoeuvre: Aim, Brace, Guard, Hide, Shove or Stand Up.",
  }),
};
