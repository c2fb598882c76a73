import { byKey } from "../../../src/spreadsheet/read.ts";
import { writeGear } from "../../../src/spreadsheet/write.ts";
import { addDirectoryButton } from "../../utils/buttons.ts";
import { listed, t } from "../../utils/i18n.ts";
import { notify } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { GearImport, IMPORT_ICON } from "./import.ts";
import { worldGear } from "./world.ts";

function exportGear(): void {
  const gear = worldGear();
  if (gear.length === 0) return notify("warn", t("Gear.nothing"));
  foundry.utils.saveDataToFile(writeGear(gear), "text/csv", `${SYSTEM_ID}-gear.csv`);
  const shared = [...byKey(gear).values()].flatMap(([, second]) => second?.name ?? []);
  if (shared.length > 0) notify("warn", t("Gear.namesakes", { names: listed(shared) }));
}

export function registerGear(): void {
  const open = () => new GearImport().render({ force: true });
  addDirectoryButton("renderItemDirectory", { label: "Gear.import", icon: IMPORT_ICON, run: open, gmOnly: true });
  addDirectoryButton("renderItemDirectory", {
    label: "Gear.export",
    icon: "fa-solid fa-file-export",
    run: exportGear,
    gmOnly: true,
  });
}
