import { applyChange, type Change, healthOf, type State } from "../ledger/change.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import { hasRecharged } from "../rules/turns.ts";
import type { Option, Profile, Stance } from "./stance.ts";

/** One creature in one fight. It changes by the ledger's own `applyChange`, as a creature at the table does. */
export class Body {
  readonly profile: Profile;
  /** Its place among all in the fight, the party first. */
  readonly index: number;
  state: State;
  stance: Stance;
  health: number;
  /** What is left of each of its supplies, and the round since which each has been spent. */
  readonly left: number[];
  readonly #spentIn: number[] = [];
  /** How many of each it has used. */
  readonly used: number[];
  /** The boxes that its attacks have marked. */
  dealt = 0;
  wentDown = false;
  /** Who gave it each status that deals damage, so that they are credited with that. */
  afflictedBy: Partial<Record<string, Body>> = {};
  readonly #dying: number | undefined;

  constructor(profile: Profile, index: number, { dyingTurns }: HouseRules) {
    const { state, creature } = profile.fighter;
    [this.profile, this.index, this.state] = [profile, index, state];
    this.health = healthOf(state, profile.stanceOf(state, false).max).value;
    this.stance = profile.stanceOf(state, this.health === 0);
    this.left = profile.supplies.map(({ left }) => left);
    this.used = this.left.map(() => 0);
    this.#dying = creature.isCharacter && dyingTurns > 0 ? dyingTurns : undefined;
  }

  /** Whether a turn's start or end could change it. */
  get hasTimers(): boolean {
    return (
      this.stance !== this.profile.plain &&
      (this.state.dying !== undefined || this.profile.stanceOf(this.state, false) !== this.profile.plain)
    );
  }

  /** `id` is that of the change, which names its turn. */
  apply(change: Change, id: string): void {
    this.state = applyChange(this.state, change, { id, max: this.stance.max, dying: this.#dying });
    const standing = this.profile.stanceOf(this.state, false);
    this.health = healthOf(this.state, standing.max).value;
    this.stance = this.health > 0 ? standing : this.profile.stanceOf(this.state, true);
    this.wentDown ||= this.health === 0;
  }

  canPay({ arm, armAt, roundsAt }: Option): boolean {
    return this.left[armAt]! > 0 && (roundsAt < 0 || this.left[roundsAt]! >= arm.weapon.ammo.perAttack);
  }

  spend(supply: number, round: number, count = 1): void {
    this.#spentIn[supply] ||= round;
    this.left[supply]! -= count;
    this.used[supply]! += count;
  }

  recharge(round: number): void {
    const { supplies } = this.profile;
    for (let at = 0; at < supplies.length; at++) {
      const { recharge } = supplies[at]!;
      if (!recharge || this.left[at] === recharge.max || !hasRecharged(recharge.every, this.#spentIn[at] ?? 0, round))
        continue;
      [this.left[at], this.#spentIn[at]] = [recharge.max, 0];
    }
  }
}
