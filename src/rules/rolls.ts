/** What a creature adds to its attacks and its checks. */
import type { AreaShape } from "./area.ts";
import { type Attack, attackRollOf, type ItemCheck, type Success } from "./attack.ts";
import { canAct, ownReasons } from "./conditions.ts";
import { type Ability, type Creature, isProficientIn, PLAIN_CREATURE } from "./creature.ts";
import { chosen, d20Test, type D20Test, type Mode, naturalOf, type Reason } from "./d20.ts";
import type { Flammability } from "./defense.ts";
import type { Reference } from "./dice.ts";
import type { HouseRules } from "./house-rules.ts";
import { merged } from "./tables.ts";
import { type AmmunitionSpec, damageOf, type PartSpec, type WeaponSpec } from "./weapon.ts";
import { type Trigger, usedArea } from "./triggers.ts";

export interface Weapon extends WeaponSpec, Partial<Record<AreaShape, number>> {
  ability: Ability;
  proficient: boolean;
  attackBonus: number;
  leastFlammability: Flammability | "";
  /** With a `name`, its target makes this check in place of an attack roll. */
  check?: { name: string; difficulty: number | null; success: Success };
  /** With a trigger it makes no attack roll. */
  trigger?: Trigger | "";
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

/** The check that an item asks, if any: against 8 + its user's modifier and proficiency, unless it names a difficulty. */
export function itemCheckOf({ check, ability, proficient }: Weapon, wielder: Creature): ItemCheck | undefined {
  if (!check?.name) return undefined;
  const usual = 8 + wielder.abilities[ability] + (proficient ? wielder.proficiency : 0);
  return { name: check.name, difficulty: check.difficulty ?? Math.max(0, usual), success: check.success };
}

export function attackOf(weapon: Weapon, wielder: Creature, choices: AttackChoices, rules: HouseRules): Attack {
  const { kind, ap, ignoresArmor, magic, addsAbility } = weapon;
  const parts = [...weapon.parts, ...(choices.extra ?? [])];
  const abilityModifier = wielder.abilities[weapon.ability];
  const proficiency = weapon.proficient ? wielder.proficiency : 0;
  const bonus = abilityModifier + proficiency + weapon.attackBonus + wielder.bonuses.attack + (choices.bonus ?? 0);
  const reasons = [...chosen(choices.mode), ...ownReasons(wielder, "attacks", rules)];
  const test = d20Test(bonus, reasons, wielder.stacks, rules);
  const check = itemCheckOf(weapon, wielder);
  // Fuse, Grow and Keen do not work on an area.
  const { fuse, grow, keen } = usedArea(weapon) ? PLAIN_CREATURE.bonuses : wielder.bonuses;
  const damage = damageOf({ kind, ap, ignoresArmor, magic, addsAbility, parts }, choices.ammunition, {
    ap: wielder.bonuses.ap,
    ignoresArmor: wielder.bonuses.ignoresArmor,
    fuse,
    grow,
    abilityModifier,
    referenced: referencedBy(wielder),
    extraDamage: wielder.extraDamage,
  });
  return merged(damage, {
    roll: check || weapon.trigger ? null : merged(attackRollOf(test, wielder.isCharacter, rules), keen ? { keen } : {}),
    ...(check && { check }),
    elemental: true,
    kindling: { least: weapon.leastFlammability || null, override: choices.flammability ?? null },
  });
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
  const fails = (ability === "str" || ability === "dex") && !canAct(creature, rules);
  return merged(d20Test(bonus, reasons, creature.stacks, rules), fails ? { fails } : {});
}

/** A check succeeds if it reaches its difficulty. */
export const passes = ({ mode, bonus, fails }: D20Test, d20s: readonly number[], difficulty: number) =>
  !fails && naturalOf(mode, d20s) + bonus >= difficulty;

/** An Active Defense must beat the attack's total. */
export const difficultyToBeat = (attack: number) => attack + 1;

export const defends = (total: number, attack: number) => total >= difficultyToBeat(attack);
