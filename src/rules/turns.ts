/** What the start and the end of a creature's own turn do to it. */
import { type Attack, hazardOf } from "./attack.ts";
import type { Creature } from "./creature.ts";
import { type Health, isDown } from "./health.ts";
import type { HouseRules } from "./house-rules.ts";
import { type Stacks, type Status, STATUS, STATUSES } from "./statuses.ts";
import { tableOf } from "./tables.ts";
import { damageOf } from "./weapon.ts";

/** How long an applied effect has left. */
export interface Timer {
  /** The turns of its target that it still lasts; null if it does not count turns. */
  turns: number | null;
  /** No turn has started since it was gained. A turn in which an effect is gained does not count. */
  fresh?: boolean;
  /** It ends as its bearer's next turn starts. */
  untilTurnStart?: boolean;
}

/** Whether turns will end an effect. A rest and the end of a combat end such effects too. */
export const isTimed = ({ turns, untilTurnStart }: Timer) => turns !== null || untilTurnStart === true;

/** A status does no damage to a creature that is down. */
export const isTicking = (status: Status, health: Pick<Health, "value">, stacks: Stacks) =>
  stacks[status] > 0 && !isDown(health);

const statusDamage = (status: Status, dice: string): Attack =>
  hazardOf(damageOf({ kind: "power", parts: [{ dice, type: STATUS[status].element }] }));

/** Burning's damage, with Fire. If a house rule leaves Burning no damage, fire still ignites what it reaches. */
export const spreadingFire = (rules: HouseRules): Attack => statusDamage("burning", rules.tick.burning ?? "");

/** The damage of each status at the start of a turn, in order. It has no attack roll and no Elemental Effect. */
export function ticksOf(health: Pick<Health, "value">, stacks: Stacks, rules: HouseRules) {
  return STATUSES.flatMap((status): { status: Status; attack: Attack }[] => {
    const dice = rules.tick[status];
    if (!dice || !isTicking(status, health, stacks)) return [];
    return [{ status, attack: { ...statusDamage(status, dice), elemental: false } }];
  });
}

export const timersAtStart = <Effect extends Timer>(effects: readonly Effect[]): Effect[] =>
  effects.filter(({ untilTurnStart }) => !untilTurnStart).map((effect) => ({ ...effect, fresh: false }));

export const timersAtEnd = <Effect extends Timer>(effects: readonly Effect[]): Effect[] =>
  effects
    .map((effect) => (effect.turns === null || effect.fresh ? effect : { ...effect, turns: effect.turns - 1 }))
    .filter(({ turns }) => turns !== 0);

/** The stacks that are left at the end of a turn. */
export const stacksAtEnd = (stacks: Stacks, decay: Partial<Stacks>): Stacks =>
  tableOf(STATUSES, (status) => Math.max(0, stacks[status] - (decay[status] ?? 0)));

/** The Hits that a creature heals at the start of its turn, after its statuses' damage. One that is down heals none. */
export const regenerationOf = ({ bonuses, down }: Pick<Creature, "bonuses" | "down">) =>
  down ? 0 : Math.max(0, bonuses.regeneration);

/** Whether uses that were first spent in one round are back at the start of their owner's turn in another. */
export const hasRecharged = (every: number, spentIn: number, round: number) =>
  every === 1 || round < spentIn || round - spentIn >= every;
