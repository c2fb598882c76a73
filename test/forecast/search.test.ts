import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { Fight } from "../../src/forecast/fight.ts";
import { adjustFight } from "../../src/forecast/search/adjust.ts";
import { answerOf, readWishes } from "../../src/forecast/search/request.ts";
import { searchFights } from "../../src/forecast/search/search.ts";
import { fightersOf, finish, isUsualEnemy, MOST_PLAYED, nameOfRow } from "../../src/forecast/search/wishes.ts";
import { candidateNamed, fighterNamed, sourceNamed, usualCandidates } from "../../src/packs/fighters.ts";
import { sum } from "../../src/rules/tables.ts";
import { say } from "../../tools/words.ts";
import { slowTest } from "../support/versions.ts";
import { forecastOf, PARTY, sketched } from "./support.ts";

const party = PARTY.map(fighterNamed);
const poolOf = (...names) => names.map(candidateNamed);
const homebrew = (name, fighter) => ({ name, fighter, boss: false, handle: name, ranked: [] });
const search = (wishes) =>
  finish(searchFights({ party, want: "fair", pool: usualCandidates(), fights: 100, ...wishes }));
const namesIn = ({ offers }) => offers.map(({ rows }) => rows.map(nameOfRow));
const piercing = (dice) => [{ dice, type: "piercing" }];

/** One sketched character, against whom fights are quick to play. */
const loner = await sketched(piercing("2d6"), { kind: "character", name: "Loner", bonus: 5, health: 60 });
const thug = homebrew("Thug", await sketched(piercing("1d6"), { health: 5 }));
const tank = homebrew("Tank", await sketched(piercing("1d6"), { health: 5, grade: 6 }));

afterEach(() => vi.restoreAllMocks());

describe("a search of the compendium", () => {
  let found;
  beforeAll(() => {
    found = search({});
  });

  test("offers three fights that share no kind of enemy, within the limits", () => {
    const kinds = found.offers.flatMap(({ rows }) => rows.map(({ foe }) => foe.fighter.baseActor));
    expect([found.offers.length, found.nothing, new Set(kinds).size]).toEqual([3, null, kinds.length]);
    for (const { rows, forecast } of found.offers) {
      expect(forecast.verdict).toBe("fair");
      expect(rows.length).toBeLessThanOrEqual(3);
      expect(fightersOf(rows).length).toBeLessThanOrEqual(12);
      expect(fightersOf(rows.filter(({ foe }) => foe.boss)).length).toBeLessThanOrEqual(1);
    }
  });

  test("gives names that, given back as foes, have the same forecast", async () => {
    expect(await forecastOf(namesIn(found)[0], 100)).toEqual(found.offers[0].forecast);
  });

  test("says a whole sentence of each", () => {
    for (const { hook } of answerOf(found, say).offers) expect(hook).not.toMatch(/undefined|NaN|\{/);
  });

  slowTest("gives other fights for another seed", () => {
    const names = [found, search({ seed: 2 })].flatMap(namesIn).map(String);
    expect(new Set(names).size).toBe(6);
  });
});

test("a kept row is in every offer, and counts towards the limits", () => {
  const keep = [{ foe: candidateNamed("Veteran Raider"), count: 2 }];
  const pool = poolOf("Raider", "Howler", "Enforcer", "Sniper");
  const { offers } = search({ keep, pool, mostKinds: 2, mostEnemies: 7 });
  expect(offers).toHaveLength(3);
  for (const { rows } of offers) {
    expect(rows.map(nameOfRow)).toEqual(["2 Veteran Raider", expect.not.stringContaining("Raider")]);
    expect(fightersOf(rows).length).toBeLessThanOrEqual(7);
  }
});

test("a step plays one fight at most, progress never falls, and every fight is counted", () => {
  const play = vi.spyOn(Fight.prototype, "play");
  const steps = searchFights({ party: [loner], want: "hard", pool: [thug], fights: 100 });
  let last = { done: 0, played: 0 };
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    expect([0, 1]).toContain(step.value.played - last.played);
    expect(step.value.done >= last.done && step.value.done <= 1).toBe(true);
    last = step.value;
  }
  expect([step.value.played, step.value.offers.length]).toEqual([play.mock.calls.length, 1]);
});

test("a forecast of an offer has 5,000 fights at most, so that a search stays within its limit", () => {
  const { offers, played } = search({ party: [loner], want: "trivial", pool: [thug], fights: 1_000_000 });
  expect([offers[0].forecast.fights, played <= MOST_PLAYED]).toEqual([5000, true]);
});

test("the limit on enemies can be raised", () => {
  const wishes = { party: [loner], want: "hopeless", pool: [thug], mostEnemies: 3 };
  expect(search(wishes).nothing).toEqual({ key: "tooWeak", words: { most: 3 } });
  expect(search({ ...wishes, mostEnemies: 30 }).offers[0].forecast.verdict).toBe("hopeless");
});

