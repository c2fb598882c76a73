import { expect, test } from "vitest";
import language from "../../lang/en.json" with { type: "json" };
import { readSite } from "../../practice/headless/site.ts";
import { SYSTEM_PATH } from "../../practice/shared/system.ts";
import { onBothVersions, setMode } from "../support/table.ts";
import { busyWorld, CHECK_BUTTON, joinWithQuench, readReport, runChecks, stateOf } from "./support.ts";

const TITLES = language.ARMOR_GRADE.Quench.Check;
const titled = (...ids) => new RegExp(ids.map((id) => `^${TITLES[id]}$`).join("|"));
const SCENARIOS = ["hit", "undo", "stackIcon", "tick", "effectEnds", "fittedMod", "packEffect", "privateRoll"];
const BY_HAND = ["ledger.twoWriters", "ledger.reconnection", "ledger.twoTabs"];

/** The probes of bad writes make these four, which the strict table records. */
function takeProvokedErrors({ table }) {
  const messages = table.errors.splice(0).map(({ message }) => message);
  const expected = [/flammability/, /flammability/, /already exists/, /already exists/];
  expect(messages).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
}

test("the checks are not in the main script", () => {
  expect(readSite(`${SYSTEM_PATH}/quench.mjs`)).toContain("registerBatch");
  expect(readSite(`${SYSTEM_PATH}/armor-grade.mjs`)).not.toContain("registerBatch");
});

onBothVersions("the Quench checks", (generation) => {
  test("all pass at one click, write only to their own documents, and leave the world as it was", async () => {
    const { stage, gm } = await busyWorld(generation);
    const player = await stage.join("player");
    const before = [stateOf(stage, gm), stateOf(stage, player)];
    const existing = Object.values(before[0].world).flatMap((sources) => sources.map(({ _id }) => _id));
    const touched = [];
    stage.table.server.onWrite(({ parentUuid, data }) => {
      touched.push(...(parentUuid ? [parentUuid.split(".")[1]] : data.map(({ _id }) => _id)));
    });

    const report = await runChecks(stage, gm);
    expect(report.failures).toEqual([]);
    takeProvokedErrors(stage);
    const old = generation === 13 ? ["effects.oldShapes"] : [];
    expect(report.skipped).toEqual([...BY_HAND, ...old, "interface.cssVariables", "interface.icons"]);
    expect(gm.globals.quench.states.map(({ title }) => title)).toEqual(Object.values(TITLES));
    expect(report.text).toContain(`Foundry ${gm.game.version}, Quench 0.10.1`);
    expect(report.text).toContain(`${report.passed.length} passed, 0 failed, ${report.skipped.length} skipped`);
    expect([stateOf(stage, gm), stateOf(stage, player)]).toEqual(before);
    expect(touched.filter((id) => existing.includes(id))).toEqual([]);
    expect([...gm.notices, ...player.notices]).toEqual([]);
  });

  test("pass under house rules, confirmation and blind rolls, with a slow network and another GM leading", async () => {
    const { stage, gm } = await busyWorld(generation, { latency: (random) => random() * 120 });
    const decay = { burning: 1, chilled: 2, distracted: 0, corroding: 0, stunned: 0 };
    const rules = { evasionBase: 25, flatAlwaysCounts: true, tick: { burning: "2d4+3", corroding: "1" }, decay };
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", rules));
    await stage.play(gm.game.settings.set("armor-grade", "confirmation", "all"));
    await setMode(gm, "blind");
    await stage.join("gm2");
    const before = stateOf(stage, gm);
    const report = await runChecks(stage, gm, titled(...SCENARIOS, "hudClicks"));
    expect(report.failures).toEqual([]);
    expect(report.passed).toHaveLength(SCENARIOS.length + 1);
    expect(stateOf(stage, gm)).toEqual(before);
  });

  test("fail, and still clean up, when the server refuses a write, with no user or address in the report", async () => {
    const { stage, gm } = await busyWorld(generation);
    const before = stateOf(stage, gm);
    stage.table.server.refuse(({ documentName, action }) => documentName === "ChatMessage" && action === "create");
    gm.globals.Combat.create = async () => {
      throw new gm.globals.Error("User player2 may not fetch https://table.example:30000/game");
    };
    const report = await runChecks(stage, gm, titled("privateRoll", "tick", "packEffect"));
    expect(report.failures).toEqual([
      `FAIL play.tick: ${TITLES.tick} User [user] may not fetch [address]`,
      `FAIL play.privateRoll: ${TITLES.privateRoll} The server refused the write.`,
    ]);
    expect(report.passed).toEqual(["play.packEffect"]);
    expect(gm.globals.quench.states.filter(({ state }) => state.startsWith("failed"))).toHaveLength(2);
    expect(stateOf(stage, gm)).toEqual(before);
  });
});

