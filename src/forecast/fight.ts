/** Plays one fight: whose turn it is, what each does with it, and the triggers that follow. */
import { endingOf } from "../cards/ending.ts";
import { STABILISE_DIFFICULTY } from "../rules/dying.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Roller } from "../rules/random.ts";
import { regenerationOf } from "../rules/turns.ts";
import { padded, PUT_OUT, STABILISE, TURN_START } from "./changes.ts";
import { Combatant } from "./combatant.ts";
import type { Option } from "./derived-values.ts";
import type { Side } from "./harm.ts";
import { MOST_CREATURES } from "./limits.ts";
import type { Profile } from "./profile.ts";
import { type FightEvent, Resolver } from "./resolver.ts";
import { chooseAttack, chooseCure, type Fire, putsOut, toStabilise, type Use } from "./tactics.ts";
import { type Firing, isReady, targetsOf } from "./triggers.ts";
import { Valuation } from "./valuation.ts";

/** A fight that lasts longer than this counts as lost. */
const MOST_ROUNDS = 50;

export interface Setup {
  party: readonly Profile[];
  foes: readonly Profile[];
  /** The indices of the combatants who share each turn: a squad, or one combatant. */
  turns: readonly (readonly number[])[];
  fire: Fire;
  rules: HouseRules;
}

const isUp = ({ health }: Combatant) => health > 0;

/** Those of a side who are up. The list is made again only when someone has fallen, got up or arrived. */
function standingOf(side: Side): Combatant[] {
  const { all, standing } = side;
  let count = 0;
  for (const combatant of all)
    if (isUp(combatant) && standing[count++] !== combatant) return (side.standing = all.filter(isUp));
  return count === standing.length ? standing : (side.standing = standing.slice(0, count));
}

const indexOf = ({ index }: Combatant) => index;

export class Fight {
  /** Those who start the fight. */
  readonly party: Combatant[];
  readonly foes: Combatant[];
  /** The creatures that items have placed, on either side. */
  readonly placed: Combatant[] = [];
  readonly #heroes: Side;
  readonly #enemies: Side;
  /** Placed creatures that have had no round yet. Each list shares a turn. */
  readonly #arrivals: Combatant[][] = [];
  readonly #setup: Setup;
  readonly #roll: Roller;
  readonly #onEvent: ((event: FightEvent) => void) | undefined;
  readonly #resolver: Resolver;
  #turns = 0;

  constructor(setup: Setup, roll: Roller, onEvent?: (event: FightEvent) => void) {
    this.#setup = setup;
    this.#roll = roll;
    this.#onEvent = onEvent;
    this.#resolver = new Resolver(setup.rules, roll, onEvent);
    this.party = setup.party.map((profile, index) => new Combatant(profile, index, true));
    this.foes = setup.foes.map((profile, index) => new Combatant(profile, setup.party.length + index, false));
    this.#heroes = { all: [...this.party], standing: [], fire: "focus" };
    this.#enemies = { all: [...this.foes], standing: [], fire: setup.fire };
  }

  get round(): number {
    return this.#resolver.round;
  }

  /** Enemies that were placed must be down too. */
  get isWon(): boolean {
    return !this.isWipe && !this.#enemies.all.some(isUp);
  }

  /** The whole party is down, whatever it has placed. */
  get isWipe(): boolean {
    return !this.party.some(isUp);
  }

