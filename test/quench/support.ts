import { installQuench } from "./quench-stand-in.ts";
import { openStage } from "../support/table.ts";
import { SYSTEM_PATH } from "../../practice/shared/system.ts";

/** A headless tab cannot `import()`, so it runs the script named as it runs the main one. */
const withoutImport = (code) => code.replace(/\bimport\(/, "practiceImport(");

export const CHECK_BUTTON = '[data-ag-button="Quench.run"]';

/** Opens a tab in which Quench is active. `imports` lists what the system asked for. */
export async function joinWithQuench(stage, user = "gm", options = {}) {
  const imports = [];
  const beforeInit = (globals) => {
    globals.practiceImport = (path) => {
      imports.push(path);
      return globals.practiceHost.runModule(`${SYSTEM_PATH}/${path}`);
    };
    if (options.inactive) return;
    installQuench(globals);
    globals.game.modules.set("quench", { id: "quench", active: true, version: "0.10.1" });
    globals.Hooks.on("setup", () => globals.Hooks.callAll("quenchReady", globals.quench));
  };
  return Object.assign(await stage.join(user, { ...options, beforeInit }), { imports });
}

/** A world in mid-fight, with things of its own that the checks must leave alone. */
export async function busyWorld(generation, { patch = String, ...options } = {}) {
  const stage = await openStage(generation, { ...options, patch: (code) => patch(withoutImport(code)) });
  const hero = await stage.creature({ name: "Secret Hero", type: "character", owner: "player" });
  const raider = await stage.creature({ name: "Secret Raider" });
  const combat = await stage.combat([hero, raider]);
  await stage.play(stage.gm.globals.armorGrade.damage(raider.token(stage.gm), { dice: "1d4", type: "cold" }));
  await stage.play(stage.gm.game.combats.get(combat).startCombat());
  stage.gm.close();
  const gm = (stage.gm = await joinWithQuench(stage));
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

/** Presses the button, and gives the report once the table is quiet. */
export async function runChecks(stage, tab, only = /./) {
  tab.globals.quench.only = only;
  tab.document.querySelector(CHECK_BUTTON).click();
  await stage.table.settle();
  return readReport(stage, tab);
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
