import { t } from "../utils/i18n.ts";
import { notify } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";

/** The version of what a world stores. It goes up, with a migration, when a released shape changes. */
const FORMAT = 1;

const worldFormat = () => game.settings.get(SYSTEM_ID, "format");

export const isNewerWorld = () => worldFormat() > FORMAT;

const whyLocked = () => t("Format.newer", { world: worldFormat(), system: FORMAT });

function refuseWrite(): false {
  notify("error", whyLocked());
  return false;
}

/** Stamps a new world. A world from a newer system is locked, since these models would drop what they do not know. */
export async function checkFormat(): Promise<void> {
  if (isNewerWorld()) {
    for (const step of ["preCreate", "preUpdate", "preDelete"] as const) {
      for (const name of ["Actor", "Item", "ActiveEffect", "ChatMessage", "Token"] as const) {
        Hooks.on(`${step}${name}`, refuseWrite);
      }
    }
    notify("error", whyLocked(), true);
  } else if (game.user.isGM && worldFormat() === 0) await game.settings.set(SYSTEM_ID, "format", FORMAT);
}
