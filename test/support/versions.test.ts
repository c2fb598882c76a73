import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { VERSION_SENSITIVE } from "./versions.ts";

test("every suite that is listed as version-sensitive exists, so none has been renamed out of the list", () => {
  const files = readdirSync("test", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".test.ts"));
  const source = files.map((file) => readFileSync(join("test", file), "utf8")).join("\n");
  expect(VERSION_SENSITIVE.filter((name) => !source.includes(`onBothVersions("${name}"`))).toEqual([]);
});
