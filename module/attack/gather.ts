/** Weapon, wielder, ammunition and the dialog's choices, as plain data. */
import * as v from "valibot";
import type { Gift } from "../../src/card/request.ts";
import { hash } from "../../src/hash.ts";
import { type Attack, attackRollOf } from "../../src/rules/attack.ts";
import { d20Test, type Mode, MODES } from "../../src/rules/d20.ts";
import type { Cover, Flammability } from "../../src/rules/defense.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { stacksOf } from "../../src/rules/statuses.ts";
import { damageOf, type PartSpec } from "../../src/rules/weapon.ts";
import { changesOf } from "../compat.ts";
import { checkParts } from "../data/weapon.ts";
import type { Usable } from "../documents/item.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { houseRules } from "../utils/settings.ts";
import type { Aimed } from "./targets.ts";

export interface AttackOptions {
  /** The user's current targets, if left out. */
  targets?: readonly Aimed[];
  mode?: Mode;
  bonus?: number;
  /** For all targets, or for each by its token's UUID. */
  cover?: Cover | Record<string, Cover>;
  flammability?: Flammability | null;
  /** The id of the ammunition to fire in place of what is loaded. */
  ammunition?: string;
  extra?: readonly PartSpec[];
}

export function ammunitionFor(
  { system }: Usable,
  { ammunition }: AttackOptions = {},
): Item.OfType<"ammunition"> | null {
  return ammunition ? (system.ammunitionChoices.find(({ id }) => id === ammunition) ?? null) : system.ammunition;
}

/** The attack that this item would make now. One that nobody holds is a character's, with no modifiers. */
export function gatherAttack(item: Usable, options: AttackOptions = {}): Attack {
  const { system: weapon, actor } = item;
  const wielder = actor?.system;
  const parts = [...weapon.parts, ...(options.extra ?? [])];
  checkParts(parts);
  const { mode = "normal" } = checked(v.object({ mode: v.optional(v.picklist(MODES)) }), options);

  const abilityModifier = wielder?.abilities[weapon.ability] ?? 0;
  const proficiency = weapon.proficient ? (wielder?.proficiency ?? 0) : 0;
  const bonus =
    abilityModifier + proficiency + weapon.attackBonus + (wielder?.bonuses.attack ?? 0) + (options.bonus ?? 0);
  const test = d20Test(bonus, [mode], wielder?.stacks ?? stacksOf(), houseRules());
  const { kind, ap, ignoresArmor, magic, addsAbility } = weapon;
  return {
    ...damageOf({ kind, ap, ignoresArmor, magic, addsAbility, parts }, ammunitionFor(item, options)?.system, {
      ...wielder?.bonuses,
      abilityModifier,
    }),
    roll: attackRollOf(test, actor?.type !== "npc", houseRules()),
    elemental: true,
    kindling: { least: weapon.leastFlammability || null, override: options.flammability ?? null },
  };
}

/** The effects that the item gives to its target. */
export function gatherGifts(item: Usable): Gift[] {
  const effects = item.effects.contents.flatMap((effect) => (effect.is("onHit") && !effect.disabled ? [effect] : []));
  const gifts = effects.map((effect) => ({
    name: effect.name,
    img: effect.img ?? null,
    trigger: effect.system.trigger,
    turns: effect.system.turns,
    statuses: [...effect.statuses],
    changes: changesOf(effect),
  }));
  if (gifts.length > LIMITS.effects || gifts.some(({ changes }) => changes.length > LIMITS.changes)) {
    throw new Refusal("Limit.effects", LIMITS);
  }
  return gifts.map((gift) => ({ id: hash([item.uuid, gift]), ...gift }));
}
