import { applyChange, type Change, healthOf, type State } from "../ledger/change.ts";
import { canBeDying } from "../rules/conditions.ts";
import { isDead } from "../rules/dying.ts";
import { hasRecharged, type Timer } from "../rules/turns.ts";
import type { DerivedValues, Option } from "./derived-values.ts";
import type { Profile } from "./profile.ts";

const countsTurns = ({ turns }: Timer) => turns !== null;

/** One creature in one fight. Its state changes only through the ledger's `applyChange`, as at the table. */
export class Combatant {
  readonly profile: Profile;
  /** Its index among all combatants. The party comes first, and placed creatures last. */
  readonly index: number;
  readonly isParty: boolean;
  /** The creature whose item placed it, and who is credited with its damage. */
  readonly placer: Combatant | undefined;
  /** It has had a turn or has been attacked in melee, so it need not walk to an enemy. */
  isEngaged = false;
  state: State;
  derived: DerivedValues;
  health: number;
  /** The count left of each of the profile's `supplies`. */
  readonly left: number[];
  /** Those of the profile's `options` that it can pay for. */
  options: readonly Option[];
  /** The round in which each supply was first spent, from which its recharge is timed. */
  readonly #spentIn: number[] = [];
  /** The count used of each supply. */
  readonly used: number[];
  /** The health that its enemies have lost to it. */
  dealt = 0;
  /** The health that it has lost to each enemy that has hurt it, by that enemy's index. */
  readonly takenFrom: (number | undefined)[] = [];
  wentDown: boolean;
  readonly hasTriggers: boolean;
  /** The attacker who gave it each status, and who is credited with that status's damage. */
  afflictedBy: Partial<Record<string, Combatant>> = {};
  /** The turns that it takes to die, if it does not die at once. */
  readonly #dying: number | undefined;
  /** The friend whom it is cover for, and the grade of the friend who is cover for it. */
  #ward: Combatant | undefined;
  #guardedAt: number | null = null;
  /** Its derived values as if it were up. */
  #standing: DerivedValues;

  constructor(profile: Profile, index: number, isParty: boolean, placer?: Combatant) {
    const { state, creature } = profile.fighter;
    const { dyingTurns } = profile.rules;
    this.isParty = isParty;
    this.placer = placer;
    this.profile = profile;
    this.index = index;
    this.state = state;
    this.#standing = profile.derivedFor(state, false);
    this.health = healthOf(state, this.#standing.max).value;
    this.derived = this.health > 0 ? this.#standing : profile.derivedFor(state, true);
    this.wentDown = this.health === 0;
    this.hasTriggers = profile.triggered.length > 0;
    this.left = profile.left.slice();
    this.options = profile.affordable;
    this.used = this.left.slice().fill(0);
    this.#dying = canBeDying(creature) && dyingTurns > 0 ? dyingTurns : undefined;
  }

  get name(): string {
    return this.profile.fighter.name;
  }

  /** An NPC that is no ally is dead as soon as it is down. */
  get isDead(): boolean {
    return isDead(this.state.dying) || (this.health === 0 && !canBeDying(this.derived.creature));
  }

  /** Whether a turn's start or end could change it. Most turns have nothing to count down, and are not applied. */
  hasTimers(at: "start" | "end"): boolean {
    const { effects } = this.state;
    const { hasStacks } = this.#standing;
    return (
      this.state.dying !== undefined || (at === "start" ? effects.length > 0 : hasStacks || effects.some(countsTurns))
    );
  }

  /** Whether an item that fires at half health has done so in this combat. Nothing else uses such an item. */
  hasFiredAtHalf(supply: number): boolean {
    return this.used[supply]! > 0 || this.profile.fighter.isPastHalf === true;
  }

  /** `id` names the turn in which the change happens, since dying and timed effects count turns. */
  apply(change: Change, id: string): void {
    const { stacks, effects } = this.state;
    this.state = applyChange(this.state, change, { id, max: this.derived.max, dying: this.#dying });
    this.#derive(stacks !== this.state.stacks || effects !== this.state.effects);
    if (this.#ward && this.derived.guardGrade === null) this.guard(undefined);
  }

  /** Makes it cover for this friend alone, for as long as it guards. */
  guard(friend: Combatant | undefined): void {
    if (this.#ward) this.#ward.#coverWith(null);
    this.#ward = friend;
    if (friend) friend.#coverWith(this.derived.guardGrade);
  }

  #coverWith(grade: number | null): void {
    this.#guardedAt = grade;
    this.#derive(true);
  }

  #derive(hasChanged: boolean): void {
    if (hasChanged) this.#standing = this.profile.derivedFor(this.state, false, this.#guardedAt);
    this.health = healthOf(this.state, this.#standing.max).value;
    this.derived = this.health > 0 ? this.#standing : this.profile.derivedFor(this.state, true);
    this.wentDown ||= this.health === 0;
  }

  spend(supply: number, round: number, count = 1): void {
    this.#spentIn[supply] ||= round;
    this.left[supply]! -= count;
    this.used[supply]! += count;
    if (this.left[supply]! < this.profile.mostPaid) this.options = this.profile.affordableWith(this.left);
  }

  recharge(round: number): void {
    for (const { at, recharge } of this.profile.recharging) {
      if (this.left[at] === recharge.max) continue;
      if (!hasRecharged(recharge.every, this.#spentIn[at] ?? 0, round)) continue;
      this.left[at] = recharge.max;
      this.#spentIn[at] = 0;
      this.options = this.profile.affordableWith(this.left);
    }
  }
}
