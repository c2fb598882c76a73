import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve, sep } from "node:path";

export const PROJECT = join(import.meta.dirname, "../..");
export const OUT = resolve(process.env.ARMOR_GRADE_OUT ?? PROJECT);
export const DIST = join(OUT, "dist");

const folders = [];

/** A new folder with these files. A path that ends in a slash is an empty folder. */
export function scratch(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "armor grade ")));
  folders.push(root);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(root, path.endsWith("/") ? path : dirname(path)), { recursive: true });
    if (!path.endsWith("/")) writeFileSync(join(root, path), content);
  }
  return root;
}

export function removeScratch() {
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true });
}

/** Every file under a folder, by its path. */
export function filesIn(root) {
  const files = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [relative(root, path).replaceAll(sep, "/"), readFileSync(path, "latin1")]),
  );
}

/** Runs Node with none of the variables by which a command could find a real Foundry or repository. */
export function node(args, env = {}, cwd = PROJECT) {
  const home = scratch();
  const own = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, FOUNDRY_VTT_DATA_PATH: join(home, "absent") };
  const options = { cwd, env: { ...own, ...env }, encoding: "utf8", timeout: 30_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, stdout, stderr };
}

export const command = (args, env) => node([join(OUT, "build/cli/armor-grade.mjs"), ...args], env);
