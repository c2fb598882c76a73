/** What a creature does with its action. These are simple habits, and no rules. */
import { meanOf } from "../odds/distribution.ts";
import { type Odds, oddsOf } from "../odds/odds.ts";
import { type Area, areaOf } from "../rules/area.ts";
import { type Formula, parseFormula } from "../rules/dice.ts";
import { elementalGains } from "../rules/elements.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Roller } from "../rules/random.ts";
import { sum } from "../rules/tables.ts";
import type { Body } from "./body.ts";
import type { Cure, Option, Profile, Stance } from "./stance.ts";

/** Enemies pick their targets by lot, or all go for whoever they can fell soonest. The party always does the second. */
export const FIRES = ["spread", "focus"] as const;
export type Fire = (typeof FIRES)[number];

/** With no map, an area catches one more enemy for each 5 ft of a blast or 15 ft of a cone, and two in a line; and no friend. */
function catchOf(area: Area | null): number {
  if (!area) return 1;
  return area.shape === "line" ? 2 : 1 + Math.floor(area.size / (area.shape === "blast" ? 5 : 15));
}

const averageOf = ({ dice, flat }: Formula) => sum(dice.map(({ count, faces }) => (count * (faces + 1)) / 2)) + flat;

/** What cannot be had again in this fight is used only if it is this much better than what can. */
const SCARCE = 0.85;

/** The turns for which a fire is counted on to burn. */
const BURNS_FOR = 2;

/** The chance to Wound, and the worth of an attack against each amount of health. */
export interface Prospect {
  odds: Odds;
  worth: Float64Array;
  catches: number;
}

function prospectOf({ plain, fighter }: Profile, option: Option, target: Stance, rules: HouseRules): Prospect {
  const attack = plain.attackWith(option);
  const { defense } = target;
  const odds = oddsOf(attack, { defense, health: target.max, ...target.exposure[option.reach] }, rules);
  const tick = (status: "burning" | "corroding") => averageOf(parseFormula(rules.tick[status] ?? ""));
  const { corroding = 0 } = elementalGains(attack.parts, defense, { wounded: false, ignited: false });
  const later =
    (target.creature.stacks.burning ? 0 : odds.burning * BURNS_FOR * tick("burning")) +
    (odds.hit * corroding * tick("corroding")) / (1 + target.creature.stacks.corroding);
  const isSpecial =
    option.rounds !== undefined &&
    fighter.rounds.some(({ kind, price }) => kind === option.rounds?.kind && price < option.rounds.price);
  const weight = isSpecial || (option.arm.left < Infinity && !option.arm.recharge) ? SCARCE : 1;
  // Damage past the target's last box is wasted.
  const worth = new Float64Array(odds.distribution.length + Math.ceil(later) + 1);
  let [useful, atLeast] = [0, 1];
  for (let health = 1; health < worth.length; health++) {
    atLeast -= odds.distribution[health - 1] ?? 0;
    useful = health < odds.distribution.length ? useful + atLeast : meanOf(odds.distribution);
    worth[health] = weight * Math.min(health * odds.hit, useful + later);
  }
  return { odds, worth, catches: catchOf(areaOf(option.arm.weapon)) };
}

const worthAt = ({ worth }: Prospect, health: number) => worth[Math.min(health, worth.length - 1)]!;

export class Tactics {
  readonly #known = new Map<Profile, Map<Stance, Prospect[]>>();
  readonly #rules: HouseRules;

  constructor(rules: HouseRules) {
    this.#rules = rules;
  }

  /** One for each of the attacker's options. */
  prospects(attacker: Profile, target: Stance): Prospect[] {
    const known = this.#known.get(attacker) ?? this.#known.set(attacker, new Map()).get(attacker)!;
    let prospects = known.get(target);
    if (!prospects)
      known.set(
        target,
        (prospects = attacker.options.map((option) => prospectOf(attacker, option, target, this.#rules))),
      );
    return prospects;
  }

  /** The attack that takes the largest share of some enemy's health, and all whom it catches. */
  attack(body: Body, enemies: readonly Body[], fire: Fire, roll: Roller): { option: Option; targets: Body[] } | null {
    const picked = fire === "spread" && enemies.length > 1 ? [enemies[roll(1, enemies.length)[0]! - 1]!] : enemies;
    let [best, choice]: [number, { option: Option; target: Body; catches: number } | null] = [0, null];
    let last: Body | undefined;
    for (const target of picked) {
      if (last?.stance === target.stance && last.health === target.health) continue;
      last = target;
      const prospects = this.prospects(body.profile, target.stance);
      for (const option of body.profile.options) {
        if (!body.canPay(option)) continue;
        const prospect = prospects[option.index]!;
        const score = (worthAt(prospect, target.health) / target.health) * Math.min(prospect.catches, enemies.length);
        if (score > best) [best, choice] = [score, { option, target, catches: prospect.catches }];
      }
    }
    if (!choice) return null;
    const { option, target, catches } = choice;
    if (catches === 1) return { option, targets: [target] };
    const start = enemies.indexOf(target);
    return { option, targets: [...enemies.slice(start), ...enemies.slice(0, start)].slice(0, catches) };
  }

  /** Its best healing goes to a character who is down, or else to a friend with a quarter of their health or less. */
  cure(body: Body, friends: readonly Body[]): { cure: Cure; patient: Body } | null {
    const cures = body.profile.cures.filter(({ armAt }) => body.left[armAt]! > 0);
    if (cures.length === 0) return null;
    const cure = cures.reduce((one, other) => (averageOf(other.healing) > averageOf(one.healing) ? other : one));
    const isSaved = ({ health, state: { dying }, stance }: Body) =>
      health === 0 && stance.creature.isCharacter && (!dying || dying.stable || dying.turns > 0);
    const isWorthIt = ({ health, stance }: Body) =>
      health > 0 && health <= stance.max / 4 && averageOf(cure.healing) >= stance.max / 4;
    const patient = friends.find(isSaved) ?? friends.find(isWorthIt);
    return patient ? { cure, patient } : null;
  }

  /** One who would die at the end of their next turn. */
  toStabilise(friends: readonly Body[]): Body | undefined {
    return friends.find(({ state: { dying } }) => dying?.turns === 1);
  }

  /** A fire is put out once two more turns of it could be the end. */
  putsOut({ state, health }: Body): boolean {
    return state.stacks.burning > 0 && health <= BURNS_FOR * averageOf(parseFormula(this.#rules.tick.burning ?? ""));
  }
}
