/** What a creature adds to its attacks and its checks. */
import { type Attack, attackRollOf } from "./attack.ts";
import type { Ability, Creature } from "./creature.ts";
import { d20Test, type D20Test, type Mode } from "./d20.ts";
import type { Flammability } from "./defense.ts";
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

export function attackOf(weapon: Weapon, wielder: Creature, choices: AttackChoices, rules: HouseRules): Attack {
  const { kind, ap, ignoresArmor, magic, addsAbility } = weapon;
  const parts = [...weapon.parts, ...(choices.extra ?? [])];
  const abilityModifier = wielder.abilities[weapon.ability];
  const proficiency = weapon.proficient ? wielder.proficiency : 0;
  const bonus = abilityModifier + proficiency + weapon.attackBonus + wielder.bonuses.attack + (choices.bonus ?? 0);
  const test = d20Test(bonus, choices.mode ? [choices.mode] : [], wielder.stacks, rules);
  return {
    ...damageOf({ kind, ap, ignoresArmor, magic, addsAbility, parts }, choices.ammunition, {
      ...wielder.bonuses,
      abilityModifier,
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
}

/** Heavy and superheavy armor give disadvantage on Stealth. */
export function checkOf(creature: Creature, { ability, trained, skill, mode }: Check, rules: HouseRules): D20Test {
  const bonus = creature.abilities[ability] + (trained ? creature.proficiency : 0) + creature.bonuses.checks;
  const modes = mode ? [mode] : [];
  if (skill === "stealth" && creature.suit.noisy) modes.push("disadvantage");
  return d20Test(bonus, modes, creature.stacks, rules);
}
