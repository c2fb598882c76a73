import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, symlinkSync, watch } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { usualDataFolder, usualFolders } from "../../tools/cli/data-folder.ts";
import { install } from "../../tools/cli/install.ts";
import { command, DIST, filesIn, OUT, removeScratch, scratch } from "./support.ts";

vi.mock("node:fs/promises", async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});

afterEach(removeScratch);

const OTHERS = { "Data/systems/other/system.json": "{}", "Data/worlds/ours/world.json": "{}" };
const OLD = { "Data/systems/armor-grade/stale.txt": "old" };
const OWN = "Data/systems/armor-grade";
const options = (dataPath) => ({ "Config/options.json": JSON.stringify({ dataPath }) });
const holdsSystem = (root) => existsSync(join(root, OWN, "system.json"));

function expectRefusal({ status, stdout, stderr }, words) {
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain(words);
  expect(stderr).not.toMatch(/^\s+at /m);
}

describe("armor-grade install", () => {
  test.each(["", "Data"])("given the folder '%s', replaces its own folder and nothing else", (within) => {
    const root = scratch({ ...OTHERS, ...OLD });
    const { status, stdout } = command(["install", join(root, within)]);
    expect([status, stdout]).toEqual([0, expect.stringContaining(join(root, OWN))]);
    const system = Object.entries(filesIn(DIST)).map(([path, content]) => [`${OWN}/${path}`, content]);
    expect(filesIn(root)).toEqual({ ...OTHERS, ...Object.fromEntries(system) });
    expect(readdirSync(join(root, "Data/systems"))).toEqual(["armor-grade", "other"]);
  });

  test("makes the systems folder of a Foundry that has none", () => {
    const root = scratch({ "Data/": "" });
    expect([command(["install", root]).status, holdsSystem(root)]).toEqual([0, true]);
  });

  test.each([
    ["an empty folder", {}],
    ["someone's project", { "systems/physics.ts": "", "Data/people.csv": "" }],
  ])("refuses %s, and writes nothing", (_name, files) => {
    const root = scratch(files);
    expectRefusal(command(["install", root]), "is not a Foundry data folder");
    expect(filesIn(root)).toEqual(files);
  });

  test("refuses what is no folder, and an empty argument", () => {
    const root = scratch({ file: "" });
    for (const path of [join(root, "absent"), join(root, "file"), ""]) {
      expectRefusal(command(["install", path]), "There is no folder");
    }
  });

  test("replaces a link at its place, and links within it, and leaves what they point to", () => {
    const outside = scratch({ "work.txt": "mine" });
    const [linked, holding] = [scratch(OTHERS), scratch(OLD)];
    symlinkSync(outside, join(linked, OWN), "junction");
    symlinkSync(outside, join(holding, OWN, "templates"), "junction");
    for (const root of [linked, holding]) {
      expect(command(["install", root]).status).toBe(0);
      expect([OWN, `${OWN}/templates`].map((path) => lstatSync(join(root, path)).isDirectory())).toEqual([true, true]);
    }
    expect(filesIn(outside)).toEqual({ "work.txt": "mine" });
  });

  test.each(["SIGINT", "SIGTERM", "SIGKILL"])(
    "K13: %s in mid-copy leaves one whole system in Data/systems, and nothing else",
    async (signal) => {
      const root = scratch(OLD);
      const child = spawn(process.execPath, [join(OUT, "build/cli/armor-grade.mjs"), "install", root]);
      const watcher = watch(join(root, "Data"), () => child.kill(signal));
      await once(child, "exit");
      watcher.close();
      expect(readdirSync(join(root, "Data/systems"))).toEqual(["armor-grade"]);
      const files = filesIn(join(root, OWN));
      expect(signal === "SIGKILL" ? [{ "stale.txt": "old" }, filesIn(DIST)] : [filesIn(DIST)]).toContainEqual(files);
      if (signal !== "SIGKILL") expect(readdirSync(join(root, "Data"))).toEqual(["systems"]);
    },
  );

  test("does not delete a git checkout", () => {
    const files = { [`${OWN}/.git/HEAD`]: "ref", ...OLD };
    const root = scratch(files);
    expectRefusal(command(["install", root]), "is a git checkout");
    expect(filesIn(root)).toEqual(files);
  });

  test("leaves the old system if the copy fails, or the swap", async () => {
    const root = scratch(OLD);
    const data = join(root, "Data");
    await expect(install(join(root, "absent"), data)).rejects.toThrow(/is as it was: ENOENT/);
    rename.mockImplementationOnce(rename.getMockImplementation()).mockRejectedValueOnce(new Error("EBUSY"));
    await expect(install(DIST, data)).rejects.toThrow(/is as it was: EBUSY/);
    expect([filesIn(root), readdirSync(join(data, "systems"))]).toEqual([OLD, ["armor-grade"]]);
  });
});

describe("finding Foundry's data", () => {
  test("each platform has its usual places", () => {
    expect(usualFolders("win32", "/h", { LOCALAPPDATA: "/l" })).toEqual([join("/l/FoundryVTT")]);
    expect(usualFolders("darwin", "/h", {})).toEqual([join("/h/Library/Application Support/FoundryVTT")]);
    const linux = [join("/h/.local/share/FoundryVTT"), join("/h/FoundryVTT"), "/local/FoundryVTT"];
    expect(usualFolders("linux", "/h", {})).toEqual(linux);
  });

  test("with no argument, the usual folder is used", () => {
    const home = scratch();
    const usual = usualFolders(process.platform, home, {})[0].slice(home.length);
    const root = scratch({ [`${usual}/Data/systems/`]: "" });
    const { status } = command(["install"], { HOME: root, USERPROFILE: root, FOUNDRY_VTT_DATA_PATH: "" });
    expect([status, holdsSystem(join(root, usual))]).toEqual([0, true]);
  });

  test("the first usual folder that exists is taken, and with none the command says where it looked", () => {
    const [first, second] = [scratch(OTHERS), scratch(OTHERS)];
    expect(usualDataFolder([join(first, "absent"), first, second])).toBe(join(first, "Data"));
    expectRefusal(command(["install"]), "absent");
  });

  test("dataPath leads from the usual folder to the one in use", () => {
    const moved = scratch(OTHERS);
    const usual = scratch({ ...OTHERS, ...options(moved) });
    expect(command(["install"], { FOUNDRY_VTT_DATA_PATH: usual }).status).toBe(0);
    expect([usual, moved].map(holdsSystem)).toEqual([false, true]);
  });

  test("a named folder wins over its dataPath, unless it has no Data", () => {
    const moved = scratch(OTHERS);
    const [full, bare] = [scratch({ ...OTHERS, ...options(moved) }), scratch(options(moved))];
    command(["install", full]);
    expect([full, moved].map(holdsSystem)).toEqual([true, false]);
    command(["install", bare]);
    expect([bare, moved].map(holdsSystem)).toEqual([false, true]);
  });

  test.each([
    [options("gone"), "which is not a Foundry data folder"],
    [{ "Config/options.json": "{" }, "could not be read"],
  ])("options that lead nowhere are refused, not passed over", (files, words) => {
    const usual = scratch({ ...OTHERS, ...files });
    expectRefusal(command(["install"], { FOUNDRY_VTT_DATA_PATH: usual }), words);
    expect(holdsSystem(usual)).toBe(false);
  });
});
