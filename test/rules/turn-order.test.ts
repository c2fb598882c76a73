import { expect, test } from "vitest";
import { turnEvents } from "../../src/rules/turn-order.ts";

const at = (round, current, order = "abc") => ({ round, current, order: order.split("") });

test.each([
  ["the combat begins", at(0, null), at(1, "a"), "start 1a"],
  ["the next turn", at(1, "a"), at(1, "b"), "end 1a, start 1b"],
  ["the round ends", at(1, "c"), at(2, "a"), "end 1c, start 2a"],
  ["a lone combatant", at(1, "a", "a"), at(2, "a", "a"), "end 1a, start 2a"],
  ["a turn is jumped over", at(1, "a"), at(1, "c"), "end 1a, skip 1b, start 1c"],
  ["turns are jumped over across a round", at(1, "b"), at(2, "b"), "end 1b, skip 1c, skip 2a, start 2b"],
  ["the current one is removed", at(1, "a"), at(1, "b", "bc"), "end 1a, start 1b"],
  ["another is removed", at(1, "b"), at(1, "b", "bc"), ""],
  ["the last one is removed", at(1, "a", "a"), at(1, null, ""), "end 1a"],
  ["back a turn", at(1, "b"), at(1, "a"), "start 1a"],
  ["back a round", at(2, "a"), at(1, "c"), "start 1c"],
  ["back to before the start", at(1, "a"), at(0, null), ""],
])("%s", (_, from, to, events) => {
  expect(
    turnEvents(from, to)
      .map(({ phase, round, combatant }) => `${phase} ${round}${combatant}`)
      .join(", "),
  ).toBe(events);
});
