/** A creature's state, and what one change does to it. */
import * as v from "valibot";
import { dyingAfter, isDead, type Life, lifeOf } from "../rules/dying.ts";
import { heal, type Health, isDown, RESTS, settleHealth, wound } from "../rules/health.ts";
import { addStacks, type Stacks, stacksBetween, stacksOf } from "../rules/statuses.ts";
import { asMoney } from "../rules/trade.ts";
import { isTimed, stacksAtEnd, timersAtEnd, timersAtStart } from "../rules/turns.ts";
import { AppliedEffectSchema, Count, Id, Money, StacksSchema, Whole } from "../schema/values.ts";

/** The applied effects that one creature can have. One more ends the oldest. */
const MOST_EFFECTS = 50;

const TimedEffectSchema = v.object({ ...AppliedEffectSchema.entries, fresh: v.optional(v.boolean()) });

/** Health is kept as the count of marked boxes, which a change of maximum leaves alone. */
export const StateSchema = v.object({
  marked: Count,
  necrotic: Count,
  mended: Count,
  stacks: v.pipe(
    StacksSchema,
    v.transform((some) => stacksOf(some)),
  ),
  effects: v.array(TimedEffectSchema),
  dying: v.optional(v.object({ turns: Count, stable: v.boolean(), fresh: v.boolean(), causes: v.array(Id) })),
  /** The short rests since the last long one. */
  shortRests: v.optional(Count),
  /** Absent until money first changes. The actor's stored money stands until then, so a token follows its actor's. */
  money: v.optional(Money),
});
export type State = v.InferOutput<typeof StateSchema>;

/** The part of the state that an actor also has in its ordinary fields. */
export interface Vitals {
  health: Health;
  stacks: Stacks;
}

/** Amounts are not clamped, so that the change can be replayed on another state. */
export const ChangeSchema = v.partial(
  v.object({
    damage: Count,
    necrotic: Count,
    /** In Hits. */
    heal: Count,
    /** An edit by hand: boxes cleared, N boxes added, and the odd Hit on an N box. */
    boxes: Whole,
    necroticBoxes: Whole,
    mended: Count,
    /** The edit is a GM's, which alone can bring back the dead. */
    revives: v.boolean(),
    stabilise: v.boolean(),
    /** A falling maximum has put the creature down. */
    falls: v.boolean(),
    stacks: StacksSchema,
    /** Ends all stacks, and the effects that count turns. */
    clear: v.boolean(),
    /** Ends the effects that last until a rest. */
    rest: v.boolean(),
    restLength: v.picklist(RESTS),
    effects: v.array(TimedEffectSchema),
    /** The ids of effects that end. */
    ends: v.array(Id),
    turnStart: v.boolean(),
    /** The stacks that each status loses at the end of a turn, if it has them. */
    turnEnd: StacksSchema,
    /** The spent uses that a rest or a turn's start brought back, by item id. */
    uses: v.record(Id, Count),
    /** Money that is gained, or spent if negative. It is never clamped, so what is spent twice leaves a debt. */
    money: Money,
    /** The money that the writer saw before the change. The first change of money counts from it. */
    purse: Money,
    /** A transfer brought gear, by these attempts. Gear from any other attempt is a second copy, which came late. */
    arrivals: v.array(Id),
    /** The creature put this many tokens on the map. */
    placed: Count,
  }),
);
export type Change = v.InferOutput<typeof ChangeSchema>;

/** What a change met, besides the creature's state. */
export interface Circumstances {
  /** The change's own id: its card's or its turn's, a hyphen, and its step. */
  id: string;
  max: number;
  /** The turns that the creature would have if it fell: 0 outside combat, and none if it cannot be dying. */
  dying?: number;
}

/** The id of the card or the turn that made a change. */
export const causeOf = (changeId: string) => changeId.replace(/-\w+$/, "");

/** A higher maximum does not raise the dead. */
export const healthOf = ({ marked, necrotic, mended, dying }: State, max: number): Health =>
  settleHealth({ value: isDead(dying) ? 0 : max - marked, max, necrotic, mended });

export const lifeIn = (state: State, max: number): Life => lifeOf(isDown(healthOf(state, max)), state.dying);

export const vitalsOf = (state: State, max: number): Vitals => ({ health: healthOf(state, max), stacks: state.stacks });

export function stateOf({ health, stacks }: Vitals, effects: State["effects"] = []): State {
  const { value, max, necrotic, mended } = settleHealth(health);
  return { marked: max - value, necrotic, mended, stacks: addStacks(stacksOf(), stacks), effects };
}

function changeHealth({ value, max, necrotic: marks, mended }: Health, change: Change): Health {
  const moved = settleHealth({ value: value + (change.boxes ?? 0), max, necrotic: marks, mended });
  const necrotic = moved.necrotic + (change.necroticBoxes ?? 0);
  const edited = settleHealth({ value: moved.value, max, necrotic, mended: change.mended ?? moved.mended });
  return heal(wound(edited, change.damage ?? 0, change.necrotic ?? 0), change.heal ?? 0);
}

