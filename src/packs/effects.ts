import type { Condition } from "../rules/conditions.ts";
import { NUMERIC_BONUSES, type ROLL_KINDS, SWITCHES, TYPE_SETS, type TypeSet } from "../rules/creature.ts";
import { type Edge, EDGES } from "../rules/d20.ts";
import type { DamageType } from "../rules/damage-types.ts";
import type { OnHitData } from "../schema/documents.ts";
import { iconOf } from "./art.ts";
import type { EffectSource } from "./documents.ts";

/** From CONST.ACTIVE_EFFECT_MODES. */
const ADD = 2;
const OVERRIDE = 5;

/** What an effect changes. */
export type Grants = Partial<
  Record<(typeof NUMERIC_BONUSES)[number], number> &
    Record<(typeof SWITCHES)[number], true> &
    Record<TypeSet, DamageType[]> &
    Record<Edge, (typeof ROLL_KINDS)[number][]>
> & {
  health?: number;
  extraDamage?: string;
};

/** What a weapon, a power or a consumable gives to its target. */
export interface OnHitSpec extends Grants {
  name: string;
  turns: OnHitData["turns"];
  untilRest?: boolean;
  untilTurnStart?: boolean;
  group?: string;
  on?: OnHitData["trigger"];
  condition?: Condition;
}

/** An effect takes its item's name and icon unless it has its own. */
export type EffectDraft = Omit<EffectSource, "_id" | "name" | "img"> & { name?: string; img?: string };

function changesOf(grants: Grants): EffectSource["changes"] {
  const add = (key: string, value: string | number) => ({ key: `system.${key}`, mode: ADD, value: String(value) });
  return [
    ...NUMERIC_BONUSES.flatMap((bonus) => (grants[bonus] ? [add(`bonuses.${bonus}`, grants[bonus])] : [])),
    ...TYPE_SETS.flatMap((set) => (grants[set] ?? []).map((type) => add(set, type))),
    ...(grants.health ? [add("health.max", grants.health)] : []),
    ...EDGES.flatMap((edge) => (grants[edge] ?? []).map((kind) => add(edge, kind))),
    ...(grants.extraDamage ? [add("extraDamage", grants.extraDamage)] : []),
    ...SWITCHES.filter((each) => grants[each]).map((each) => ({
      key: `system.bonuses.${each}`,
      mode: OVERRIDE,
      value: "true",
    })),
  ].map((change) => ({ ...change, priority: null }));
}

export const passive = (grants: Grants): EffectDraft => ({
  type: "base",
  system: {},
  transfer: true,
  changes: changesOf(grants),
});

export const onHit = ({
  name,
  turns,
  untilRest = false,
  untilTurnStart = false,
  group = "",
  on = "hit",
  condition,
  ...grants
}: OnHitSpec): EffectDraft => ({
  name,
  ...(condition && { img: iconOf("statuses", condition) }),
  type: "onHit",
  system: { trigger: on, turns, untilRest, untilTurnStart, group },
  transfer: false,
  changes: changesOf(grants),
  statuses: condition ? [condition] : [],
});
