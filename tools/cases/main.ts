import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { GENERATIONS } from "../stage.ts";
import { checkCases } from "./check.ts";

const files = process.argv.slice(2);
const tally = { passed: 0, failed: 0 };

function fail(what: string, faults: readonly string[]): void {
  tally.failed++;
  console.log([`FAIL ${what}`, ...faults].join("\n  "));
}

async function readCases(file: string): Promise<{ name?: string }[]> {
  const bytes = await readFile(resolve(process.env.INIT_CWD ?? ".", file));
  const cases: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  if (!Array.isArray(cases) || cases.length === 0) throw new Error("It must hold a list of one or more cases.");
  return cases;
}

async function checkFile(file: string): Promise<void> {
  const cases = await readCases(file);
  const faults = cases.map((): string[] => []);
  for (const generation of GENERATIONS) {
    const results = await checkCases(cases, generation);
    results.forEach((found, index) => faults[index]!.push(...found.map((fault) => `v${generation} ${fault}`)));
  }
  faults.forEach((found, index) => {
    if (found.length > 0) fail(`${file}: ${cases[index]?.name ?? `case ${index + 1}`}`, found);
    else tally.passed++;
  });
}

if (files.length === 0) console.error("Usage: npm run cases -- FILE...");
for (const file of files) await checkFile(file).catch((error: Error) => fail(file, [error.message]));
console.log(`${tally.passed} passed, ${tally.failed} failed`);
process.exitCode = tally.failed > 0 || files.length === 0 ? 1 : 0;
