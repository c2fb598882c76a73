import fc from "fast-check";
import { expect, test } from "vitest";
import { heal, isDown, restHits, settleHealth, wound } from "../../src/rules/health.ts";
import { check, whole } from "./support.ts";

const row = (value, necrotic = 0, mended = 0) => ({ value, max: 20, necrotic, mended });
const anyHealth = fc.tuple(whole(0, 20), whole(0, 20), whole(0, 1)).map((values) => settleHealth(row(...values)));

test("damage stops at 0, and marks no more N than it marks boxes", () => {
  expect([wound(row(10, 1), 7, 3), wound(row(4), 11, 11)]).toEqual([row(3, 4), row(0, 4)]);
  expect([row(0), row(1)].map(isDown)).toEqual([true, false]);
});

test.each([
  ["plain boxes first", row(13, 4), 5, row(17, 3)],
  ["an odd Hit is kept", row(18, 2), 1, row(18, 2, 1)],
  ["and the next completes the box", row(18, 2, 1), 1, row(19, 1)],
  ["the odd Hit waits for plain boxes", row(15, 2, 1), 2, row(17, 2, 1)],
  ["nothing is kept past the maximum", row(19, 1), 9, row(20)],
])("healing: %s", (_, before, hits, after) => {
  expect(heal(before, hits)).toEqual(after);
});

test("two heals equal their sum", () => {
  check(anyHealth, whole(0, 25), whole(0, 25), (health, one, other) => {
    expect(heal(heal(health, one), other)).toEqual(heal(health, one + other));
  });
});

test("a wound takes as many Hits to heal as it marked boxes and N boxes", () => {
  check(whole(1, 20), whole(0, 20), (damage, necrotic) => {
    const hurt = wound(row(20), damage, necrotic);
    const hits = damage + hurt.necrotic;
    return heal(hurt, hits).value === 20 && heal(hurt, hits - 1).value === 19;
  });
});

test("values out of the row are brought back, plain boxes clearing first", () => {
  expect([row(25, 3, 1), row(-2, -1), row(18, 5, 7)].map(settleHealth)).toEqual([row(20), row(0), row(18, 2, 1)]);
});

test("a short rest heals a quarter, rounding up, and a long one the whole", () => {
  expect([restHits("short", 21), restHits("long", 21)]).toEqual([6, 21]);
});
