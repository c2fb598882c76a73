import { expect } from "vitest";
import { installQuench } from "./quench-stand-in.ts";
import { openStage } from "../support/table.ts";

/** Opens a tab in which Quench is active. */
export function joinWithQuench(stage, user = "gm", options = {}) {
  const beforeInit = (globals) => {
    installQuench(globals);
    globals.Hooks.on("setup", () => globals.Hooks.callAll("quenchReady", globals.quench));
  };
  return stage.join(user, { ...options, beforeInit });
}

/** A world in mid-fight, with things of its own that the checks must leave alone. */
export async function busyWorld(generation, { quench = true, ...options } = {}) {
  const stage = await openStage(generation, options);
  const hero = await stage.creature({ name: "Secret Hero", type: "character", owner: "player" });
  const raider = await stage.creature({ name: "Secret Raider" });
  const combat = await stage.combat([hero, raider]);
  await stage.play(stage.gm.globals.armorGrade.damage(raider.token(stage.gm), { dice: "1d4", type: "cold" }));
  await stage.play(stage.gm.game.combats.get(combat).startCombat());
  stage.gm.close();
  const gm = (stage.gm = await (quench ? joinWithQuench(stage) : stage.join("gm")));
  hero.token(gm).object.control();
  raider.token(gm).object.setTarget(true);
  return { stage, gm, hero, raider };
}

/** All that a check could leave changed: what the server holds, and the tab's own state. */
export function stateOf(stage, { game, globals, document }) {
  const world = Object.entries(stage.table.server.snapshot()).filter(([, sources]) => sources.length > 0);
  return {
    world: Object.fromEntries(world),
    settings: [...game.settings.settings.values()].map(({ namespace, key }) => game.settings.get(namespace, key)),
    dice: globals.CONFIG.Dice.randomUniform,
    notice: globals.ui.notifications.error,
    scene: globals.canvas.scene?.id,
    targets: [...game.user.targets].map(({ id }) => id),
    selected: globals.canvas.tokens?.controlled.map(({ id }) => id),
    windows: document.querySelectorAll(".application:not(.ag-check-report)").length,
  };
}

/** Runs some of the checks through Quench, and gives the report once the table is quiet. */
export async function runChecks(stage, tab, only = /./) {
  tab.globals.quench.only = only;
  await stage.play(tab.globals.quench.runBatches("armor-grade.**"));
  return readReport(stage, tab);
}

/** Presses the button in the settings, answers both questions, and opens the tab that the reload brings. */
export async function runSelfCheck(stage, tab, download = "yes") {
  const answer = async (action) => {
    await stage.table.advance(1000);
    tab.document.querySelector(`dialog [data-action=${action}]`).click();
  };
  void new (tab.game.settings.menus.get("armor-grade.selfCheck").type)().render(true);
  await answer("yes");
  await answer(download);
  await stage.table.settle();
  expect(tab.asksReload).toBe(true);
  return (stage.gm = await stage.join("gm"));
}

export async function readReport(stage, tab) {
  const window = tab.document.querySelector(".ag-check-report");
  const text = window.querySelector("textarea").value;
  window.querySelector("[data-action=close]").click();
  await stage.table.settle();
  const lines = (verdict) => text.split("\n").filter((line) => line.startsWith(verdict));
  const ids = (verdict) => lines(verdict).map((line) => line.split(/[ :]/)[1]);
  return { text, failures: lines("FAIL"), passed: ids("PASS"), failed: ids("FAIL"), skipped: ids("SKIP") };
}
