/** Plays one fight. Every roll goes the way of a card's: `rollAgainst`, `changeOf` and `applyChange`. */
import { rollAgainst } from "../cards/request.ts";
import { changeOf, type Hit, resolutionOf } from "../ledger/hit.ts";
import { type Attack, attackTotal, doublesDice } from "../rules/attack.ts";
import { d20Count, type D20Test, naturalOf, withReasons } from "../rules/d20.ts";
import { type Dice, doubleDice } from "../rules/dice.ts";
import { STABILISE_DIFFICULTY } from "../rules/dying.ts";
import { carries } from "../rules/elements.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Roller } from "../rules/random.ts";
import { checkOf, defends, passes } from "../rules/rolls.ts";
import { STANDARD_SKILLS } from "../rules/skills.ts";
import { regenerationOf } from "../rules/turns.ts";
import { answersReach } from "../rules/weapon.ts";
import type { AppliedEffect, CardRoll, CardTarget } from "../schema/values.ts";
import { Body } from "./body.ts";
import type { Option, Profile } from "./stance.ts";
import type { Fire, Tactics } from "./tactics.ts";

/** A fight that is not won in this many rounds is not won. */
const MOST_ROUNDS = 50;

/** Something that a creature does. The dice that follow it, until the next, are its own. Creatures go by their index. */
export type Deed =
  | { type: "initiative" | "turnStart" | "turnEnd" | "putOut" | "choice"; who: number }
  | { type: "use"; who: number; item: string; ammunition?: string; targets: number[] }
  | { type: "defend"; who: number; item: string }
  | { type: "stabilise"; who: number; target: number };

export interface Setup {
  party: readonly Profile[];
  foes: readonly Profile[];
  fire: Fire;
  rules: HouseRules;
  tactics: Tactics;
}

const NOBODY: CardTarget = { actor: "", token: null, name: "", hidden: false, cover: "none", ignition: null };
const NO_EFFECTS: AppliedEffect[] = [];

const isUp = ({ health }: Body) => health > 0;

export class Fight {
  readonly party: Body[];
  readonly foes: Body[];
  round = 0;
  readonly #setup: Setup;
  readonly #roll: Roller;
  readonly #tell: ((deed: Deed) => void) | undefined;
  #turns = 0;
  /** The id of every change in the present turn. */
  #id = "";

  constructor(setup: Setup, roll: Roller, tell?: (deed: Deed) => void) {
    [this.#setup, this.#roll, this.#tell] = [setup, roll, tell];
    this.party = setup.party.map((profile, index) => new Body(profile, index, setup.rules));
    this.foes = setup.foes.map((profile, index) => new Body(profile, setup.party.length + index, setup.rules));
  }

  get isWon(): boolean {
    return this.party.some(isUp) && !this.foes.some(isUp);
  }

  get #isOver(): boolean {
    return !this.party.some(isUp) || !this.foes.some(isUp);
  }

