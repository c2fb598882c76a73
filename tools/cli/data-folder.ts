/** Finds Foundry's `Data` folder. The usual places are from https://foundryvtt.com/article/user-data/. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, Refusal } from "./refusal.ts";

const PACKAGE_FOLDERS = ["systems", "modules", "worlds"];
const ADVICE = `Foundry's setup screen shows the right one as "User Data Path". Run: armor-grade install DATA_DIR`;

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** Foundry's user data folder on each platform, in the order that Foundry tries them. */
export function usualFolders(platform: string, home: string, env: NodeJS.ProcessEnv): string[] {
  if (env.FOUNDRY_VTT_DATA_PATH) return [env.FOUNDRY_VTT_DATA_PATH];
  if (platform === "win32") return [join(env.LOCALAPPDATA || join(home, "AppData/Local"), "FoundryVTT")];
  if (platform === "darwin") return [join(home, "Library/Application Support/FoundryVTT")];
  return [join(home, ".local/share/FoundryVTT"), join(home, "FoundryVTT"), "/local/FoundryVTT"];
}

function isDataFolder(path: string): boolean {
  if (!isFolder(path)) return false;
  const found = PACKAGE_FOLDERS.filter((name) => isFolder(join(path, name))).length;
  if (basename(path) !== "Data") return found >= 2;
  return found > 0 || readdirSync(path).length === 0 || isFolder(join(dirname(path), "Config"));
}

const dataFolderIn = (folder: string) => [join(folder, "Data"), folder].find(isDataFolder);

/** When the user data is moved, the options left in the old place say where it went. */
function movedTo(folder: string): string | undefined {
  const file = join(folder, "Config/options.json");
  if (!existsSync(file)) return undefined;
  try {
    const { dataPath } = JSON.parse(readFileSync(file, "utf8"));
    return dataPath ? resolve(folder, dataPath) : undefined;
  } catch (error) {
    throw new Refusal(`${file} could not be read: ${messageOf(error)}\n${ADVICE}`);
  }
}

function followOptions(folder: string): string {
  const moved = movedTo(folder);
  const data = dataFolderIn(moved ?? folder);
  if (data) return data;
  const fault = moved
    ? `Config/options.json in ${folder} names ${moved}, which is not a Foundry data folder.`
    : `${folder} is not a Foundry data folder: it has no Data folder with systems, modules or worlds.`;
  throw new Refusal(`${fault}\n${ADVICE}`);
}

/** A folder that is named wins over its own options, which may hold the path inside a container. */
export function namedDataFolder(given: string): string {
  if (!isFolder(given)) throw new Refusal(`There is no folder "${given}".\n${ADVICE}`);
  return dataFolderIn(resolve(given)) ?? followOptions(resolve(given));
}

export function usualDataFolder(candidates: readonly string[]): string {
  const folder = candidates.find(isFolder);
  if (folder) return followOptions(resolve(folder));
  throw new Refusal(`Foundry's data folder was not found at ${candidates.join(" or ")}.\n${ADVICE}`);
}
