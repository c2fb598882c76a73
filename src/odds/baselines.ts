import { ARMOR_CLASSES, type ArmorClass, type Suit, suitOf } from "../rules/armor.ts";
import { derivedOf } from "../rules/creature.ts";
import type { Defense } from "../rules/defense.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { stacksOf } from "../rules/statuses.ts";

/** A suit on a plain wearer: proficient in it, with no Dexterity, Toughness or resistance. */
function defenseIn(suit: Suit, rules: HouseRules): Defense {
  const bonuses = { evasion: 0, grade: 0, speed: 0 };
  const { evasion, grade } = derivedOf(
    { dexterity: 0, speed: 0, suit, proficient: true, stacks: stacksOf(), bonuses },
    rules,
  );
  return {
    evasion: evasion.total,
    grade: grade.total,
    toughness: 0,
    flammability: "resistant",
    wards: [],
    resist: [],
    immune: [],
    vulnerable: [],
  };
}

/** The five classes of armor, which every player may know. */
export const baselines = (rules: HouseRules): { class: ArmorClass; defense: Defense }[] =>
  ARMOR_CLASSES.map((armor) => ({ class: armor, defense: defenseIn(suitOf({ class: armor }), rules) }));
