import * as v from "valibot";
import { Count, GainsSchema, Id, StacksSchema, Whole } from "../schemas.ts";
import { heal, settleHealth, wound } from "../rules/health.ts";
import { addStacks, STATUSES, stacksOf } from "../rules/statuses.ts";
import { tableOf } from "../rules/tables.ts";

/** The effects from abilities that one creature can bear. One more ends the oldest. */
const MOST_EFFECTS = 50;

/** An ability's effect on its bearer, with the turns that it has left. */
const TimerSchema = v.object({ id: Id, turns: v.nullable(Count) });
type Timer = v.InferOutput<typeof TimerSchema>;

export const StateSchema = v.object({
  health: v.object({ value: Count, max: Count, necrotic: Count, mended: Count }),
  stacks: StacksSchema,
  effects: v.array(TimerSchema),
});
export type State = v.InferOutput<typeof StateSchema>;

/** The part of a creature's state that stands in its ordinary fields. */
export type Vitals = Pick<State, "health" | "stacks">;

/** What happens to a creature, in unclamped amounts, so that it can be played again on another state. */
export const ChangeSchema = v.partial(
  v.object({
    damage: Count,
    necrotic: Count,
    /** In Hits. */
    heal: Count,
    /** An edit by hand: boxes cleared, N boxes marked, and two figures that are set outright. */
    boxes: Whole,
    marks: Whole,
    max: Count,
    mended: Count,
    stacks: GainsSchema,
    /** Ends all stacks and timed effects. */
    clear: v.boolean(),
    effects: v.array(TimerSchema),
    ends: v.array(Id),
    /** Timed effects lose a turn. */
    turnEnds: v.boolean(),
  }),
);
export type Change = v.InferOutput<typeof ChangeSchema>;

export const isEmpty = ({ stacks = {}, effects = [], max, mended, ...amounts }: Change) =>
  max === undefined &&
  mended === undefined &&
  effects.length === 0 &&
  ![...Object.values(stacks), ...Object.values(amounts)].some(Boolean);

function changeHealth(before: State["health"], change: Change): State["health"] {
  const resized = settleHealth({ ...before, max: change.max ?? before.max });
  const moved = settleHealth({ ...resized, value: resized.value + (change.boxes ?? 0) });
  const necrotic = moved.necrotic + (change.marks ?? 0);
  const edited = settleHealth({ ...moved, necrotic, mended: change.mended ?? moved.mended });
  return heal(wound(edited, change.damage ?? 0, change.necrotic ?? 0), change.heal ?? 0);
}

function changeEffects(before: Timer[], { effects: gained = [], ends = [], clear, turnEnds }: Change): Timer[] {
  return before
    .map(({ id, turns }) => ({ id, turns: turns !== null && turnEnds ? turns - 1 : turns }))
    .filter(({ turns }) => turns === null || (turns > 0 && !clear))
    .filter(({ id }) => !ends.includes(id) && !gained.some((again) => again.id === id))
    .concat(gained)
    .slice(-MOST_EFFECTS);
}

export const applyChange = (state: State, change: Change): State => ({
  health: changeHealth(state.health, change),
  stacks: addStacks(change.clear ? stacksOf() : state.stacks, change.stacks ?? {}),
  effects: changeEffects(state.effects, change),
});

/** The edit that takes one set of vitals to another. */
export function editBetween(before: Vitals, after: Vitals): Change {
  const wanted = settleHealth(after.health);
  const edit: Change = {};
  const soFar = () => changeHealth(before.health, edit);
  if (wanted.max !== before.health.max) edit.max = wanted.max;
  if (wanted.value !== soFar().value) edit.boxes = wanted.value - soFar().value;
  if (wanted.necrotic !== soFar().necrotic) edit.marks = wanted.necrotic - soFar().necrotic;
  if (wanted.mended !== soFar().mended) edit.mended = wanted.mended;
  const moved = STATUSES.filter((status) => after.stacks[status] !== before.stacks[status]);
  if (moved.length) edit.stacks = tableOf(moved, (status) => after.stacks[status] - before.stacks[status]);
  return edit;
}
