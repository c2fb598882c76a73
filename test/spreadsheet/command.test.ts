import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "gear-"));
afterAll(() => rmSync(folder, { recursive: true }));

const run = (file) => spawnSync(process.execPath, ["--import", "tsx", "tools/gear.ts", file], { encoding: "utf8" });

function runOn(content) {
  writeFileSync(join(folder, "gear.csv"), content);
  return run(join(folder, "gear.csv"));
}

test("it prints a file's gear as JSON", { timeout: 30_000 }, () => {
  const { status, stdout, stderr } = runOn("Name,Class\nVest,light");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(JSON.parse(stdout)).toMatchObject([{ type: "armor", name: "Vest", system: { class: "light" } }]);
});

test("it fails on a refused row, and says why in words", { timeout: 30_000 }, () => {
  const { status, stdout, stderr } = runOn("Name,Class,Powered\nVest,light,\nCoat,heavy,maybe");
  expect({ status, stderr }).toEqual({ status: 1, stderr: 'Row 3, column Powered: "maybe" is neither yes nor no.\n' });
  expect(JSON.parse(stdout)).toHaveLength(1);
});

test("it names a file that is not there", { timeout: 30_000 }, () => {
  const { status, stderr } = run(join(folder, "missing.csv"));
  expect(status).toBe(2);
  expect(stderr).toContain("missing.csv could not be read");
});
