import { ARMOR_CLASSES, type ArmorClass, suitOf } from "../rules/armor.ts";
import { defenseOf, PLAIN_CREATURE } from "../rules/creature.ts";
import type { Defense } from "../rules/defense.ts";
import type { HouseRules } from "../rules/house-rules.ts";

/** The five classes of armor, which every player may know, each on a creature with no Dexterity or Toughness. */
export const baselines = (rules: HouseRules): { class: ArmorClass; defense: Defense }[] =>
  ARMOR_CLASSES.map((armor) => ({
    class: armor,
    defense: defenseOf({ ...PLAIN_CREATURE, suit: suitOf({ class: armor }) }, rules),
  }));
