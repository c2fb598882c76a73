/** The buttons that import and export gear. Their code is fetched at the first click. */
import { addDirectoryButton } from "../../utils/buttons.ts";

export const IMPORT_ICON = "fa-solid fa-file-import";

export function registerGear(): void {
  addDirectoryButton("renderItemDirectory", {
    label: "Gear.import",
    icon: IMPORT_ICON,
    run: async () => (await import("./import.ts")).openImport(),
    gmOnly: true,
  });
  addDirectoryButton("renderItemDirectory", {
    label: "Gear.export",
    icon: "fa-solid fa-file-export",
    run: async () => (await import("./export.ts")).exportGear(),
    gmOnly: true,
  });
}
