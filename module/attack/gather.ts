/** Turns a weapon, its wielder, its ammunition and the user's choices into plain data. */
import * as v from "valibot";
import { appliedEffect } from "../../src/cards/effects.ts";
import type { Attack } from "../../src/rules/attack.ts";
import { type Mode, MODES } from "../../src/rules/d20.ts";
import { COVERS, FLAMMABILITIES, type Flammability } from "../../src/rules/defense.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { type PartSpec, reachOf } from "../../src/rules/weapon.ts";
import { type AppliedEffect, Flat, PartSpecSchema } from "../../src/schema/values.ts";
import { familyOf } from "../../src/schema/weapon-family.ts";
import type { Point } from "../../src/space/geometry.ts";
import { changesOf } from "../compat.ts";
import { checkParts, type Usable } from "../data/items/weapon.ts";
import { checked, Refusal } from "../utils/notices.ts";
import type { NamedCover } from "./caught.ts";
import type { Unrolled } from "./roll.ts";
import { type Target, type Targets, targetsOf } from "./targets.ts";

export interface AttackOptions {
  /** The user's current targets, if left out. */
  targets?: readonly Target[];
  mode?: Mode;
  bonus?: number;
  /** All who make this attack together, each with their own copy of the weapon. */
  attackers?: readonly Target[];
  /** Where an area is put or pointed, in the scene's pixels, in place of targets. */
  at?: Point;
  cover?: NamedCover;
  flammability?: Flammability | null;
  /** The id of the ammunition to fire in place of what is loaded. */
  ammunition?: string;
  extra?: readonly PartSpec[];
}

/** The options as a macro may give them. */
export type GivenOptions = Omit<AttackOptions, "targets" | "attackers"> & { targets?: Targets; attackers?: Targets };

const CoverSchema = v.picklist(COVERS);

const Coordinate = v.pipe(v.number(), v.finite());

const OptionsSchema = v.object({
  at: v.optional(v.object({ x: Coordinate, y: Coordinate })),
  mode: v.optional(v.picklist(MODES)),
  bonus: v.optional(Flat),
  cover: v.optional(v.lazy((given) => (typeof given === "object" ? v.record(v.string(), CoverSchema) : CoverSchema))),
  flammability: v.nullish(v.picklist(FLAMMABILITIES)),
  ammunition: v.optional(v.string()),
  extra: v.optional(v.array(PartSpecSchema)),
});

/** Refuses, by its name, an option that a macro got wrong. */
export const checkOptions = (options: unknown): void => void checked(OptionsSchema, options);

export function readOptions(given: GivenOptions): AttackOptions {
  checkOptions(given);
  const { targets, attackers, ...options } = given;
  return {
    ...options,
    ...(targets && { targets: targetsOf(targets) }),
    ...(attackers && { attackers: targetsOf(attackers) }),
  };
}

export function ammunitionFor(
  { system }: Usable,
  { ammunition }: AttackOptions = {},
): Item.OfType<"ammunition"> | null {
  return ammunition ? (system.ammunitionChoices.find(({ id }) => id === ammunition) ?? null) : system.ammunition;
}

export function gatherAttack(item: Usable, options: AttackOptions = {}): Attack {
  checkOptions(options);
  const { mode, bonus, flammability, extra = [] } = options;
  checkParts([...item.system.parts, ...extra]);
  return item.system.attack({ mode, bonus, flammability, extra, ammunition: ammunitionFor(item, options)?.system });
}

/** What a use of the item rolls. Throws a Refusal if it cannot be used. */
export function gatherUnrolled(item: Usable, options?: AttackOptions): Unrolled {
  const { system, name } = item;
  const heals = system.action === "heal";
  if (heals && !system.healing) throw new Refusal("noHealing", { name });
  const attack = system.action === "attack" ? gatherAttack(item, options) : null;
  const family = attack && familyOf(item);
  return {
    attack,
    healing: heals ? system.healingFormula : null,
    status: null,
    ...(attack && { reach: reachOf(system) }),
    ...(family && { family }),
  };
}

export function appliedEffectOf(effect: ActiveEffect.OfType<"onHit">): AppliedEffect {
  const { trigger, turns, untilRest, untilTurnStart, group } = effect.system;
  const changes = changesOf(effect);
  if (changes.length > LIMITS.changes) throw new Refusal("Limit.effects", LIMITS);
  return appliedEffect({
    name: effect.name,
    img: effect.img ?? null,
    trigger,
    turns,
    untilRest,
    untilTurnStart,
    group: group.slice(0, LIMITS.name),
    statuses: [...effect.statuses],
    changes,
  });
}

/** The effects that the item applies to its target. */
export function gatherEffects(item: Usable): AppliedEffect[] {
  const own = item.effects.contents.flatMap((effect) => (effect.is("onHit") && !effect.disabled ? [effect] : []));
  if (own.length > LIMITS.effects) throw new Refusal("Limit.effects", LIMITS);
  return own.map(appliedEffectOf);
}
