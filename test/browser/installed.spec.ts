import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import project from "../../package.json" with { type: "json" };
import { DIST, filesIn, OUT, PROJECT, removeScratch, scratch } from "../release/support.ts";
import { expect, PracticePage, test } from "./table.ts";
import { REST } from "./variants.ts";

test.afterEach(removeScratch);

/** Packs what has been built, and installs it with no network. Without its scripts, packing does not build again. */
function installPackage() {
  const source = scratch({ "package.json": JSON.stringify({ ...project, scripts: {} }) });
  for (const folder of ["dist", "build"]) cpSync(join(OUT, folder), join(source, folder), { recursive: true });
  for (const file of [".gitignore", "LICENSE", "CREDITS.md"]) cpSync(join(PROJECT, file), join(source, file));
  const home = scratch({ "package.json": "{}" });
  execSync(`npm pack --silent --pack-destination "${home}"`, { cwd: source });
  execSync(`npm install --offline --no-audit --no-fund ./${project.name}-${project.version}.tgz`, { cwd: home });
  return { home, bin: join(home, "node_modules/.bin/armor-grade") };
}

test(`the installed package installs the system, and serves a table on which an attack is applied${REST}`, async ({
  page,
}) => {
  const { home, bin } = installPackage();
  const data = scratch({ "Data/systems/": "" });
  execSync(`"${bin}" install "${data}"`, { cwd: home });
  expect(filesIn(join(data, "Data/systems/armor-grade"))).toEqual(filesIn(DIST));

  const script = join(home, "node_modules", project.name, project.bin["armor-grade"]);
  const server = spawn(process.execPath, [script], {
    cwd: home,
    env: { PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    const [printed] = await once(server.stdout, "data");
    const table = new PracticePage(page, String(printed).match(/http:\/\/127\.0\.0\.1:\d+\//)[0]);
    const { player, gm } = table;
    await table.open();
    const health = () => gm.frame.evaluate("canvas.scene.tokens.getName('Raider').actor.system.health.value");
    const before = await health();
    await player.token("Raider").click();
    await player.dice(19, 4, 4, 1, 1);
    await player.frame.evaluate(async () => {
      await armorGrade.attack(game.user.character.items.find(({ name }) => name.includes("Shotgun")));
    });
    await expect.poll(health).toBe(before - 8);
    await expect(player.cards.last().locator(".ag-die s")).toHaveText(["1", "1"]);
    expect(await table.takeErrors()).toEqual([]);
  } finally {
    server.kill();
  }
});
