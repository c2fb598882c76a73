import { expect, test } from "vitest";
import { compareTied, placeAfter, placeBefore, rollersFor, turnsOf } from "../../src/rules/initiative.ts";
import { squadKeyOf } from "../../src/rules/squads.ts";

const hero = (initiative) => ({ id: "hero", name: "Hero", squad: null, initiative, hidden: false });
const rat = (number, initiative = null, hidden = false) => ({
  id: `rat${number}`,
  name: `Rat ${number}`,
  squad: "rats",
  initiative,
  hidden,
});
const idsOf = (members) => members.map(({ id }) => id).join(" ");
const rollers = (order, asked) => [...rollersFor(order, asked)].map(idsOf);

test("a squad is the unlinked tokens of one NPC on one side", () => {
  const raider = { baseActor: "raider", isNpc: true, disposition: -1 };
  const keys = [{}, {}, { disposition: 1 }, { baseActor: "rat" }].map((more) => squadKeyOf({ ...raider, ...more }));
  expect([keys[0] === keys[1], new Set(keys).size]).toEqual([true, 3]);
  expect([squadKeyOf({ ...raider, baseActor: null }), squadKeyOf({ ...raider, isNpc: false })]).toEqual([null, null]);
});

test("members of a squad share a turn only while they share an initiative", () => {
  const turns = turnsOf([rat(1, 9), rat(2, 9), hero(9), rat(3, 4)]);
  expect([...turns.values()].map(idsOf)).toEqual(["rat1 rat2", "hero", "rat3"]);
});

test("in a tie a squad stays together, with Rat 2 before Rat 10", () => {
  expect(idsOf([rat(10, 9), hero(9), rat(2, 9)].sort(compareTied))).toBe("hero rat2 rat10");
});

test("a visible member rolls for its whole squad", () => {
  const order = [rat(1, null, true), rat(2), rat(3), hero(null)];
  expect(rollers(order, order)).toEqual(["rat1 rat2", "rat2 rat2", "rat3 rat2", "hero hero"]);
});

test("a reinforcement takes its squad's initiative, and does not roll", () => {
  const order = [rat(1, 9), rat(2)];
  expect(rollers(order, [order[1]])).toEqual(["rat2 rat1"]);
});

test("a second roll moves those who shared the first, and no member that was set apart", () => {
  const order = [rat(1, 9), rat(2, 9), rat(3, 4)];
  expect(rollers(order, [order[1]])).toEqual(["rat1 rat2", "rat2 rat2"]);
});

test("the tracker steps over a whole squad in both directions, and stops at the ends of the round", () => {
  const order = [hero(12), rat(1, 9), rat(2, 9), rat(3, 4), rat(4, 4)];
  expect([1, 2, 3].map((place) => placeAfter(order, place, () => false))).toEqual([3, 3, null]);
  expect(placeAfter(order, 1, (place) => place === 3)).toBe(4);
  expect([0, 2, 4].map((place) => placeBefore(order, place))).toEqual([null, 0, 2]);
});
