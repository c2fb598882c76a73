/** What a creature adds to its attacks and its checks. */
import { type Attack, attackRollOf } from "./attack.ts";
import { ownReasons } from "./conditions.ts";
import { type Ability, type Creature, isProficientIn } from "./creature.ts";
import { chosen, d20Test, type D20Test, type Mode, type Reason } from "./d20.ts";
import type { Flammability } from "./defense.ts";
import type { Reference } from "./dice.ts";
import type { HouseRules } from "./house-rules.ts";
import { type AmmunitionSpec, damageOf, type PartSpec, type WeaponSpec } from "./weapon.ts";

export interface Weapon extends WeaponSpec {
  ability: Ability;
  proficient: boolean;
  attackBonus: number;
  leastFlammability: Flammability | "";
}

/** What is decided for one attack. */
export interface AttackChoices {
  mode?: Mode;
  bonus?: number;
  /** In place of the target's own. */
  flammability?: Flammability | null;
  ammunition?: AmmunitionSpec;
  extra?: readonly PartSpec[];
}

export const referencedBy = (creature: Creature) => (name: Reference) =>
  name === "proficiency" || name === "level" ? creature[name] : creature.abilities[name.slice(-3) as Ability];

export function attackOf(weapon: Weapon, wielder: Creature, choices: AttackChoices, rules: HouseRules): Attack {
  const { kind, ap, ignoresArmor, magic, addsAbility } = weapon;
  const parts = [...weapon.parts, ...(choices.extra ?? [])];
  const abilityModifier = wielder.abilities[weapon.ability];
  const proficiency = weapon.proficient ? wielder.proficiency : 0;
  const bonus = abilityModifier + proficiency + weapon.attackBonus + wielder.bonuses.attack + (choices.bonus ?? 0);
  const reasons = [...chosen(choices.mode), ...ownReasons(wielder, "attacks", rules)];
  const test = d20Test(bonus, reasons, wielder.stacks, rules);
  return {
    ...damageOf({ kind, ap, ignoresArmor, magic, addsAbility, parts }, choices.ammunition, {
      ...wielder.bonuses,
      abilityModifier,
      referenced: referencedBy(wielder),
      extraDamage: wielder.extraDamage,
    }),
    roll: attackRollOf(test, wielder.isCharacter, rules),
    elemental: true,
    kindling: { least: weapon.leastFlammability || null, override: choices.flammability ?? null },
  };
}

export interface Check {
  ability: Ability;
  trained: boolean;
  /** The skill's id, if it is a skill's check. */
  skill?: string;
  mode?: Mode;
  bonus?: number;
}

function armorReasons(creature: Creature, { ability, skill }: Check, rules: HouseRules): Reason[] {
  const { suit } = creature;
  const reasons: Reason[] = [];
  if (skill === "stealth" && suit.noisy) reasons.push({ mode: "disadvantage", cause: "noisy" });
  if (ability === "dex" && rules.untrainedDisadvantage && !isProficientIn(suit.class, creature))
    reasons.push({ mode: "disadvantage", cause: "untrained" });
  if (ability === "str" && rules.poweredAdvantage && suit.powered)
    reasons.push({ mode: "advantage", cause: "powered" });
  return reasons;
}

/** An Active Defense is a check too. Initiative is not. */
export function checkOf(creature: Creature, check: Check, rules: HouseRules): D20Test {
  const { ability, trained, mode } = check;
  const bonus =
    creature.abilities[ability] + (trained ? creature.proficiency : 0) + creature.bonuses.checks + (check.bonus ?? 0);
  const reasons = [...chosen(mode), ...armorReasons(creature, check, rules), ...ownReasons(creature, "checks", rules)];
  return d20Test(bonus, reasons, creature.stacks, rules);
}

/** A check succeeds if it reaches its difficulty. */
export const passes = (total: number, difficulty: number) => total >= difficulty;

/** An Active Defense must beat the attack's total. */
export const defends = (total: number, attack: number) => total > attack;
