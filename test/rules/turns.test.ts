import { expect, test } from "vitest";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { stacksOf } from "../../src/rules/statuses.ts";
import { stacksAtEnd, ticksOf, timersAtEnd, timersAtStart } from "../../src/rules/turns.ts";

const ALL = stacksOf({ burning: 1, chilled: 3, distracted: 1, corroding: 2, stunned: 4 });

test("each status loses a stack at the end of a turn, but Burning, and none goes below 0", () => {
  expect(stacksAtEnd(ALL, STANDARD_RULES.decay)).toEqual(
    stacksOf({ burning: 1, chilled: 2, corroding: 1, stunned: 3 }),
  );
  expect(stacksAtEnd(stacksOf({ chilled: 1, burning: 1 }), { chilled: 2, stunned: 1 })).toEqual(
    stacksOf({ burning: 1 }),
  );
});

test("Burning ticks before Corroding, as Direct damage with no roll to hit and no Elemental Effect", () => {
  const ticks = ticksOf({ value: 1 }, ALL, STANDARD_RULES);
  const direct = (faces, type) => ({
    roll: null,
    elemental: false,
    ap: 0,
    parts: [{ dice: [{ count: 1, faces }], type, delivery: "direct" }],
  });
  expect(ticks).toMatchObject([
    { status: "burning", attack: direct(6, "fire") },
    { status: "corroding", attack: direct(4, "acid") },
  ]);
});

test("nothing ticks on a creature that is down, or that has no such stack", () => {
  expect(ticksOf({ value: 0 }, ALL, STANDARD_RULES)).toEqual([]);
  expect(ticksOf({ value: 9 }, stacksOf({ chilled: 1 }), STANDARD_RULES)).toEqual([]);
});

test("an effect lasts for whole turns of its target, not counting the one in which it is gained", () => {
  const gained = [
    { turns: 2, fresh: true },
    { turns: null, fresh: true },
  ];
  const turn = (effects) => timersAtEnd(timersAtStart(effects));
  const left = (effects) => effects.map(({ turns }) => turns);
  expect([timersAtEnd(gained), turn(gained), turn(turn(gained))].map(left)).toEqual([[2, null], [1, null], [null]]);
});
