import { cp, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import project from "../package.json" with { type: "json" };
import manifest from "../system.json" with { type: "json" };
import { buildCommand } from "./build-command.ts";
import { buildFont } from "./build-font.ts";
import { buildIcons } from "./build-icons.ts";
import { buildPacks } from "./build-packs.ts";
import { buildPractice } from "./build-practice.ts";
import { buildScripts } from "./build-scripts.ts";
import { buildSelfCheck } from "./build-self-check.ts";
import { buildSounds } from "./build-sounds.ts";
import { measureEnemies, savedSuits, withSuits } from "./build-suits.ts";
import { buildTextures } from "./build-textures.ts";

const out = process.env.ARMOR_GRADE_OUT ?? ".";
const dist = join(out, "dist");

async function joinStyles(): Promise<void> {
  const files = (await readdir("styles", { recursive: true })).filter((file) => file.endsWith(".css")).sort();
  const sheets = await Promise.all(files.map((file) => readFile(join("styles", file), "utf8")));
  await writeFile(join(dist, "armor-grade.css"), [await buildFont(dist), ...sheets].join("\n"));
}

const suits = measureEnemies(savedSuits());
await buildScripts(dist);
await Promise.all([
  writeFile(join(dist, "system.json"), `${JSON.stringify({ ...manifest, version: project.version }, null, 2)}\n`),
  ...["LICENSE", "CREDITS.md", "lang", "templates"].map((path) => cp(path, join(dist, path), { recursive: true })),
  joinStyles(),
  buildIcons(dist),
  buildTextures(dist),
  buildPacks(dist, (actor) => withSuits(actor, suits)),
  buildSounds(dist),
  buildCommand(join(out, "build/cli")),
]);
await buildSelfCheck(dist);
await buildPractice(dist, join(out, "build"));