  play(): this {
    const order = this.#rollInitiative();
    while (!this.#isOver && this.round < MOST_ROUNDS) {
      this.round++;
      for (const squad of order) {
        this.#id = `${++this.#turns}-step`;
        for (const body of squad) this.#startTurn(body);
        for (const body of squad) if (!this.#isOver) this.#act(body);
        if (this.#isOver) break;
        for (const body of squad) this.#endTurn(body);
      }
    }
    return this;
  }

  /** Enemies of one kind act as a squad, where the house rule says so. Ties fall by lot. */
  #rollInitiative(): Body[][] {
    const squads = this.party.map((body) => [body]);
    for (const body of this.foes) {
      const squad =
        this.#setup.rules.squads &&
        squads.find(
          ([first]) => first!.profile.fighter.name === body.profile.fighter.name && first!.index >= this.party.length,
        );
      if (squad) squad.push(body);
      else squads.push([body]);
    }
    const rolled = squads.map((squad) => {
      const { index, stance } = squad[0]!;
      this.#tell?.({ type: "initiative", who: index });
      const total = this.#roll(1, 20)[0]! + stance.creature.abilities.dex;
      this.#tell?.({ type: "choice", who: index });
      return { squad, place: total + this.#roll(1, 1e6)[0]! / 2e6 };
    });
    return rolled.sort((one, other) => other.place - one.place).map(({ squad }) => squad);
  }

  #rollAll(dice: readonly Dice[]): number[] {
    return dice.length === 1
      ? this.#roll(dice[0]!.count, dice[0]!.faces)
      : dice.flatMap(({ count, faces }) => this.#roll(count, faces));
  }

  #totalOf({ mode, bonus }: D20Test): number {
    return naturalOf(mode, this.#roll(d20Count(mode), 20)) + bonus;
  }

  #hitOn(body: Body, roll: CardRoll, target = NOBODY, effects = NO_EFFECTS): Hit {
    return { roll: rollAgainst(roll, target), effects, target, defense: body.stance.defense, rules: this.#setup.rules };
  }

  #wound(body: Body, hit: Hit, by: Body | undefined): void {
    const [change, { health }] = [changeOf(hit), body];
    body.apply(change, this.#id);
    if (!by) return;
    by.dealt += Math.max(0, health - body.health);
    for (const status in change.stacks) body.afflictedBy[status] = by;
  }

  #startTurn(body: Body): void {
    this.#tell?.({ type: "turnStart", who: body.index });
    // A turn's card is rolled whole, though its first tick may leave the second nobody to hurt.
    const ticks = body.stance.ticks.map(({ status, attack }): CardRoll => {
      const damage = attack.parts.map(({ dice }) => this.#rollAll(dice));
      return { attack, status, healing: null, results: { attack: [], damage } };
    });
    for (const tick of ticks)
      if (isUp(body)) this.#wound(body, this.#hitOn(body, tick), body.afflictedBy[tick.status!]);
    const heal = regenerationOf(body.stance.creature);
    if (heal > 0) body.apply({ heal }, this.#id);
    if (body.hasTimers) body.apply({ turnStart: true }, this.#id);
    body.recharge(this.round);
  }

  #endTurn(body: Body): void {
    this.#tell?.({ type: "turnEnd", who: body.index });
    if (body.hasTimers) body.apply({ turnEnd: this.#setup.rules.decay }, this.#id);
  }

  #act(body: Body): void {
    const { tactics, fire } = this.#setup;
    const isParty = body.index < this.party.length;
    const [friends, enemies] = isParty ? [this.party, this.foes] : [this.foes, this.party];
    const { actions } = body.stance;
    if (actions === 0 || this.#tend(body, friends)) return;
    for (let action = 0; action < actions; action++) {
      this.#tell?.({ type: "choice", who: body.index });
      const choice = tactics.attack(body, enemies.filter(isUp), isParty ? "focus" : fire, this.#roll);
      if (choice) this.#attack(body, choice.option, choice.targets);
    }
  }

  /** Whether it spends its action on healing, on the dying, or on a fire. */
  #tend(body: Body, friends: readonly Body[]): boolean {
    const { tactics, rules } = this.#setup;
    const [who, care] = [body.index, tactics.cure(body, friends)];
    const dying = !care && tactics.toStabilise(friends);
    if (care) {
      const { arm, armAt, healing } = care.cure;
      this.#tell?.({ type: "use", who, item: arm.id, targets: [care.patient.index] });
      const roll = {
        attack: null,
        status: null,
        healing,
        results: { attack: [], damage: [this.#rollAll(healing.dice)] },
      };
      care.patient.apply(changeOf(this.#hitOn(care.patient, roll, NOBODY, arm.effects)), this.#id);
      body.spend(armAt, this.round);
    } else if (dying) {
      this.#tell?.({ type: "stabilise", who, target: dying.index });
      const check = {
        ability: STANDARD_SKILLS.medicine,
        skill: "medicine",
        trained: body.profile.fighter.trainedInMedicine,
      };
      if (passes(this.#totalOf(checkOf(body.stance.creature, check, rules)), STABILISE_DIFFICULTY))
        dying.apply({ stabilise: true }, this.#id);
    } else if (tactics.putsOut(body)) {
      this.#tell?.({ type: "putOut", who });
      body.apply({ stacks: { burning: -1 } }, this.#id);
    } else return false;
    return true;
  }

  #attack(body: Body, option: Option, bodies: readonly Body[]): void {
    const { arm, rounds, reach } = option;
    const attack: Attack = body.stance.attackWith(option);
    this.#tell?.({
      type: "use",
      who: body.index,
      item: arm.id,
      ammunition: rounds?.id,
      targets: bodies.map(({ index }) => index),
    });
    let isDoubled = false;
    const targets = bodies.map(({ stance }): CardTarget => {
      const { cover, reasons } = stance.exposure[reach];
      const test = withReasons(attack.roll!, reasons);
      const d20s = this.#roll(d20Count(test.mode), 20);
      isDoubled ||= doublesDice(test, d20s);
      return { actor: "", token: null, name: "", hidden: false, cover, ignition: null, reasons, d20s };
    });
    const damage = attack.parts.map(({ dice }) => this.#rollAll(isDoubled ? doubleDice(dice) : dice));
    if (carries(attack.parts, "fire"))
      for (const [index, face] of this.#roll(targets.length, 10).entries()) targets[index]!.ignition = face;
    const roll: CardRoll = { attack, reach, healing: null, status: null, results: { attack: [], damage } };
    body.spend(option.armAt, this.round);
    if (rounds) body.spend(option.roundsAt, this.round, arm.weapon.ammo.perAttack);
    for (const [index, target] of bodies.entries()) {
      const hit = this.#hitOn(target, roll, targets[index], arm.effects);
      if (this.#getsThrough(target, hit)) this.#wound(target, hit, body);
    }
  }

  /** A hit that would do harm is answered with the first Active Defense that has a use and a chance. */
  #getsThrough(body: Body, hit: Hit): boolean {
    const { outcome, damage, gains } = resolutionOf(hit)!;
    const { supplies, fighter } = body.profile;
    if (outcome !== "hit" || fighter.guards.length === 0 || body.stance.actions === 0) return outcome !== "miss";
    if (damage === 0 && Object.keys(gains).length + hit.effects.length === 0) return true;
    const total = attackTotal(hit.roll.attack!.roll!, hit.roll.results.attack);
    for (const guard of fighter.guards) {
      const at = supplies.indexOf(guard);
      const test =
        body.left[at]! > 0 &&
        answersReach(guard.against, hit.roll.reach) &&
        checkOf(body.stance.creature, guard.check, this.#setup.rules);
      if (!test || !defends(20 + test.bonus, total)) continue;
      this.#tell?.({ type: "defend", who: body.index, item: guard.id });
      body.spend(at, this.round);
      return !defends(this.#totalOf(test), total);
    }
    return true;
  }
}
