import { attackRollOf } from "../../src/rules/attack.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { damageOf } from "../../src/rules/weapon.ts";

export const attackWith = (weapon, { bonus = 5, mode = "normal", byCharacter = true, ammo = {} } = {}) => ({
  ...damageOf({ kind: "ranged", ...weapon }, ammo),
  roll: attackRollOf({ bonus, mode }, byCharacter, STANDARD_RULES),
  elemental: true,
  kindling: { least: null, override: null },
});

export const targetWith = ({ health = 20, cover = "none", ...defense } = {}) => ({
  health,
  cover,
  defense: {
    evasion: 10,
    grade: 0,
    toughness: 0,
    flammability: "resistant",
    wards: [],
    resist: [],
    immune: [],
    vulnerable: [],
    ...defense,
  },
});
