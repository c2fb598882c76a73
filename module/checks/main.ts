/** The entry of quench.mjs. It shares no state with the main script, which it reaches through documents and `armorGrade`. */
import { t } from "../utils/i18n.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import type { Checks } from "./check.ts";
import { CHAT_PROBES } from "./probes/chat.ts";
import { COMBAT_PROBES } from "./probes/combat.ts";
import { DOCUMENT_PROBES } from "./probes/documents.ts";
import { EFFECT_PROBES } from "./probes/effects.ts";
import { FORM_PROBES } from "./probes/forms.ts";
import { HUD_PROBES } from "./probes/hud.ts";
import { LEDGER_PROBES } from "./probes/ledger.ts";
import { LOOK_PROBES } from "./probes/looks.ts";
import type { BatchContext, Quench } from "../integrations/quench.ts";
import { type Entry, showReport } from "./report.ts";
import { runCheck, TIME_LIMIT_MS } from "./run.ts";
import { SCENARIOS } from "./scenarios.ts";

declare const quench: Quench;

const BATCHES: Record<string, Checks> = {
  play: SCENARIOS,
  documents: DOCUMENT_PROBES,
  ledger: LEDGER_PROBES,
  effects: EFFECT_PROBES,
  combat: COMBAT_PROBES,
  chat: CHAT_PROBES,
  interface: { ...HUD_PROBES, ...FORM_PROBES, ...LOOK_PROBES },
};

const entries: Entry[] = [];

function define(batch: string, checks: Checks, { it }: BatchContext): void {
  for (const [id, check] of Object.entries(checks)) {
    it(t(`Quench.Check.${id}`), async function () {
      // Mocha must not begin the next check while this one is being cleared away.
      this.timeout(4 * TIME_LIMIT_MS);
      const result = await runCheck(check);
      entries.push({ ...result, batch, id });
      if (result.verdict === "skip") this.skip();
      if (result.verdict === "fail") throw new Error(result.reason);
    });
  }
}

for (const [batch, checks] of Object.entries(BATCHES)) {
  const displayName = t(`Quench.Batch.${batch}`);
  const suite = (context: BatchContext) => void context.describe(displayName, () => define(batch, checks, context));
  quench.registerBatch(`${SYSTEM_ID}.${batch}`, suite, { displayName });
}

Hooks.on("quenchReports", () => {
  if (entries.length > 0) void showReport(entries.splice(0));
});
