/** The text to paste into a bug report. It names no user, world or address, and only two of the installed modules. */
import { t } from "../utils/i18n.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import type { Batch } from "./check.ts";
import type { Result } from "./run.ts";

export type Entry = Result & { batch: string; id: keyof Batch };

/** Removes users' names and the server's address, which Foundry's error messages can contain. */
function anonymous(text: string): string {
  const names = game.users.map(({ name }) => name).sort((one, other) => other.length - one.length);
  const literal = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  return text
    .replace(/\b(https?|wss?):\/\/\S+/g, t("SelfCheck.Report.address"))
    .replace(new RegExp(`(?<![\\p{L}\\d])(${literal})(?![\\p{L}\\d])`, "gu"), t("SelfCheck.Report.user"))
    .replace(/\s+/g, " ");
}

function versionOf(moduleId: string): string {
  const module = game.modules.find(({ id, active }) => id === moduleId && active);
  return module?.version ?? t("SelfCheck.Report.absent");
}

function lineOf(entry: Entry): string {
  const words = { id: `${entry.batch}.${entry.id}`, title: t(`SelfCheck.Check.${entry.id}`) };
  if (entry.verdict === "pass") return t("SelfCheck.Report.pass", words);
  const reason = entry.verdict === "fail" ? anonymous(entry.reason) : entry.reason;
  return t(`SelfCheck.Report.${entry.verdict}`, { ...words, reason });
}

function reportOf(entries: readonly Entry[]): string {
  const count = (wanted: Result["verdict"]) => entries.filter(({ verdict }) => verdict === wanted).length;
  return [
    t("SelfCheck.Report.versions", { system: game.system.version, foundry: game.version }),
    t("SelfCheck.Report.modules", {
      count: game.modules.filter(({ active }) => active).length,
      dice: versionOf("dice-so-nice"),
    }),
    t("SelfCheck.Report.browser", { agent: navigator.userAgent }),
    t("SelfCheck.Report.totals", { passed: count("pass"), failed: count("fail"), skipped: count("skip") }),
    "",
    ...entries.map(lineOf),
  ].join("\n");
}

/** The report is put into the dialog after it renders, since Foundry would clean it as part of the dialog's markup. */
export async function showReport(entries: readonly Entry[]): Promise<void> {
  const text = reportOf(entries);
  await foundry.applications.api.DialogV2.wait({
    classes: [SYSTEM_ID, "ag-check-report"],
    window: { title: "ARMOR_GRADE.SelfCheck.Report.title" },
    position: { width: 720 },
    content: await renderTemplate("checks/report", {}),
    render: (_event, { element }) => {
      const box = element.querySelector("textarea");
      if (!box) return;
      Object.assign(box, { value: text, readOnly: true });
      box.addEventListener("focus", () => box.select());
    },
    buttons: [
      { action: "close", label: t("SelfCheck.Report.close"), default: true },
      {
        action: "save",
        label: t("SelfCheck.Report.save"),
        callback: () => foundry.utils.saveDataToFile(text, "text/plain", `${SYSTEM_ID}-check.txt`),
      },
    ],
  });
}
