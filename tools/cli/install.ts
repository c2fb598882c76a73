import { existsSync, lstatSync, statSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import manifest from "../../system.json" with { type: "json" };
import { messageOf, Refusal } from "./refusal.ts";

/**
 * Puts the built system into a `Data` folder, and gives its path. The copy is made apart and
 * swapped in by renaming. Neither `rename` nor `rm` follows a link, so what a link points to is never touched.
 */
export async function install(dist: string, data: string): Promise<string> {
  const systems = join(data, "systems");
  const target = join(systems, manifest.id);
  const present = lstatSync(target, { throwIfNoEntry: false });
  if (present?.isDirectory() && existsSync(join(target, ".git"))) {
    throw new Refusal(`${target} is a git checkout, and installing would delete it. Move it away first.`);
  }

  await mkdir(systems, { recursive: true });
  // A copy that is cut short stays out of `systems`, where Foundry would find it. But a rename cannot cross disks.
  const parent = statSync(data).dev === statSync(systems).dev ? data : systems;
  const scratch = await mkdtemp(join(parent, `.${manifest.id}-`));
  const [fresh, old] = [join(scratch, "new"), join(scratch, "old")];
  let setAside = false;
  try {
    await cp(dist, fresh, { recursive: true });
    if (present) await rename(target, old);
    setAside = Boolean(present);
    await rename(fresh, target);
  } catch (error) {
    // If this fails too, its error names the folder that still holds the old system.
    if (setAside) await rename(old, target);
    await rm(scratch, { recursive: true });
    throw new Refusal(`The system could not be installed, and ${target} is as it was: ${messageOf(error)}`);
  }
  await rm(scratch, { recursive: true });
  return target;
}
