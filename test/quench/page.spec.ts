import { expect, test } from "../browser/table.ts";
import { installQuench } from "./quench-stand-in.ts";

/** Turns Quench on, presses the system's button, and gives the report's lines. */
async function runChecks({ gm }, only = /./) {
  await gm.frame.evaluate(`(${String(installQuench)})(); quench.only = ${only}; Hooks.callAll("quenchReady", quench)`);
  await gm.frame.evaluate("void ui.actors.render()");
  await (await gm.sidebar("actors")).getByRole("button", { name: "Check Armor Grade" }).click();
  const report = gm.window("Check Report").getByRole("textbox");
  await expect(report).toBeVisible({ timeout: 80_000 });
  return (await report.inputValue()).split("\n");
}

test("the checks are fetched on demand and pass in a browser, styles and icons too", async ({ table }) => {
  const fetches = [];
  table.page.on("request", (request) => request.url().endsWith("quench.mjs") && fetches.push(request.url()));
  await table.open({ seat: "gm" });
  expect(fetches).toEqual([]);
  const lines = await runChecks(table);
  expect(fetches).toEqual([`${table.address}systems/armor-grade/quench.mjs`]);
  expect(lines.filter((line) => line.startsWith("FAIL"))).toEqual([]);
  expect(lines.filter((line) => /^PASS interface\.(icons|cssVariables)/.test(line))).toHaveLength(2);
  const provoked = [/flammability/, /flammability/, /already exists/, /already exists/];
  expect((await table.takeErrors()).map(({ message }) => message)).toEqual(
    provoked.map((text) => expect.stringMatching(text)),
  );
  await expect(table.gm.token("Enforcer")).toBeVisible();
});

test("a missing icon and a missing CSS variable are named in the report", async ({ table }) => {
  await table.open({ seat: "gm" });
  await table.gm.frame.addStyleTag({ content: ".fa-flask { --fa: initial } .ag-probe { --ag-text: initial }" });
  const failures = (await runChecks(table, /CSS variable|glyph/)).filter((line) => line.startsWith("FAIL"));
  expect(failures).toEqual([expect.stringContaining('["--ag-text"]'), expect.stringContaining('["fa-flask"]')]);
});
