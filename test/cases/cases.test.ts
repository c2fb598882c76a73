import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkCases } from "../../tools/cases/check.ts";
import { onBothVersions } from "../support/table.ts";

const casesIn = (name) => JSON.parse(readFileSync(`test/cases/${name}.json`, "utf8"));

onBothVersions("The worked cases", (generation) => {
  test.each(["attacks", "fights", "odds"])("%s", async (name) => {
    const cases = casesIn(name);
    const faults = await checkCases(cases, generation);
    expect(cases.map(({ name }, index) => [name, faults[index]])).toEqual(cases.map(({ name }) => [name, []]));
  });
});

test("the command fails on a wrong answer and on a key that it does not know", () => {
  const [right] = casesIn("attacks");
  const cases = [right, { ...right, expect: { damage: 9 } }, { ...right, target: { armour: "heavy" } }];
  const file = join(mkdtempSync(join(tmpdir(), "cases-")), "cases.json");
  writeFileSync(file, `\uFEFF${JSON.stringify(cases)}`);
  const { status, stdout } = spawnSync(process.execPath, ["--import", "tsx", "tools/cases/main.ts", file], {
    encoding: "utf8",
  });
  expect(stdout).toContain("damage: expected 9, found 8");
  expect(stdout).toContain("target.armour: unknown key");
  expect([status, stdout.trim().split("\n").at(-1)]).toEqual([1, "1 passed, 2 failed"]);
});

test("a case that expects nothing fails", async () => {
  const [[attack], [fight], [odds]] = ["attacks", "fights", "odds"].map(casesIn);
  const empty = [
    { ...attack, expect: {} },
    { ...fight, expect: {} },
    { ...odds, odds: {} },
  ];
  expect(await checkCases(empty, 14)).toEqual([
    ["expect: expects nothing"],
    ["expect: expects nothing"],
    ["odds: expects nothing"],
  ]);
});

test.each([
  [".ag-amount", "damage"],
  [".ag-versus", "Evasion"],
  [".ag-outcome", "outcome"],
])("a card with no %s fails, even where 0 is expected", async (selector, name) => {
  const stopped = casesIn("attacks").find(({ expect }) => expect.outcome === "hit" && expect.damage === 0);
  const patch = (code) => `${code}
  Hooks.once("init", () => {
    const { renderTemplate } = foundry.applications.handlebars;
    foundry.applications.handlebars.renderTemplate = async (...given) =>
      (await renderTemplate(...given)).replaceAll("${selector.slice(1)}", "renamed");
  });`;
  expect(await checkCases([stopped], 14, patch)).toEqual([[`the card shows no ${name}`]]);
});
