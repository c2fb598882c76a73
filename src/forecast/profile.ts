import type { Change, State } from "../ledger/change.ts";
import { areaOf } from "../rules/area.ts";
import { type Formula, parseFormula, withValues } from "../rules/dice.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { referencedBy } from "../rules/rolls.ts";
import { STATUSES } from "../rules/statuses.ts";
import { fittingStacks, hasRoundsFor, loadedStack, needsAmmunition, shortageOf } from "../rules/supplies.ts";
import { merged } from "../rules/tables.ts";
import { aimOfTrigger, type Trigger, usedArea } from "../rules/triggers.ts";
import { reachOf } from "../rules/weapon.ts";
import type { AppliedEffect } from "../schema/values.ts";
import { padded } from "./changes.ts";
import { type CoverKind, meetsCover } from "./cover.ts";
import { DerivedValues, type Option } from "./derived-values.ts";
import { actsOnTargets, type Fighter, type Rounds, type Supply, type Weapon } from "./fighter.ts";
import { MOST_CREATURES } from "./limits.ts";
import { averageOf, catchOf, weightOf } from "./prospects.ts";

/** The most turns for which an effect or a placed creature is expected to count. */
export const FORESIGHT = 3;

/** An item as it is loaded, with what one use of it does. */
export interface Usable {
  option: Option;
  isAttack: boolean;
  healing: Formula | null;
  /** One for each creature that it places. */
  placed: Profile[];
  /** Whom it may be used on by choice. */
  on: Record<"user" | "friends" | "enemies", boolean>;
  /** How many of its bearer's coming turns its effects last, or a condition that it ends would have. */
  turns: number;
}

/** An item that is used by itself, and never by choice. Its area is a blast on its owner. */
export interface Triggered extends Usable {
  trigger: Trigger;
  aim: ReturnType<typeof aimOfTrigger>;
}

/** Whether an item can be paid for. `left` has a count for each of the profile's `supplies`. */
export const canPay = ({ weapon, weaponAt, roundsAt }: Option, left: readonly number[]) =>
  shortageOf(weapon, left[weaponAt]!, roundsAt < 0 ? 0 : left[roundsAt]!) === null;

/** A Prone creature stands up before it acts. */
const turnsOf = ({ turns, untilTurnStart, statuses }: AppliedEffect) =>
  untilTurnStart || statuses.includes("prone") ? 0 : Math.min(turns ?? FORESIGHT, FORESIGHT);

/** An effect with no check may be meant for either side. Its worth then decides. */
function targetsFor(weapon: Weapon): Usable["on"] {
  const { action, check, onSelf } = weapon.system;
  const isAimed = actsOnTargets(weapon) && !onSelf;
  const helps = action === "heal" || (action === "effect" && check.helps);
  const harms = !helps && (action === "attack" || Boolean(check.name));
  return { user: onSelf && action !== "attack", friends: isAimed && !harms, enemies: isAimed && !helps };
}

/** A node of the cache of derived values. Each step to it is one thing that they depend on. */
interface Branch {
  derived?: DerivedValues;
  next?: Map<string | number, Branch>;
}

function stepFrom(branch: Branch, key: string | number): Branch {
  const next = (branch.next ??= new Map());
  return next.get(key) ?? next.set(key, {}).get(key)!;
}

/**
 * What is the same for a fighter in every fight: its items by what they are for, and a cache of its derived values. A
 * forecast meets the same few states thousands of times.
 */
export class Profile {
  readonly fighter: Fighter;
  readonly rules: HouseRules;
  readonly cover: CoverKind;
  readonly supplies: Supply[];
  /** The count of each supply as a fight starts. */
  readonly left: readonly number[];
  /** Those of its supplies that come back during a fight, each with its index. */
  readonly recharging: { at: number; recharge: NonNullable<Supply["recharge"]> }[];
  /** The attacks that take its action. */
  readonly options: Option[] = [];
  /** Those of them that it can pay for as a fight starts. */
  readonly affordable: readonly Option[];
  /** The most that one of them takes of any supply. */
  readonly mostPaid: number;
  /** The healing that takes its action, the strongest first. */
  readonly cures: Usable[] = [];
  /** The other items that take its action: they give effects, or place creatures. */
  readonly aids: Usable[] = [];
  readonly manoeuvres: Usable[] = [];
  readonly triggered: Triggered[] = [];
  /** Its derived values with no stacks and no timed effects. */
  readonly plain: DerivedValues;
  /** The change that ends its turn. */
  readonly turnEnd: Change;
  readonly #derived: Branch;
  readonly #twins = new Map<string, DerivedValues>();
  readonly #lists: (readonly Option[])[] = [];
  #indices = 0;

