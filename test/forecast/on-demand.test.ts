import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { SITE } from "../../practice/headless/site.ts";
import { SYSTEM_PATH } from "../../practice/shared/system.ts";
import { checkScriptSize, loadedWith } from "../../tools/packaging/script-size.ts";
import { skirmish } from "../support/table.ts";
import { PARTY } from "./support.ts";

const SYSTEM = join(SITE, SYSTEM_PATH);
const AT_START = loadedWith(join(SYSTEM, "armor-grade.mjs")).map((path) => basename(path));
const SCRIPTS = readdirSync(SYSTEM).filter((name) => name.endsWith(".mjs") && name !== "checks.mjs");

const sourcesOf = (script) =>
  script === "armor-grade.mjs" ? [] : JSON.parse(readFileSync(join(SYSTEM, `${script}.map`), "utf8")).sources;

test("what loads at start holds none of the simulator, the lab, the importer or their libraries", () => {
  const isOnDemand = (source) => /src\/(forecast|spreadsheet)\/|lab\/(?!lab\.ts)|papaparse|pure-rand/.test(source);
  expect(AT_START.flatMap(sourcesOf).filter(isOnDemand)).toEqual([]);
  expect(SCRIPTS.flatMap(sourcesOf).filter(isOnDemand).join()).toMatch(/papaparse/);
});

test("no module is in two scripts, and none imports the entry, whose URL may have a query string", () => {
  const sources = SCRIPTS.flatMap(sourcesOf);
  expect(sources.filter((source, index) => sources.indexOf(source) !== index)).toEqual([]);
  expect(SCRIPTS.filter((name) => readFileSync(join(SYSTEM, name), "utf8").includes("armor-grade.mjs"))).toEqual([]);
});

test("a start and an attack fetch no more scripts; the lab, the importer and the forecast each fetch their own", async () => {
  const { stage, gm, player, hit } = await skirmish(14);
  await hit(3);
  expect([gm.imports, player.imports]).toEqual([[], []]);
  for (const label of ["Lab.title", "Gear.import", "Forecast.title"])
    await stage.play(gm.document.querySelector(`[data-ag-button="${label}"]`).click());
  await stage.play(gm.globals.armorGrade.forecast({ party: PARTY, foes: ["Raider"] }, { fights: 1 }));
  expect(new Set(gm.imports).size).toBe(4);
  expect(gm.document.querySelectorAll("#ag-lab, #ag-gear-import, #ag-forecast")).toHaveLength(3);
});

test("the size limit counts static imports at any depth, and no dynamic one", () => {
  const folder = mkdtempSync(join(tmpdir(), "scripts-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (name, code, size) => writeFileSync(join(folder, name), code.padEnd(size));
  write("entry.mjs", 'import"./a.mjs";', 100);
  write("a.mjs", 'import{b}from"./b.mjs";import("./later.mjs");', 900);
  write("later.mjs", "", 1000);
  write("b.mjs", "", 499_000);
  expect(() => checkScriptSize(join(folder, "entry.mjs"))).not.toThrow();
  write("b.mjs", "", 499_001);
  expect(() => checkScriptSize(join(folder, "entry.mjs"))).toThrow("500001 bytes");
});
