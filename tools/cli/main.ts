#!/usr/bin/env node
import { homedir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import project from "../../package.json" with { type: "json" };
import { namedDataFolder, usualDataFolder, usualFolders } from "./data-folder.ts";
import { install } from "./install.ts";
import { servePractice, USUAL_PORT } from "./practice.ts";
import { Refusal, runCommand } from "./refusal.ts";

const USAGE = `Usage:
  armor-grade                     Serve the practice table on this computer. PORT sets the port (${USUAL_PORT}).
  armor-grade install [DATA_DIR]  Put the system into Foundry's user data folder, by default the usual one.
  armor-grade --help | --version`;

/** The bundle is build/cli/armor-grade.mjs. */
const ROOT = join(import.meta.dirname, "../..");

async function practise(): Promise<void> {
  const address = await servePractice(join(ROOT, "build/site"), process.env.PORT);
  console.log(`The practice table is at ${address}\nPress Ctrl+C to stop.`);
}

async function installInto(folder: string | undefined): Promise<void> {
  const data =
    folder === undefined
      ? usualDataFolder(usualFolders(process.platform, homedir(), process.env))
      : namedDataFolder(folder);
  // It takes a moment, and stopping halfway could leave no system at all.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
  const target = await install(join(ROOT, "dist"), data);
  console.log(`Armor Grade ${project.version} is installed in ${target}\nRestart Foundry, and choose it for a world.`);
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { help: { type: "boolean", short: "h" }, version: { type: "boolean", short: "v" } },
  });
  const [command, ...folders] = positionals;
  if (values.help) return console.log(USAGE);
  if (values.version) return console.log(project.version);
  if (command === undefined) return practise();
  if (command !== "install") throw new Refusal(`There is no command "${command}".\n${USAGE}`);
  if (folders.length > 1) throw new Refusal(`Give one folder, in quotes if its name has spaces.\n${USAGE}`);
  return installInto(folders[0]);
});
