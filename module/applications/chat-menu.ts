import { formatFormula } from "../../src/rules/dice.ts";
import { sum } from "../../src/rules/tables.ts";
import { menuEntry } from "../compat.ts";
import { attempt, readFormula, Refusal } from "../utils/notices.ts";
import { HazardDialog } from "./hazard-dialog.ts";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      getChatMessageContextOptions: (log: object, entries: object[]) => void;
    }
  }
}

/** The dice that count in a roll, without dropped or rerolled ones. Refuses a formula that is not a simple sum. */
function diceIn(roll: Roll): { formula: string; results: number[] } {
  const { flat } = readFormula(roll.formula.replace(/\[[^\]]*\]/g, "").replace(/(d\d+)[a-z][a-z\d<>=]*/gi, "$1"));
  const terms = roll.dice.map((die) => ({ size: die.faces ?? 0, shown: die.results.filter(({ active }) => active) }));
  const results = terms.flatMap(({ shown }) => shown.map(({ result }) => result));
  if (sum(results) + flat !== roll.total) throw new Refusal("Formula.syntax", { formula: roll.formula });
  const dice = terms
    .filter(({ shown }) => shown.length > 0)
    .map(({ size, shown }) => ({ count: shown.length, faces: size }));
  return { formula: formatFormula({ dice, flat }), results };
}

function rollOf(row: HTMLElement) {
  const message = game.messages.get(row.dataset.messageId ?? "");
  const [roll, ...more] = message && message.type !== "card" && message.isContentVisible ? message.rolls : [];
  return message && roll && more.length === 0 ? { message, roll } : null;
}

async function applyAsDamage(row: HTMLElement): Promise<void> {
  const found = rollOf(row);
  if (!found) return;
  // A private roll makes a private card, which its roller may see too.
  const { whisper, blind, author } = found.message;
  const readers = whisper.length > 0 && !blind ? [...whisper, author?.id] : whisper;
  const audience = { whisper: [...new Set(readers.flatMap((id) => id ?? []))], blind };
  await new HazardDialog({ ...diceIn(found.roll), audience }).render({ force: true });
}

export function registerChatMenu(): void {
  const entry = {
    label: "ARMOR_GRADE.Hazard.applyAsDamage",
    icon: "fa-solid fa-burst",
    visible: (row: HTMLElement) => rollOf(row) !== null,
    run: (row: HTMLElement) => attempt(() => applyAsDamage(row)),
  };
  Hooks.on("getChatMessageContextOptions", (_log, entries) => void entries.push(menuEntry(entry)));
}
