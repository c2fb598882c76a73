import { type Gear, isOfType } from "../../../src/gear/gear.ts";
import { type Change, type Entry, type Reading, VERDICTS } from "../../../src/gear/read.ts";
import { causeInWords, refusalInWords, type Say } from "../../../src/gear/refusal.ts";
import { suitOf } from "../../../src/rules/armor.ts";
import { damageOf } from "../../../src/rules/weapon.ts";
import { apLabel, damageTags } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";

/** The most rows shown for each verdict. */
const MOST_SHOWN = 200;
const LONGEST = 80;
/** What needs the GM's eye comes first. */
const ORDER = ["refuse", "change", "make", "same"] as const;

const brief = (cell: string | number) => {
  const text = String(cell);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
};

const say: Say = (key, values) =>
  t(`Gear.${key}`, "text" in values ? { ...values, text: brief(values.text!) } : values);

/** Enough of new gear to see that its row was understood. */
function traitsOf(gear: Gear): string[] {
  if (isOfType(gear, "weapon")) {
    const tags = damageTags(damageOf(gear.system)).map(({ text }) => text);
    return [t(`WeaponKind.${gear.system.kind}`), ...tags, gear.system.ammo.kind];
  }
  if (isOfType(gear, "armor")) {
    return [t(`ArmorClass.${gear.system.class}`), t("Lab.grade", { grade: suitOf(gear.system).grade })];
  }
  const element = "element" in gear.system && gear.system.element && t(`DamageType.${gear.system.element}`);
  if (isOfType(gear, "mod")) return [t(`Slot.${gear.system.slot}`), element || ""];
  return isOfType(gear, "ammunition")
    ? [gear.system.kind, gear.system.ap ? apLabel(gear.system.ap) : "", element || ""]
    : [];
}

const changeLine = ({ column, from, to }: Change) => ({
  column,
  text: t("Gear.change", { from: brief(from) || t("Gear.blank"), to: brief(to) || t("Gear.blank") }),
});

function linesOf(entry: Entry<unknown>): { column?: string | null; text: string }[] {
  if (entry.verdict === "refuse")
    return entry.refusals.map((one) => ({ column: one.column, text: causeInWords(one, say) }));
  if (entry.verdict !== "make") return entry.changes.map(changeLine);
  const type = game.i18n.localize(`TYPES.Item.${entry.gear.type}`);
  return [{ text: [type, ...traitsOf(entry.gear)].filter(Boolean).join(" · ") }];
}

export function previewOf({ entries, refusal, unread }: Reading<unknown>) {
  const having = (verdict: string) => entries.filter((entry) => entry.verdict === verdict);
  const shown = ORDER.flatMap((verdict) => having(verdict).slice(0, MOST_SHOWN));
  return {
    refusal: refusal && refusalInWords(refusal, say),
    unread: unread.length > 0 && t("Gear.Unread", { columns: unread.map(brief).join(", ") }),
    counts: VERDICTS.map((verdict) => ({
      verdict,
      count: having(verdict).length,
      label: t(`Gear.Verdict.${verdict}`),
    })),
    rows: shown.map((entry) => ({
      row: entry.row,
      name: brief(entry.name),
      verdict: entry.verdict,
      label: t(`Gear.Verdict.${entry.verdict}`),
      lines: linesOf(entry),
    })),
    more: entries.length > shown.length && t("Gear.more", { count: entries.length - shown.length }),
  };
}
