import { expect, test } from "vitest";
import { compareHeld, renamedFor, starsFor } from "../../src/rules/ranks.ts";
import { stemOf } from "../../src/rules/squads.ts";

test.each([
  ["Raider 2", "", "Veteran", "Veteran Raider 2"],
  ["Veteran Raider (7)", "Veteran", "Elite", "Elite Raider (7)"],
  ["Angry Veteran Raider", "Veteran", "", "Angry Raider"],
  ["Veteran Bob", "Veteran", "", "Bob"],
  ["Veteran", "Veteran", "", "Raider"],
  ["Raider 4", "Veteran", "Veteran", "Veteran Raider 4"],
  ["Bob", "Veteran", "Veteran", "Bob"],
  ["Villager 2", "", "Elite", "Villager 2"],
  ["Raiders' Dog", "", "Elite", "Raiders' Dog"],
  ["Elite Raider", "", "Elite", "Elite Raider"],
  ["Elite Raider", "", "", "Elite Raider"],
])("a Raider named %j, with %j put in, is named for the rank %j: %j", (name, added, rank, expected) => {
  expect(renamedFor({ name, added }, "Raider", rank).name).toBe(expected);
});

test("any three ranks in turn, and then none, give back the name, and no step needs a second", () => {
  const ranks = ["", "Veteran", "Old Hand", "Hand", "Raider", "$&"];
  const orders = ranks.flatMap((one) => ranks.flatMap((two) => ranks.map((three) => [one, two, three, ""])));
  for (const name of ["Raider", "Raider 12", "Old Raider", "Veteran Raider (2)", "Villager"])
    for (const order of orders) {
      let token = { name, added: "" };
      for (const rank of order) {
        token = renamedFor(token, "Raider", rank);
        expect(renamedFor(token, "Raider", rank)).toEqual(token);
      }
      expect(token, order.join()).toEqual({ name, added: "" });
    }
});

test("a token's own rank counts before its actor's, and then the latest", () => {
  const held = [
    { id: "a", isOwn: false, sort: 9 },
    { id: "b", isOwn: true, sort: 1 },
    { id: "d", isOwn: true, sort: 2 },
    { id: "c", isOwn: true, sort: 2 },
  ];
  expect(held.sort(compareHeld).map(({ id }) => id)).toEqual(["c", "d", "b", "a"]);
});

test("stars go by a rank's level", () => {
  expect([1, 4, 5, 7, 10, 99].map(starsFor)).toEqual([1, 1, 2, 2, 3, 5]);
});

test("a number that ends an enemy's own name is not taken for a ranked token's", () => {
  expect(["Veteran Unit 7", "Veteran Unit 7 2"].map((name) => stemOf(name, "Unit 7"))).toEqual(
    Array(2).fill("Veteran Unit 7"),
  );
});
