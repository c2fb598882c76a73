/** Conditions do not stack, and last until they are removed or their effect ends. Each is one row. */
import { type Edge, EDGES, type Reason } from "./d20.ts";
import { COVER, type Cover, type Flammability } from "./defense.ts";
import type { HouseRules } from "./house-rules.ts";
import { keysOf } from "./tables.ts";

export interface ConditionRow {
  /** Its own attack rolls, and its checks. */
  attacks?: Edge;
  checks?: Edge;
  /** Attack rolls against it, from within 5 ft and from beyond. */
  attacked?: { near: Edge; far: Edge };
  /** The share of its speed that is left. */
  speed?: number;
  cannotAct?: true;
  /** Its cover against attacks from beyond 5 ft. */
  cover?: Cover;
  leastFlammability?: Flammability;
}

const EXPOSED = { near: "advantage", far: "advantage" } as const;

const TABLE = {
  dead: { speed: 0, cannotAct: true },
  unconscious: { attacked: EXPOSED, speed: 0, cannotAct: true },
  prone: { attacks: "disadvantage", attacked: { near: "advantage", far: "disadvantage" }, speed: 0.5 },
  blinded: { attacks: "disadvantage", attacked: EXPOSED },
  deafened: {},
  frightened: { attacks: "disadvantage", checks: "disadvantage" },
  charmed: {},
  grappled: { speed: 0 },
  restrained: { attacks: "disadvantage", attacked: EXPOSED, speed: 0 },
  paralyzed: { attacked: EXPOSED, speed: 0, cannotAct: true },
  poisoned: { attacks: "disadvantage", checks: "disadvantage" },
  invisible: { attacks: "advantage", attacked: { near: "disadvantage", far: "disadvantage" } },
  halfCover: { cover: "half" },
  threeQuartersCover: { cover: "threeQuarters" },
  soaked: { leastFlammability: "extremely" },
} as const satisfies Record<string, ConditionRow>;

export type Condition = keyof typeof TABLE;
export const CONDITION: Record<Condition, ConditionRow> = TABLE;
export const CONDITIONS = keysOf(TABLE);

/** The conditions that a creature can be immune to. Death and cover are not among them. */
export const IMMUNITIES = CONDITIONS.filter((condition) => condition !== "dead" && !CONDITION[condition].cover);

/** As much of a creature as its conditions depend on. `advantage` and `disadvantage` name the rolls to which effects give those. */
export interface Conditioned extends Record<Edge, ReadonlySet<string>> {
  isCharacter: boolean;
  /** It is an NPC who fights for the party. */
  ally: boolean;
  down: boolean;
  /** What it is marked with. Being down need not be among them. */
  conditions: ReadonlySet<string>;
  /** The effects that `advantage` and `disadvantage` come from, where they are known. */
  edgeEffects?: readonly EdgeEffect[];
}

/** An effect that gives advantage or disadvantage to one kind of roll. */
export interface EdgeEffect extends Omit<Reason, "cause"> {
  kind: string;
}

/** At 0 health a character or an ally is unconscious and dying. Any other NPC is defeated. */
export const canBeDying = ({ isCharacter, ally }: Pick<Conditioned, "isCharacter" | "ally">) => isCharacter || ally;

/** The conditions that work on a creature, being down among them. */
export function conditionsOf(creature: Omit<Conditioned, Edge>, rules: HouseRules): Condition[] {
  const { conditions, down } = creature;
  if (!rules.conditionsWork || (conditions.size === 0 && !down)) return [];
  const fallen = down && (canBeDying(creature) ? "unconscious" : "dead");
  return CONDITIONS.filter((condition) => conditions.has(condition) || condition === fallen);
}

export const canAct = (creature: Omit<Conditioned, Edge>, rules: HouseRules) =>
  !creature.down && !conditionsOf(creature, rules).some((condition) => CONDITION[condition].cannotAct);

const effectReasons = (creature: Conditioned, kind: string, cause: string): Reason[] =>
  EDGES.filter((mode) => creature[mode].has(kind)).map((mode) => {
    const { name, secret } = creature.edgeEffects?.find((each) => each.mode === mode && each.kind === kind) ?? {};
    return { mode, cause, ...(name && { name }), ...(secret && { secret }) };
  });

/** What a creature's conditions and effects do to its own rolls of one kind. */
export const ownReasons = (creature: Conditioned, kind: "attacks" | "checks", rules: HouseRules): Reason[] => [
  ...conditionsOf(creature, rules).flatMap((condition) => {
    const mode = CONDITION[condition][kind];
    return mode ? [{ mode, cause: `own.${condition}` }] : [];
  }),
  ...effectReasons(creature, kind, "own.effect"),
];

/** What a target's conditions and effects do to an attack on it. */
export interface Exposure {
  reasons: Reason[];
  cover: Cover;
}

/** `near` is within 5 ft of the attacker, or of a blast's centre. */
export function exposureOf(target: Conditioned, near: boolean, rules: HouseRules): Exposure {
  const exposure: Exposure = { reasons: effectReasons(target, "attacked", "target.effect"), cover: "none" };
  const distance = near ? "near" : "far";
  for (const condition of conditionsOf(target, rules)) {
    const { attacked, cover } = CONDITION[condition];
    if (attacked) {
      const cause = attacked.near === attacked.far ? `target.${condition}` : `${distance}.${condition}`;
      exposure.reasons.push({ mode: attacked[distance], cause });
    }
    if (cover && !near && COVER[cover] > COVER[exposure.cover]) exposure.cover = cover;
  }
  return exposure;
}