test.each([
  ["short", 0, 3.5],
  ["long", 6, 12],
])("a %s fight lasts %d to %d rounds", async (length, least, most) => {
  const bomber = homebrew("Bomber", await sketched(piercing("10d6"), { health: 4 }));
  const { offers } = search({ party: [loner], length, want: "hard", pool: [thug, bomber] });
  expect(offers.length).toBeGreaterThan(0);
  for (const { forecast } of offers) expect(forecast.rounds >= least && forecast.rounds <= most).toBe(true);
});

test("in a character's moment they deal more of the damage than against other enemies, and the sentence has that share", async () => {
  const breaker = await sketched(piercing("2d6"), {
    kind: "character",
    name: "Breaker",
    bonus: 5,
    health: 60,
    weapon: { ap: 5 },
  });
  const plated = homebrew("Plated", await sketched(piercing("1d6"), { health: 5, grade: 5 }));
  const wishes = { party: [loner, breaker], want: "easy", pool: [thug, plated] };
  const shareIn = ({ forecast }) => forecast.party[1].dealt / sum(forecast.party.map(({ dealt }) => dealt));
  const [moment] = search({ ...wishes, moment: 1 }).offers;
  const [other] = search({ ...wishes, pool: [thug] }).offers;
  expect(shareIn(moment)).toBeGreaterThan(shareIn(other) + 0.08);
  expect(moment.hook).toMatchObject({
    key: "moment.dealt",
    words: { name: "Breaker", percent: Math.round(100 * shareIn(moment)) },
  });
});

test("a protector's moment is a fight in which their armor holds", async () => {
  const wall = await sketched([], { kind: "character", name: "Wall", health: 60, grade: 5 });
  const burner = homebrew("Sniper", await sketched(piercing("1d6"), { health: 5, weapon: { ignoresArmor: true } }));
  const [{ forecast, hook }] = search({
    party: [loner, { ...wall, weapons: [] }],
    want: "easy",
    pool: [thug, burner],
    moment: 1,
  }).offers;
  expect(hook.key).toBe("moment.spared");
  expect(forecast.party[1].healthLost).toBeLessThan(0.6 * forecast.party[0].healthLost);
});

describe("nothing fits, and the search says why, if", () => {
  const down = { ...loner, state: { ...loner.state, marked: 60 } };
  test.each([
    ["a character could hurt nobody", { pool: [tank] }, "helpless"],
    ["no enemy has an attack", { pool: [homebrew("Cow", { ...thug.fighter, weapons: [] })] }, "pool"],
    ["nobody in the party has an attack", { party: [{ ...loner, weapons: [] }] }, "party"],
    ["even one enemy is too many", { pool: poolOf("Champion Howler"), want: "trivial" }, "tooStrong"],
    ["too many are kept", { keep: [{ foe: thug, count: 13 }] }, "kept"],
    ["the kept ones are too easy, and no kind can join", { keep: [{ foe: thug, count: 1 }] }, "keptTooWeak"],
    ["a lone character is to stand out", { moment: 0 }, "moment"],
    ["an easy fight is asked for while someone is down", { party: [loner, down], want: "easy" }, "down"],
    ["it is to be the moment of someone who is down", { party: [loner, down], moment: 1 }, "absent"],
  ])("%s", (_, wishes, key) => {
    const found = search({ party: [loner], want: "hard", pool: [thug], ...wishes });
    expect([found.offers, found.nothing.key]).toEqual([[], key]);
    expect(answerOf(found, say)).toMatchObject({
      chosen: [],
      nothing: expect.stringMatching(/^Nothing fits: (?!.*undefined)/),
    });
  });
});

test("an unarmed member of the party, and an enemy that the forecast refuses, spoil no search", () => {
  const titan = homebrew("Titan", { ...thug.fighter, max: 9000 });
  const found = search({ party: [loner, { ...loner, weapons: [] }], want: "hard", pool: [titan, thug] });
  expect(namesIn(found)).toEqual([[expect.stringMatching(/^\d+ Thug$/)]]);
});

test("characters, allies, merchants and a boss's minions are not drawn on unasked", () => {
  const raider = sourceNamed("Raider");
  const changed = (system) => ({ ...raider, system: { ...raider.system, ...system } });
  const others = [
    sourceNamed("Vanguard"),
    sourceNamed("Broodling"),
    changed({ ally: true }),
    changed({ merchant: { sells: true } }),
  ];
  expect([raider, ...others].map(isUsualEnemy)).toEqual([true, false, false, false, false]);
  expect(usualCandidates().map(({ name }) => name)).not.toContain("Tripod Turret");
});

