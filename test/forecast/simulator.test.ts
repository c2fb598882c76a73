import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readEncounter } from "../../src/forecast/encounter.ts";
import { Fight } from "../../src/forecast/fight.ts";
import { Forecaster, setupOf } from "../../src/forecast/forecast.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { freePlaces } from "../../src/space/placement.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { sum } from "../../src/rules/tables.ts";
import { carrying, encounterOf, forecastOf, PARTY } from "./support.ts";

test.each(JSON.parse(readFileSync("test/cases/duels.json", "utf8")))(
  "the duel $name comes within 0.015",
  async (duel) => {
    const { win } = new Forecaster(await readEncounter(duel, fighterNamed), STANDARD_RULES).play(20_000).forecast;
    expect(Math.abs(win - duel.exactWin)).toBeLessThan(0.015);
  },
);

test("a seed gives one forecast, in however many steps, and its figures agree with each other", async () => {
  const names = ACTOR_PACKS.enemies.documents.map(({ name }) => name);
  const given = fc.tuple(
    fc.array(fc.constantFrom(...names), { minLength: 1, maxLength: 5 }),
    fc.nat(),
    fc.constantFrom("spread", "focus"),
  );
  const property = fc.asyncProperty(given, async ([foes, seed, fire]) => {
    const encounter = await encounterOf(foes, { fire });
    const { forecast } = new Forecaster(encounter, STANDARD_RULES, seed).play(12);
    expect(new Forecaster(encounter, STANDARD_RULES, seed).play(5).play(7).forecast).toEqual(forecast);
    expect(sum(forecast.wins)).toBeCloseTo(forecast.win);
    for (const { down, dead, health, healthLost } of forecast.party)
      expect([dead <= down, down <= forecast.someoneDown, healthLost <= health]).toEqual([true, true, true]);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test("enemies who focus their fire put someone down more often", async () => {
  const [spread, focus] = await Promise.all(["spread", "focus"].map((fire) => forecastOf(["6 Raider"], 400, { fire })));
  expect(focus.someoneDown).toBeGreaterThan(spread.someoneDown + 0.1);
});

test("NPCs of one actor on one side share a turn, whatever their names, unless the house rule is off", () => {
  const raider = fighterNamed("Raider");
  const outrider = fighterNamed("Outrider");
  const renamed = { ...raider, name: "Lookout" };
  const namesake = { ...fighterNamed("Husk"), name: "Raider" };
  const encounter = { party: [raider, raider], foes: [raider, namesake, renamed, outrider, outrider], fire: "spread" };
  expect(setupOf(encounter, STANDARD_RULES).turns).toEqual([[0, 1], [2, 4], [3], [5], [6]]);
  expect(setupOf(encounter, { ...STANDARD_RULES, squads: false }).turns).toHaveLength(7);
});

test("a party that is all down dies, and one that wins mostly lives", async () => {
  const wipe = await forecastOf(["4 Iron Tyrant"], 20);
  expect([wipe.win, ...wipe.party.map(({ dead }) => dead)]).toEqual([0, 1, 1, 1, 1]);
  const { win, party } = await forecastOf(["Siege Walker"], 100);
  for (const { dead } of party) expect([dead >= 1 - win - 1e-9, dead < 0.5]).toEqual([true, true]);
});

test("an attack with an area is the only one of its turn, though its user has two attacks to an action", async () => {
  const barrage = { parts: [{ dice: "5d8", type: "piercing" }], range: 90, blast: 10, uses: { max: 1 } };
  const walker = carrying(fighterNamed("Siege Walker"), "Barrage", barrage);
  const setup = setupOf({ ...(await encounterOf(["Siege Walker"])), foes: [walker] }, STANDARD_RULES);
  const { weapons } = walker;
  const turns = [];
  function note({ type, who, item }) {
    if (who === PARTY.length && type === "turnStart") turns.push([]);
    if (who === PARTY.length && type === "use") turns.at(-1).push(weapons.find(({ id }) => id === item).name);
  }
  for (let seed = 0; seed < 30; seed++) new Fight(setup, seededRoller(seed), note).play();
  const kinds = new Set(turns.map((names) => names.join(", ")));
  expect([...kinds].filter((names) => names.includes("Barrage"))).toEqual(["Barrage"]);
  expect(kinds).toContain("Crushing Blow, Crushing Blow");
});

test("more attacks to an action than a forecast can play are refused before any fight", () => {
  const raider = fighterNamed("Raider");
  const foes = [{ ...raider, creature: { ...raider.creature, attacks: 999 } }];
  expect(() => setupOf({ party: [raider], foes, fire: "spread" }, STANDARD_RULES)).toThrow(
    expect.objectContaining({ fault: "attacks", words: { name: "Raider", count: 999, most: 10 } }),
  );
});

test("placed tokens overlap nothing, and stay on the scene", () => {
  const size = fc.record({ width: fc.integer({ min: 1, max: 3 }), height: fc.integer({ min: 1, max: 3 }) });
  const squaresOf = ({ x, y, width, height }) =>
    Array.from({ length: width * height }, (_, at) => `${x + (at % width)} ${y + Math.floor(at / width)}`);
  const property = fc.property(fc.array(size, { maxLength: 20 }), fc.integer({ min: -5, max: 9 }), (sizes, x) => {
    const taken = { x: 3, y: 1, width: 2, height: 2 };
    const places = freePlaces({ x, y: 1 }, sizes, [taken]);
    const squares = [taken, ...places].flatMap(squaresOf);
    expect([places.length, new Set(squares).size, squares.join().includes("-")]).toEqual([
      sizes.length,
      squares.length,
      false,
    ]);
  });
  fc.assert(property, { seed: 1 });
});

describe("npm run forecast", () => {
  function run(text, ...options) {
    const file = join(mkdtempSync(join(tmpdir(), "forecast-")), "fights.json");
    writeFileSync(file, text);
    return spawnSync(process.execPath, ["--import", "tsx", "tools/forecast.ts", file, ...options], {
      encoding: "utf8",
    });
  }

  test("it reads a file with a byte order mark, and names as people type them", async () => {
    const { stdout } = run(`\uFEFF${JSON.stringify([{ party: PARTY, foes: [" 3x  raiders "] }])}`, "--fights", "60");
    expect(JSON.parse(stdout)).toMatchObject([await forecastOf(["3 Raider"], 60)]);
  });

  test("it names the place of a fault, and prints no forecast", () => {
    const { status, stdout, stderr } = run(JSON.stringify([{ party: PARTY, foes: ["Raider", "Radier"] }]));
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^Encounter 1: foes.1 is "Radier", and no creature has that name/);
  });

  test("it refuses a weapon with too many dice by name", () => {
    const giant = { name: "Giant", health: 50, weapon: { parts: [{ dice: "200d100", type: "force" }] } };
    const { status, stdout, stderr } = run(JSON.stringify({ party: [giant], foes: [{ ...giant, health: 999_999 }] }));
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/^Encounter 1: Giant's weapon rolls 200 dice, and a forecast takes at most 50/);
  });
});

test.each([
  [["47 Scavenger"], "tooMany"],
  [["99999999999999 Scavenger"], "tooMany"],
  [["0 Raider"], "empty"],
  [[{ weapon: { parts: [{ dice: "2d", type: "fire" }] } }], "invalid"],
  [[{ armour: "heavy", weapon: { parts: [] } }], "invalid"],
])("the foes %j are refused as %s", async (foes, fault) => {
  await expect(encounterOf(foes)).rejects.toMatchObject({ fault });
});
