import { byKey } from "../../../src/spreadsheet/read.ts";
import { writeGear } from "../../../src/spreadsheet/write.ts";
import { listed, t } from "../../utils/i18n.ts";
import { notify } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { worldGear } from "./world.ts";

/** Saves the gear in the Items sidebar as a spreadsheet. */
export function exportGear(): void {
  const gear = worldGear();
  if (gear.length === 0) return notify("warn", t("Gear.nothing"));
  foundry.utils.saveDataToFile(writeGear(gear), "text/csv", `${SYSTEM_ID}-gear.csv`);
  const shared = [...byKey(gear).values()].flatMap(([, second]) => second?.name ?? []);
  if (shared.length > 0) notify("warn", t("Gear.namesakes", { names: listed(shared) }));
}