  get #isOver(): boolean {
    return this.isWipe || !this.#enemies.all.some(isUp);
  }

  /** How many more creatures may be placed. */
  get #room(): number {
    return MOST_CREATURES - this.#heroes.all.length - this.#enemies.all.length;
  }

  #friendsOf({ isParty }: Combatant): Side {
    return isParty ? this.#heroes : this.#enemies;
  }

  #enemiesOf({ isParty }: Combatant): Side {
    return isParty ? this.#enemies : this.#heroes;
  }

  valuationFor(combatant: Combatant): Valuation {
    standingOf(this.#heroes);
    standingOf(this.#enemies);
    return new Valuation(combatant, this.#friendsOf(combatant), this.#enemiesOf(combatant), this.#room);
  }

  play(): this {
    const order = this.#rollInitiative();
    while (!this.#isOver && this.round < MOST_ROUNDS) {
      this.#resolver.round++;
      // A placed creature has its placer's initiative.
      for (const squad of this.#arrivals.splice(0))
        order.splice(order.findIndex((members) => members.includes(squad[0]!.placer!)) + 1, 0, squad);
      for (const squad of order) {
        this.#resolver.id = `${++this.#turns}-step`;
        for (const combatant of squad) this.#startTurn(combatant);
        for (const combatant of squad) if (!this.#isOver) this.#act(combatant);
        if (this.#isOver) break;
        for (const combatant of squad) this.#endTurn(combatant);
      }
    }
    return this;
  }

  /** A squad's first member rolls for it. Ties are broken at random. */
  #rollInitiative(): Combatant[][] {
    const combatants = [...this.party, ...this.foes];
    const rolled = this.#setup.turns.map((members) => {
      const squad = members.map((index) => combatants[index]!);
      const { index, derived } = squad[0]!;
      this.#onEvent?.({ type: "initiative", who: index });
      const total = this.#roll(1, 20)[0]! + derived.creature.abilities.dex;
      this.#onEvent?.({ type: "choice", who: index });
      return { squad, place: total + this.#roll(1, 1e6)[0]! / 2e6 };
    });
    return rolled.sort((one, other) => other.place - one.place).map(({ squad }) => squad);
  }

  #startTurn(combatant: Combatant): void {
    this.#onEvent?.({ type: "turnStart", who: combatant.index });
    this.#resolver.tick(combatant);
    const heal = regenerationOf(combatant.derived.creature);
    if (heal > 0) combatant.apply(padded({ heal }), this.#resolver.id);
    if (combatant.hasTimers("start")) combatant.apply(TURN_START, this.#resolver.id);
    combatant.recharge(this.round);
    if (combatant.profile.triggered.some(({ trigger }) => trigger === "turnStart"))
      this.#resolver.causes.noteTurnStart(combatant);
    this.#fireTriggers();
  }

  #endTurn(combatant: Combatant): void {
    this.#onEvent?.({ type: "turnEnd", who: combatant.index });
    if (combatant.hasTimers("end")) combatant.apply(combatant.profile.turnEnd, this.#resolver.id);
  }

  #act(combatant: Combatant): void {
    if (combatant.derived.actions === 0) return;
    const { manoeuvres, aids } = combatant.profile;
    const isProne = combatant.derived.creature.conditions.has("prone");
    if (isProne) this.#standUp(combatant);
    const valuation = manoeuvres.length + aids.length > 0 ? this.valuationFor(combatant) : null;
    let action = this.#otherAction(combatant, valuation);
    // One who fights in melee spends its first move on reaching an enemy.
    if (valuation && !isProne && (combatant.isEngaged || action || !valuation.neighbour)) {
      valuation.attacks = !action;
      const manoeuvre = valuation.best(manoeuvres);
      if (manoeuvre) this.#choose("manoeuvre", combatant, manoeuvre);
      if (this.#isOver || combatant.derived.actions === 0) return;
      if (manoeuvre && action) action = this.#otherAction(combatant, this.valuationFor(combatant));
    }
    combatant.isEngaged = true;
    const { guardGrade } = combatant.derived;
    if (guardGrade !== null) {
      combatant.guard(undefined);
      combatant.guard(this.valuationFor(combatant).ward(guardGrade)?.friend);
    }
    if (action) action();
    else this.#attackWithAction(combatant);
  }

  /** Standing up takes the place of a manoeuvre, for any creature. */
  #standUp(combatant: Combatant): void {
    this.#onEvent?.({ type: "standUp", who: combatant.index });
    combatant.apply(padded(endingOf("prone", combatant.state)), this.#resolver.id);
  }

  /** What the combatant will do with its action, if there is something better than to attack. */
  #otherAction(combatant: Combatant, valuation: Valuation | null): (() => void) | null {
    const resolver = this.#resolver;
    const who = combatant.index;
    const friends = this.#friendsOf(combatant).all;
    const cure = chooseCure(combatant, friends);
    if (cure) return () => this.#choose("use", combatant, cure);
    const dying = toStabilise(friends);
    if (dying)
      return () => {
        this.#onEvent?.({ type: "stabilise", who, target: dying.index });
        if (resolver.passes(combatant.derived.testOf("medicine"), STABILISE_DIFFICULTY))
          dying.apply(STABILISE, resolver.id);
      };
    if (putsOut(combatant, this.#setup.rules))
      return () => {
        this.#onEvent?.({ type: "putOut", who });
        combatant.apply(PUT_OUT, resolver.id);
      };
    const { aids } = combatant.profile;
    if (!valuation || aids.length === 0) return null;
    valuation.attacks = false;
    const aid = valuation.best(aids, valuation.ofAttacking);
    return aid && (() => this.#choose("use", combatant, aid));
  }

  #attackWithAction(combatant: Combatant): void {
    const { actions } = combatant.derived;
    const { fire } = this.#friendsOf(combatant);
    for (let action = 0; action < actions; action++) {
      this.#onEvent?.({ type: "choice", who: combatant.index });
      const enemies = standingOf(this.#enemiesOf(combatant));
      const choice = chooseAttack(combatant, action === 0, enemies, fire, this.#roll);
      if (!choice) continue;
      const { option, targets } = choice;
      this.#report("use", combatant, option, targets);
      this.#resolver.attack(combatant, option, targets);
      if (option.weapon.creatures?.length) this.#place(combatant, combatant.profile.placedBy(option.weapon));
      this.#fireTriggers();
      // A trigger may have answered the attack, and left the combatant unable to make the rest.
      if (option.area || combatant.derived.actions === 0) return;
    }
  }

  #report(type: "use" | "manoeuvre", { index }: Combatant, { weapon, rounds }: Option, targets: readonly Combatant[]) {
    this.#onEvent?.({ type, who: index, item: weapon.id, ammunition: rounds?.id, targets: targets.map(indexOf) });
  }

  #choose(type: "use" | "manoeuvre", user: Combatant, { item, targets }: Use): void {
    this.#report(type, user, item.option, targets);
    this.#resolver.use(user, item, targets);
    this.#place(user, item.placed);
    this.#fireTriggers();
  }

  /** Those of one profile that one use places are a squad. What the fight has no room for is not placed. */
  #place(placer: Combatant, profiles: readonly Profile[]): void {
    let squad: Combatant[] = [];
    for (const profile of profiles) {
      if (this.#room <= 0) return;
      const combatant = new Combatant(profile, MOST_CREATURES - this.#room, placer.isParty, placer);
      if (squad[0]?.profile !== profile || !this.#setup.rules.squads) this.#arrivals.push((squad = []));
      squad.push(combatant);
      this.placed.push(combatant);
      this.#friendsOf(placer).all.push(combatant);
    }
  }

  /**
   * Plays the triggers that the last card set off, and then those that they set off. Each fires at most once in such a
   * chain, which so ends even between creatures that burst and get up again whenever they go down.
   */
  #fireTriggers(): void {
    const { causes } = this.#resolver;
    if (causes.isEmpty) return;
    const chain: Firing[] = [];
    while (!causes.isEmpty) {
      for (const firing of causes.take()) {
        const hasFired = chain.some(({ owner, item }) => owner === firing.owner && item === firing.item);
        if (!hasFired && isReady(firing) && this.#fire(firing)) chain.push(firing);
      }
    }
  }

  /** Returns whether the item was used. With nobody to use it at, it is kept. */
  #fire(firing: Firing): boolean {
    const { owner, item } = firing;
    const { option, trigger, placed } = item;
    const who = owner.index;
    const targets = targetsOf(firing, this.#friendsOf(owner).all, this.#enemiesOf(owner).all, (count) => {
      this.#onEvent?.({ type: "choice", who });
      return this.#roll(1, count)[0]! - 1;
    });
    if (targets.length + placed.length === 0) return false;
    this.#onEvent?.({ type: "trigger", who, item: option.weapon.id, trigger, targets: targets.map(indexOf) });
    this.#resolver.use(owner, item, targets);
    this.#place(owner, placed);
    return true;
  }
}