test("nothing is loaded or offered without Quench, and with it nothing is added to the global scope", async () => {
  const { stage, gm } = await busyWorld(14);
  const plain = await joinWithQuench(stage, "gm2", { inactive: true });
  expect([plain.imports, plain.document.querySelector(CHECK_BUTTON)]).toEqual([[], null]);
  expect(gm.imports).toEqual(["./quench.mjs"]);
  expect(Object.keys(gm.globals).filter((name) => !(name in plain.globals))).toEqual(["quench"]);
});

test("a scenario fails when the system is wrong, and a probe when Foundry differs", async () => {
  const { stage, gm } = await busyWorld(14);
  gm.globals.Hooks.on("armorGrade.preHit", () => false);
  gm.globals.Combatant._preOperation = () => {};
  const report = await runChecks(stage, gm, titled("hit", "earlierRemoved"));
  expect(report.failures).toEqual([
    expect.stringMatching(/play\.hit: .* Expected \[12,20,20\], and saw \[20,20,20\]/),
    expect.stringMatching(/combat\.earlierRemoved: .* and saw \[\{"order":\[1,2\],"current":2\}\]/),
  ]);
});

test("a check that never ends runs out of time, and gives back the dice and the roll mode", async () => {
  const { stage, gm } = await busyWorld(14);
  const before = stateOf(stage, gm);
  gm.globals.armorGrade.attack = () => new Promise(() => {});
  const report = await runChecks(stage, gm, titled("privateRoll"));
  expect(report.failures).toEqual([expect.stringContaining("ran out of time")]);
  expect(stateOf(stage, gm)).toEqual(before);
});

test("what a closed tab left behind is removed by the next run, but not a user's copy of it", async () => {
  const { stage, gm } = await busyWorld(14);
  const before = stateOf(stage, gm).world;
  const stop = stage.table.server.onWrite(({ documentName }) => documentName === "ChatMessage" && gm.close());
  gm.globals.quench.only = titled("tick");
  gm.document.querySelector(CHECK_BUTTON).click();
  await stage.table.settle();
  stop();
  const next = await joinWithQuench(stage);
  const copy = await stage.play(next.globals.Actor.create(next.game.actors.getName("Armor Grade check").toObject()));
  expect(next.game.combats.size).toBe(2);
  await runChecks(stage, next, titled("missingPath"));
  await stage.play(copy.delete());
  expect(stateOf(stage, next).world).toEqual(before);
});

test("what cannot be checked is skipped, with its reason", async () => {
  const { stage } = await busyWorld(14);
  const gm = await joinWithQuench(stage, "gm2", { noCanvas: true });
  gm.game.settings.register("core", "diceConfiguration", { type: Object, default: { d20: "manual" } });
  const report = await runChecks(stage, gm, titled("hit", "tick", "hudClicks"));
  expect([report.passed, report.skipped]).toEqual([["play.tick"], ["play.hit", "interface.hudClicks"]]);
  expect(report.text).toMatch(/rolled by hand[^]*No scene is in view/);

  const player = await joinWithQuench(stage, "player");
  expect(player.document.querySelector(CHECK_BUTTON)).toBeNull();
  await player.globals.quench.app.render(true);
  await stage.play(player.globals.quench.runBatches("armor-grade.**"));
  expect((await readReport(stage, player)).skipped).toHaveLength(Object.keys(TITLES).length);
});
