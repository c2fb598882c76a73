import { rank } from "../item-builders.ts";

export const RANKS = {
  veteran: rank("Veteran", {
    glyph: "rank-1",
    level: 4,
    effect: { healthPercent: 50, attack: 1, ap: 1, extraDamage: "1d8" },
    text: "For a party of level 4: half as much health again, +1 to attack rolls, +1 AP, and 1d8 more in each attack.",
  }),
  elite: rank("Elite", {
    glyph: "rank-2",
    level: 7,
    effect: { healthPercent: 150, attack: 2, ap: 2, extraDamage: "2d8" },
    text: "For a party of level 7: two and a half times the health, +2 to attack rolls, +2 AP, and 2d8 more in each attack.",
  }),
  champion: rank("Champion", {
    glyph: "rank-3",
    level: 10,
    effect: { healthPercent: 200, attack: 3, ap: 3, extraDamage: "3d8" },
    text: "For a party of level 10: three times the health, +3 to attack rolls, +3 AP, and 3d8 more in each attack.",
  }),
};
