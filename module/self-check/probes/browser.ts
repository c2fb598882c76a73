/** Checks that ask the user what their browser did, since a script cannot see it. */
import { t } from "../../utils/i18n.ts";
import { delay, SYSTEM_ID } from "../../utils/system.ts";
import { type Batch, same, Skip } from "../check.ts";

const ANSWER_MS = 30_000;

export const BROWSER_PROBES: Batch = {
  async download(sandbox) {
    const name = `${SYSTEM_ID}-download-check.csv`;
    foundry.utils.saveDataToFile(`${t("SelfCheck.Download.text")}\n`, "text/csv", name);
    const answer = foundry.applications.api.DialogV2.wait({
      classes: [SYSTEM_ID, "ag-check-download"],
      window: { title: "ARMOR_GRADE.SelfCheck.title" },
      content: foundry.utils.escapeHTML(t("SelfCheck.Download.question", { name })),
      buttons: (["yes", "no"] as const).map((action) => ({ action, label: t(`Sheet.${action}`) })),
      render: (_event, dialog) => void sandbox.defer(() => dialog.close()),
    });
    const arrived = await Promise.race([answer, delay(ANSWER_MS)]);
    if (!arrived) throw new Skip("noAnswer");
    same(arrived, "yes");
  },
};