  constructor(fighter: Fighter, rules: HouseRules, cover: CoverKind = "none") {
    const { weapons, activeDefenses, state, creature } = fighter;
    this.fighter = fighter;
    this.rules = rules;
    this.cover = cover;
    this.turnEnd = padded({ turnEnd: rules.decay });
    this.supplies = [...weapons, ...fighter.rounds, ...activeDefenses];
    this.left = this.supplies.map(({ left }) => left);
    this.recharging = this.supplies.flatMap(({ recharge }, at) => (recharge ? { at, recharge } : []));
    this.plain = new DerivedValues(this, { ...state, stacks: creature.stacks, effects: [] }, false, null);
    this.#derived = { derived: this.plain };
    const played = weapons.filter(
      (weapon) =>
        (actsOnTargets(weapon) || weapon.creatures?.length) && (weapon.system.requires !== "cover" || cover !== "none"),
    );
    const isOption = (weapon: Weapon) => {
      const { action, trigger, manoeuvre } = weapon.system;
      return action === "attack" && !trigger && !manoeuvre && actsOnTargets(weapon);
    };
    for (const weapon of played.filter(isOption))
      for (const rounds of needsAmmunition(weapon.system) ? fittingStacks(weapon.system, fighter.rounds) : [undefined])
        this.options.push(this.#optionOf(weapon, rounds));
    for (const weapon of played) if (!isOption(weapon)) this.#add(weapon);
    this.cures.sort((one, other) => averageOf(other.healing!) - averageOf(one.healing!));
    this.affordable = this.affordableWith(this.left);
    this.mostPaid = Math.max(1, ...this.options.map(({ weapon }) => weapon.system.ammo.perAttack));
  }

  /** The `options` that these supplies can pay for. Equal lists are one object, which caches can compare. */
  affordableWith(left: readonly number[]): readonly Option[] {
    const options = this.options.filter((option) => canPay(option, left));
    const known = this.#lists.find(
      (list) => list.length === options.length && list.every((each, at) => each === options[at]),
    );
    if (!known) this.#lists.push(options);
    return known ?? options;
  }

  /** The creatures that one use of an item places. They have the cover of their placer's side. */
  placedBy({ creatures = [] }: Weapon): Profile[] {
    return creatures.flatMap(({ fighter, count }) =>
      Array<Profile>(Math.min(count, MOST_CREATURES)).fill(profileOf(fighter, this.rules, this.cover)),
    );
  }

  #add(weapon: Weapon): void {
    const { system, effects } = weapon;
    const { action, trigger } = system;
    const rounds = loadedStack(system, fittingStacks(system, this.fighter.rounds), Object.is) ?? undefined;
    const heals = action === "heal" && system.healing;
    const item: Usable = {
      option: this.#optionOf(weapon, rounds),
      isAttack: action === "attack" && actsOnTargets(weapon),
      healing: heals ? withValues(parseFormula(system.healing), referencedBy(this.fighter.creature)) : null,
      placed: this.placedBy(weapon),
      on: targetsFor(weapon),
      turns: system.ends ? FORESIGHT : Math.max(0, ...effects.map(turnsOf)),
    };
    if (trigger)
      this.triggered.push(merged(item, { trigger, aim: aimOfTrigger(trigger, { ...system, area: areaOf(system) }) }));
    else (system.manoeuvre ? this.manoeuvres : heals ? this.cures : this.aids).push(item);
  }

  #optionOf(weapon: Weapon, rounds: Rounds | undefined): Option {
    const reach = reachOf(weapon.system);
    const area = usedArea(weapon.system);
    const isCheaper = ({ system }: Rounds) => system.kind === rounds?.system.kind && system.price < rounds.system.price;
    const option = {
      index: this.#indices++,
      weapon,
      rounds,
      reach,
      area,
      catches: catchOf(area),
      weight: weightOf(weapon, this.fighter.rounds.some(isCheaper)),
      meetsCover: meetsCover(reach, area),
      weaponAt: this.supplies.indexOf(weapon),
      roundsAt: rounds ? this.supplies.indexOf(rounds) : -1,
    };
    // An attack with too many dice, or a placed creature past the limits, is refused now and not in some later fight.
    if (weapon.system.action === "attack") this.plain.attackWith(option);
    this.placedBy(weapon);
    return option;
  }

  /** Whether so little is left of a supply that nothing can use it. One attack may need several rounds. */
  isUsedUp(supply: number, left: number): boolean {
    if (left === 0 || left >= this.mostPaid) return left === 0;
    const firing = this.options.filter(({ roundsAt }) => roundsAt === supply);
    return firing.length > 0 && !firing.some(({ weapon }) => hasRoundsFor(weapon.system, left));
  }

  /** `guardedAt` is the grade of a friend who is its cover. */
  derivedFor(state: State, down: boolean, guardedAt: number | null = null): DerivedValues {
    let branch = down ? stepFrom(this.#derived, "down") : this.#derived;
    for (const status of STATUSES)
      if (state.stacks[status] > 0) branch = stepFrom(stepFrom(branch, status), state.stacks[status]);
    for (const { id } of state.effects) branch = stepFrom(branch, id);
    if (guardedAt !== null) branch = stepFrom(branch, guardedAt);
    return (branch.derived ??= new DerivedValues(this, state, down, guardedAt));
  }

  /** The first of its derived values that came with these facts. All that have them share the odds of that one. */
  twinOf(derived: DerivedValues, facts: unknown[]): DerivedValues {
    const key = JSON.stringify(facts);
    return this.#twins.get(key) ?? this.#twins.set(key, derived).get(key)!;
  }
}

const PROFILES = new WeakMap<Fighter, Profile[]>();

/** A fighter keeps its profile, so later forecasts start with the odds that earlier ones worked out. It must not be changed. */
export function profileOf(fighter: Fighter, rules: HouseRules, cover: CoverKind): Profile {
  const known = (PROFILES.get(fighter) ?? []).filter((profile) => profile.rules === rules);
  const found = known.find((profile) => profile.cover === cover);
  if (found) return found;
  const profile = new Profile(fighter, rules, cover);
  PROFILES.set(fighter, [...known, profile]);
  return profile;
}
