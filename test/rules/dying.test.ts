import fc from "fast-check";
import { expect, test } from "vitest";
import { dyingAfter, isDefeated, lifeOf } from "../../src/rules/dying.ts";

const EVENTS = {
  fall: { wasDown: false, wounded: true },
  edit: { wasDown: false },
  wound: { wounded: true },
  graze: {},
  tend: { tended: true },
  heal: { tended: true, isDown: false },
  start: { turnStart: true },
  end: { turnEnd: true },
  peace: { turns: 0 },
  ambush: { turns: 0, wasDown: false, wounded: true },
  stab: { turns: 0, wounded: true },
  off: { turns: undefined },
};

/** Each word is an event. Words that end in the same digit have the same cause. */
function lifeAfter(story) {
  let [dying, down] = [undefined, true];
  for (const [index, word] of story.split(" ").entries()) {
    const [, name, cause] = /^(\D+)(\d?)$/.exec(word);
    const happening = { cause: cause || `own${index}`, turns: 3, wasDown: true, isDown: true, ...EVENTS[name] };
    [dying, down] = [dyingAfter(dying, happening), happening.isDown];
  }
  const { state, turns } = lifeOf(down, dying);
  return state === "dying" ? turns : state;
}

test.each([
  ["fall", 3],
  ["edit", 3],
  ["fall end", 3],
  ["fall1 start1 end1", 3],
  ["fall start", 3],
  ["fall start end", 2],
  ["fall end start end start end", 1],
  ["fall start end start end start end", "dead"],
  ["fall1 wound1", 3],
  ["fall wound2 wound2", 2],
  ["fall wound2 wound3 wound2", 1],
  ["fall start graze", 3],
  ["fall wound wound wound", "dead"],
  ["fall wound wound wound tend peace off", "dead"],
  ["fall wound heal", "up"],
  ["fall wound tend start end", "stable"],
  ["fall wound tend wound", 3],
  ["fall peace", "stable"],
  ["ambush", "stable"],
  ["ambush stab", "stable"],
  ["ambush wound", 3],
  ["start end peace", "down"],
  ["wound", 3],
  ["fall off", "down"],
])("%s leaves a character at %s", (story, expected) => {
  expect(lifeAfter(story)).toBe(expected);
});

test("nobody dies of fewer than three later turns and Wounds", () => {
  const events = fc.array(fc.constantFrom("wound", "graze", "tend", "start", "end", "peace"), { maxLength: 12 });
  const holds = (story) =>
    lifeAfter(["fall", ...story].join(" ")) !== "dead" ||
    story.filter((word) => /wound|end$/.test(word) && word !== "tend").length >= 3;
  fc.assert(fc.property(events, holds), { seed: 13, numRuns: 500 });
});

test("the dying and the stable are not defeated", () => {
  expect(["up", "down", "dying", "stable", "dead"].filter((state) => isDefeated({ state }))).toEqual(["down", "dead"]);
});