describe("a written fight", () => {
  const cast = [
    { candidate: candidateNamed("Warlord"), count: 1 },
    { candidate: candidateNamed("Raider"), count: 2 },
  ];
  const adjusted = (terms) => finish(adjustFight({ party, cast, fights: 100, ...terms }));

  test("keeps its boss and its kinds as it is made harder", () => {
    const { rows, forecast, isMet } = adjusted({ want: "deadly" });
    expect(rows.map(nameOfRow)).toEqual(["Warlord", expect.stringMatching(/Raider$/)]);
    expect([forecast.verdict, forecast.fights, isMet]).toEqual(["deadly", 100, true]);
  });

  test("stays as it is if it has the verdict", () => {
    const { rows, played } = adjusted({ party: [loner], cast: [{ candidate: thug, count: 1 }], want: "trivial" });
    expect([rows.map(nameOfRow), played]).toEqual([["Thug"], 100]);
  });

  test("comes as near as it can to a verdict that is out of reach, and says so", () => {
    const { rows, isMet } = adjusted({ party: [loner], want: "easy" });
    expect([rows.map(nameOfRow), isMet]).toEqual([["Warlord"], false]);
  });
});

describe("an encounter that asks for a fight", () => {
  const read = (more) =>
    readWishes(
      { party: PARTY, want: "hard", ...more },
      { fighter: fighterNamed, candidate: candidateNamed, pool: usualCandidates },
    );

  test("names its wishes as it names its creatures", async () => {
    const { keep, pool, moment } = await read({
      keep: ["2 raiders", "Raider"],
      from: ["Husk", "Elite Howler"],
      moment: "mystic",
    });
    expect([keep.map(nameOfRow), pool.map(({ ranked }) => ranked.length), moment]).toEqual([["3 Raider"], [3, 0], 3]);
  });

  test.each([
    [{ want: "tough" }, "invalid", { path: "want" }],
    [{ length: 4 }, "invalid", { path: "length" }],
    [{ mostEnemies: 0 }, "invalid", { path: "mostEnemies" }],
    [{ foes: ["Raider"] }, "invalid", { path: "foes" }],
    [{ kinds: 2 }, "invalid", { path: "kinds" }],
    [{ from: [] }, "empty", { path: "from" }],
    [{ from: ["Raider", "Dragon"] }, "unknown", { path: "from.1" }],
    [{ keep: ["0 Raider"] }, "noEnemy", { path: "keep.0" }],
    [{ keep: ["Veteran Warlord"] }, "rankedBoss", { name: "Warlord" }],
    [{ moment: "Medic" }, "noMember", {}],
  ])("is refused for %j", (more, fault, words) => expect(read(more)).rejects.toMatchObject({ fault, words }));

  slowTest(
    "is answered by the command with a forecast and what was chosen",
    async () => {
      const file = join(mkdtempSync(join(tmpdir(), "search-")), "ask.json");
      writeFileSync(file, JSON.stringify([{ name: "Ask", party: PARTY, want: "hard" }]));
      const args = ["--import", "tsx", "tools/forecast.ts", file, "--fights", "200"];
      const [answer] = JSON.parse(spawnSync(process.execPath, args, { encoding: "utf8" }).stdout);
      expect(answer).toMatchObject({ name: "Ask", ...(await forecastOf(answer.chosen, 200)), verdict: "hard" });
      expect(answer.offers).toHaveLength(3);
    },
    120_000,
  );
});

slowTest(
  "each sentence on the party or the enemies agrees with its offer's forecast",
  () => {
    const offers = ["easy", "hard"].flatMap((want) => [1, 2, 3].flatMap((seed) => search({ want, seed }).offers));
    const percentOf = (share) => Math.round(100 * share);
    const checked = new Set();
    for (const { hook, forecast, advice } of offers) {
      const { key, words } = hook;
      const own = forecast.party.find(({ name }) => name === words.name);
      const dealtBy = (some) => sum(some.map(({ dealt }) => dealt));
      const named = forecast.foes.filter(({ name }) => name === words.enemy);
      const lossOf = (some) => sum(some.map(({ healthLost }) => healthLost)) / sum(some.map(({ health }) => health));
      const isAdvised = () => advice.some((each) => each.words === words);
      const holds = {
        star: () => words.percent === percentOf(own.dealt / dealtBy(forecast.party)),
        threatened: () => words.percent === percentOf(Math.max(...forecast.party.map(({ down }) => down))),
        threat: () =>
          words.count === named.length && words.percent === percentOf(dealtBy(named) / dealtBy(forecast.foes)),
        exposed: () =>
          own.name === "Vanguard" && lossOf([own]) >= lossOf(forecast.party.filter((each) => each !== own)),
        spent: () => own.spent.some(({ name, runsOut }) => name === words.item && percentOf(runsOut) === words.percent),
        plain: () => words.percent === percentOf(forecast.someoneDown),
      }[key];
      expect((holds ?? isAdvised)(), JSON.stringify(hook)).toBe(true);
      checked.add(key);
    }
    expect(checked.size).toBeGreaterThanOrEqual(4);
  },
  180_000,
);
