/** A seeded sample of what `npm run balance` measures. docs/balance.md has the method. */
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { BOSSES } from "../../src/packs/content/bosses.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { entriesOf } from "../../src/rules/tables.ts";
import { armor } from "../../tools/balance/armor.ts";
import { bosses, ESCORTS } from "../../tools/balance/bosses.ts";
import { evenFight, forecastOf, LEVELS, MIXED, rankedFor } from "../../tools/balance/fights.ts";
import { manoeuvres } from "../../tools/balance/manoeuvres.ts";
import { ranks } from "../../tools/balance/ranks.ts";
import { search } from "../../tools/balance/search.ts";
import { isMet, medianOf, textOf } from "../../tools/balance/table.ts";
import { talents } from "../../tools/balance/talents.ts";
import { weapons } from "../../tools/balance/weapons.ts";
import { wieldersOf } from "../../tools/balance/wielders.ts";
import { slowTest } from "../support/versions.ts";

const expectMet = (table) => expect(isMet(table), textOf("The table", table)).toBe(true);

describe("a small sample meets the goal for", () => {
  test("bosses", () => expectMet(bosses({ fights: 60 }, ["Warlord"])));
  test("manoeuvres", () => expectMet(manoeuvres({ levels: [1] })));
  test("armor", () => expectMet(armor({ fights: 40 }, ["superheavy"])));
  test("weapons", () => expectMet(weapons({ fights: 80, levels: [1] }, ["Pump Shotgun", "Machete"])));
  test("ranks", () => expectMet(ranks({ levels: [4] }, ["Enforcer"])));
  test("the search", () => expectMet(search({ fights: 150, levels: [1] }, [3], ["hard"])));

  test("talents, and one that the forecast cannot play is in no median", () => {
    const table = talents({ fights: 60, levels: [4] }, ["Powder Keg", "Combat Stims"]);
    expectMet(table);
    const [stims, keg] = table.rows;
    const [gain, median] = stims.cells.slice(4);
    expect([median, keg.cells[2], keg.isMet]).toEqual([gain, "not measured", null]);
  });
});

describe("a larger sample meets the goal for", () => {
  slowTest("bosses", () => expectMet(bosses({ fights: 100 })), 180_000);
  slowTest("manoeuvres", () => expectMet(manoeuvres({ levels: LEVELS })));
  slowTest("armor", () => expectMet(armor({ fights: 300 })), 180_000);
  slowTest("weapons", () => expectMet(weapons({ fights: 300, levels: [1] })), 180_000);
  slowTest("the search", () => expectMet(search({ fights: 300, levels: [1, 7] }, [3])), 300_000);
  slowTest("ranks", () => expectMet(ranks({ levels: LEVELS }, ["Raider"])));
  slowTest(
    "talents",
    () => expectMet(talents({ fights: 300, levels: LEVELS }, ["Storm Caller", "Overpenetration", "Juggernaut"])),
    180_000,
  );
});

slowTest("an even fight is still near even with other dice", () => {
  const party = wieldersOf("carbine", { mediumArmor: 1 }, 4);
  const { foes } = evenFight(
    party,
    MIXED.map((name) => rankedFor(4, name)),
    300,
  );
  expect(Math.abs(forecastOf(party, foes, 500, "other").win - 0.5)).toBeLessThan(0.15);
});

test("a goal is missed if one row misses it, or if nothing was measured", () => {
  const tableOf = (...verdicts) => ({
    goal: "",
    columns: ["Name"],
    rows: verdicts.map((verdict) => ({ cells: ["x"], isMet: verdict })),
  });
  expect([tableOf(true, null), tableOf(true, false), tableOf(null)].map(isMet)).toEqual([true, false, false]);
  expect(textOf("armor", tableOf(true, false))).toMatch(/^## armor: MISSED\n[^]*\| x +\| met +\|\n\| x +\| MISSED \|$/);
});

test("the median of an even count is halfway between the middle two", () => {
  expect([medianOf([9, 1, 2]), medianOf([10, 1, 2, 4])]).toEqual([2, 3]);
});

test.each(entriesOf(BOSSES))("the notes of %s give the level and the escort that are measured", (key, boss) => {
  const escort = ESCORTS[key] ? `an escort of ${ESCORTS[key].join(" ")}` : "no escort";
  expect(boss.notes).toContain(`level ${boss.level}, with ${escort}`);
});

test("there is a boss for levels 1, 4, 7 and 10, and each of those has a phase at half health", () => {
  const phased = ACTOR_PACKS.enemies.documents.filter(
    ({ system, items }) => system.boss && items.some((item) => item.system.trigger === "halfHealth"),
  );
  expect(phased.map(({ system }) => system.level)).toEqual(LEVELS);
});

slowTest.each([
  [["manoeuvres"], 0, /## manoeuvres: met[^]*\nmanoeuvres met/],
  [["armour"], 2, /There is no table named "armour"/],
  [["--fights", "5"], 2, /--fights takes a whole number from 100/],
  [["--seed"], 2, /Usage: npm run balance/],
])("the command, given %j, exits with %i", (args, status, says) => {
  const run = spawnSync(process.execPath, ["--import", "tsx", "tools/balance/main.ts", ...args], { encoding: "utf8" });
  expect([run.status, run.stdout + run.stderr]).toEqual([status, expect.stringMatching(says)]);
});
