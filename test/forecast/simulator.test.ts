import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { adviceFor, adviceFrom, neighboursOf } from "../../src/forecast/advice.ts";
import { readEncounter } from "../../src/forecast/encounter.ts";
import { Forecaster, setupOf } from "../../src/forecast/forecast.ts";
import { fighterNamed } from "../../src/packs/fighters.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { freePlaces } from "../../src/space/placement.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { sum } from "../../src/rules/tables.ts";
import { encounterOf, forecastOf, PARTY } from "./support.ts";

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

test("the advice names the weapon that bounces off, and what one more enemy does", async () => {
  const { setup, forecast } = new Forecaster(await encounterOf(["Enforcer"]), STANDARD_RULES).play(50);
  const words = { name: "Outrider", weapon: "Pump Shotgun", target: "Enforcer", instead: "AP Flechette Shells" };
  expect(adviceFor(setup, forecast)).toContainEqual({ key: "onlyByCritical.load", words });
  const boss = await encounterOf(["Siege Walker"]);
  const alone = new Forecaster(boss, STANDARD_RULES).play(200).forecast;
  const [more] = neighboursOf(boss, alone.verdict);
  expect(adviceFrom(more, new Forecaster(more.encounter, STANDARD_RULES).play(200), alone)).toEqual([
    { key: expect.stringMatching(/^more\.(deadly|hopeless)$/), words: { enemy: "Siege Walker" } },
  ]);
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
