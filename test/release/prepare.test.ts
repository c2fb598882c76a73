import { existsSync, lstatSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test } from "vitest";
import { node, PROJECT, removeScratch, scratch } from "./support.ts";

afterEach(removeScratch);

test.each([
  ["a temporary clone is undone", { _PACOTE_NO_PREPARE_: "git+file:///clone" }, false],
  ["a user's checkout is kept", {}, true],
])("the package is built, and npm's global link to %s", (_name, env, linked) => {
  const scripts = { build: "mkdir dist" };
  const clone = scratch({ "package.json": JSON.stringify({ scripts }), "node_modules/tsx/": "" });
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const prefix = scratch({ [`${modules}/`]: "" });
  const place = join(prefix, modules, "armor-grade");
  symlinkSync(clone, place, "junction");
  const npm = {
    npm_config_global_prefix: prefix,
    npm_package_name: "armor-grade",
    npm_config_update_notifier: "false",
  };
  expect(node([join(PROJECT, "tools/prepare.mjs")], { ...npm, ...env }, clone).status).toBe(0);
  expect([existsSync(join(clone, "dist")), lstatSync(place).isSymbolicLink()]).toEqual([true, linked]);
});
