import { attackRollOf } from "../../src/rules/attack.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { damageOf } from "../../src/rules/weapon.ts";
import { BARE } from "../rules/support.ts";

export const attackWith = (weapon, { bonus = 5, mode = "normal", byCharacter = true, ammo = {} } = {}) => ({
  ...damageOf({ kind: "ranged", ...weapon }, ammo),
  roll: attackRollOf({ bonus, mode }, byCharacter, STANDARD_RULES),
  elemental: true,
  kindling: { least: null, override: null },
});

export const targetWith = ({ health = 20, cover = "none", ...defense } = {}) => ({
  health,
  cover,
  defense: { ...BARE, ...defense },
});
