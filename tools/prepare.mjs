// Builds the package after an install. It is plain JavaScript, since the build's tools may not be there yet.
import { execSync } from "node:child_process";
import { existsSync, lstatSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const run = (command) => execSync(command, { stdio: "inherit" });

/**
 * For `npm install -g` from a git URL, npm prepares a temporary clone with `-g` still on. That puts a link to the clone
 * where the package is about to be unpacked, and the link dangles once the clone is deleted.
 */
function undoLinkToClone() {
  if (!env._PACOTE_NO_PREPARE_ || !env.npm_config_global_prefix) return;
  const modules = process.platform === "win32" ? "node_modules" : "lib/node_modules";
  const place = join(env.npm_config_global_prefix, modules, env.npm_package_name);
  if (!existsSync(place) || !lstatSync(place).isSymbolicLink() || realpathSync(place) !== realpathSync(".")) return;
  unlinkSync(place);
  mkdirSync(place);
}

// A global install leaves out the development dependencies.
if (!existsSync("node_modules/tsx")) {
  run("npm ci --global=false --location=project --prefix . --include=dev --ignore-scripts --no-audit --no-fund");
}
run("npm run -s build --global=false");
undoLinkToClone();
