import { expect, test } from "vitest";
import { readDamageLink } from "../../src/cards/link.ts";

test.each([
  ["2d6 direct fire", { dice: "2d6", type: "fire", delivery: "direct" }],
  [" 2D6 + 1  Fire, KINETIC ", { dice: "2D6 + 1", type: "fire", delivery: "kinetic" }],
  ["d10", { dice: "d10", type: "bludgeoning" }],
  ["5 piercing acid 2 AP II", { dice: "5", type: "piercing", element: "acid", potency: 2, ap: 2 }],
  ["1d6 + d4 ap3 ignores armor", { dice: "1d6 + d4", type: "bludgeoning", ap: 3, ignoresArmor: true }],
])("/damage %s", (text, hazard) => {
  expect(readDamageLink(text)).toEqual({ element: "", ...hazard });
});

test.each([
  ["2d6 lava", "lava"],
  ["2d6 fire cold", "cold"],
  ["2d6 fire + 1d4", "+"],
  ["2d6 ap iiii", "ap iiii"],
])("/damage %s is refused for %s", (text, unknown) => {
  expect(readDamageLink(text)).toEqual({ unknown });
});
