/** Turns a weapon, its wielder, its ammunition and the user's choices into plain data. */
import * as v from "valibot";
import { hash } from "../../src/hash.ts";
import type { Attack } from "../../src/rules/attack.ts";
import { type Mode, MODES } from "../../src/rules/d20.ts";
import type { Cover, Flammability } from "../../src/rules/defense.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import type { PartSpec } from "../../src/rules/weapon.ts";
import type { AppliedEffect } from "../../src/schemas.ts";
import { changesOf } from "../compat.ts";
import { checkParts, type Usable } from "../data/items/weapon.ts";
import { checked, Refusal } from "../utils/notices.ts";
import type { Target } from "./targets.ts";

export interface AttackOptions {
  /** The user's current targets, if left out. */
  targets?: readonly Target[];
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

export function gatherAttack(item: Usable, options: AttackOptions = {}): Attack {
  const { bonus, flammability, extra = [] } = options;
  checkParts([...item.system.parts, ...extra]);
  const { mode } = checked(v.object({ mode: v.optional(v.picklist(MODES)) }), options);
  return item.system.attack({ mode, bonus, flammability, extra, ammunition: ammunitionFor(item, options)?.system });
}

/** The effects that the item applies to its target. */
export function gatherEffects(item: Usable): AppliedEffect[] {
  const own = item.effects.contents.flatMap((effect) => (effect.is("onHit") && !effect.disabled ? [effect] : []));
  const effects = own.map((effect) => ({
    name: effect.name,
    img: effect.img ?? null,
    trigger: effect.system.trigger,
    turns: effect.system.turns,
    statuses: [...effect.statuses],
    changes: changesOf(effect),
  }));
  if (effects.length > LIMITS.effects || effects.some(({ changes }) => changes.length > LIMITS.changes)) {
    throw new Refusal("Limit.effects", LIMITS);
  }
  // The id comes from the effect alone, so the same one from any source renews it.
  return effects.map((effect) => ({ id: hash(effect), ...effect }));
}