/** A change that moves no box keeps the count, even where a lowered maximum has fewer boxes than are marked. */
function changeBoxes(state: State, change: Change, max: number): Pick<State, "marked" | "necrotic" | "mended"> {
  if (isDead(state.dying) && !change.revives) return state;
  const { damage, heal: hits, boxes, necroticBoxes } = change;
  if (!(damage || hits || boxes || necroticBoxes) && change.mended === undefined) return state;
  const before = healthOf(state, max);
  const { value, necrotic, mended } = changeHealth(before, change);
  const isSame = value === before.value && necrotic === before.necrotic && mended === before.mended;
  return isSame ? state : { marked: max - value, necrotic, mended };
}

function changeEffects(before: State["effects"], change: Change): State["effects"] {
  const { effects: gained = [], ends = [], clear, rest, turnStart, turnEnd } = change;
  if (before.length + gained.length === 0) return before;
  const dries = rest || (change.stacks?.burning ?? 0) < 0;
  const touchesEffects = dries || clear || turnStart || turnEnd || gained.length + ends.length > 0;
  if (!touchesEffects && before.length <= MOST_EFFECTS) return before;
  const started = turnStart ? timersAtStart(before) : before;
  const kept = (turnEnd ? timersAtEnd(started) : started).filter((effect) => {
    const { id, group, statuses, untilRest } = effect;
    if ((clear && isTimed(effect)) || (rest && untilRest) || ends.includes(id)) return false;
    if (dries && statuses.includes("soaked")) return false;
    return !gained.some((other) => other.id === id || (group && other.group === group));
  });
  kept.push(...gained);
  return kept.length > MOST_EFFECTS ? kept.slice(-MOST_EFFECTS) : kept;
}

function changeStacks(before: Stacks, { clear, stacks: gains, turnEnd }: Change): Stacks {
  const decays = turnEnd && Object.values(before).some(Boolean);
  const left = clear ? stacksOf() : decays ? stacksAtEnd(before, turnEnd) : before;
  return gains && Object.keys(gains).length > 0 ? addStacks(left, gains) : left;
}

export function applyChange(state: State, change: Change, { id, max, dying: turns }: Circumstances): State {
  const { marked, necrotic, mended } = changeBoxes(state, change, max);
  const stacks = changeStacks(state.stacks, change);
  const effects = changeEffects(state.effects, change);
  const staysDead = isDead(state.dying) && !change.revives;
  const isDownNow = staysDead || marked >= max;
  const dying =
    !state.dying && (turns === undefined || !isDownNow)
      ? undefined
      : dyingAfter(state.dying, {
          cause: causeOf(id),
          turns,
          wasDown: isDown(healthOf(state, max)) && !(change.falls && !state.dying),
          isDown: isDownNow,
          wounded: Boolean(change.damage),
          tended: Boolean(change.heal || change.stabilise),
          turnStart: change.turnStart,
          turnEnd: Boolean(change.turnEnd),
        });
  const shortRests = change.restLength === "long" ? 0 : (state.shortRests ?? 0) + Number(change.restLength === "short");
  const money = change.money ? asMoney((state.money ?? change.purse ?? 0) + change.money) : state.money;
  const after: State = { marked, necrotic, mended, stacks, effects };
  if (dying) after.dying = dying;
  if (shortRests > 0) after.shortRests = shortRests;
  if (money !== undefined) after.money = money;
  return after;
}

/** A miss, a hit that does nothing, or the start or the end of a turn, which have no amounts of their own. */
export function isEmpty({ stacks = {}, effects = [], ends = [], ...change }: Change): boolean {
  const { damage, heal: hits, boxes, necroticBoxes, mended, clear, stabilise, falls, money } = change;
  const amounts = [damage, hits, boxes, necroticBoxes, clear, stabilise, falls, money, effects.length, ends.length];
  return mended === undefined && ![...amounts, change.placed, ...Object.values(stacks)].some(Boolean);
}

/** The edit that takes one set of vitals to another with the same maximum. */
export function editBetween(before: Vitals, after: Vitals): Change {
  const wanted = settleHealth(after.health);
  const edit: Change = {};
  const soFar = () => changeHealth(before.health, edit);
  if (wanted.value !== soFar().value) edit.boxes = wanted.value - soFar().value;
  if (wanted.necrotic !== soFar().necrotic) edit.necroticBoxes = wanted.necrotic - soFar().necrotic;
  if (wanted.mended !== soFar().mended) edit.mended = wanted.mended;
  const stacks = stacksBetween(before.stacks, addStacks(stacksOf(), after.stacks));
  return Object.keys(stacks).length > 0 ? { ...edit, stacks } : edit;
}
