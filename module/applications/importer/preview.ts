import { areaOf } from "../../../src/rules/area.ts";
import { suitOf } from "../../../src/rules/armor.ts";
import { feetIn } from "../../../src/rules/distance.ts";
import { damageOf, WEAPON_KINDS } from "../../../src/rules/weapon.ts";
import { LENGTH_TITLES } from "../../../src/spreadsheet/areas.ts";
import { type Gear, isOfType } from "../../../src/spreadsheet/gear.ts";
import type { Column } from "../../../src/spreadsheet/header.ts";
import { type Answers, type Change, type Entry, type Reading, VERDICTS } from "../../../src/spreadsheet/read.ts";
import { causeInWords, type Refusal, refusalInWords, type Say } from "../../../src/spreadsheet/refusal.ts";
import { ROLES } from "../../../src/spreadsheet/titles.ts";
import { apLabel, damageTags, elementLabel, reachTags, wardLabel } from "../../utils/describe.ts";
import { choicesOf, t } from "../../utils/i18n.ts";

/** The most rows shown for each verdict. */
const MOST_SHOWN = 200;
const MOST_CURRENCIES = 10;
const LONGEST = 80;
/** Refused and changed rows come first, since the GM must check those. */
const ORDER = ["refuse", "change", "make", "same"] as const;

const brief = (cell: string | number) => {
  const text = String(cell);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text;
};

const say: Say = (key, values) =>
  t(`Gear.${key}`, "text" in values ? { ...values, text: brief(values.text!) } : values);

/** A short summary of a new item, so that the GM can see that its row was read correctly. */
function traitsOf(gear: Gear): (string | false)[] {
  if (isOfType(gear, "weapon")) {
    const { kind, action, healing, range, ammo } = gear.system;
    return [
      t(`WeaponKind.${kind}`),
      ...(action === "attack" ? damageTags(damageOf(gear.system)).map(({ text }) => text) : []),
      action === "heal" && t("Card.hits", { amount: healing }),
      ...reachTags(range, areaOf(gear.system)).map(({ text }) => text),
      ammo.kind,
    ];
  }
  if (isOfType(gear, "armor")) {
    return [
      t(`ArmorClass.${gear.system.class}`),
      t("Lab.grade", { grade: suitOf(gear.system).grade }),
      suitOf(gear.system).powered && t("Armor.FIELDS.powered.label"),
    ];
  }
  if (isOfType(gear, "mod"))
    return [t(`Slot.${gear.system.slot}`), gear.system.element && wardLabel(gear.system.element)];
  if (!isOfType(gear, "ammunition")) return [];
  const { kind, ap, element, potency } = gear.system;
  return [kind, ap > 0 && apLabel(ap), element && elementLabel(element, potency)];
}

const changeLine = ({ column, from, to }: Change) => ({
  column,
  text: t("Gear.change", { from: brief(from) || t("Gear.blank"), to: brief(to) || t("Gear.blank") }),
});

function linesOf(entry: Entry<unknown>): { column?: string | null; text: string }[] {
  const lineOf = (one: Refusal) => ({ column: one.column, text: causeInWords(one, say) });
  if (entry.verdict === "refuse") return entry.refusals.map(lineOf);
  const notes = entry.notes.map((note) => ({ ...lineOf(note), isNote: true }));
  if (entry.verdict !== "make") return [...entry.changes.map(changeLine), ...notes];
  const { price, quantity } = entry.gear.system;
  const goods = [quantity !== 1 && t("Gear.quantity", { quantity }), price > 0 && t("Gear.price", { price })];
  const type = game.i18n.localize(`TYPES.Item.${entry.gear.type}`);
  return [{ text: [type, ...traitsOf(entry.gear), ...goods].filter(Boolean).join(" · ") }, ...notes];
}

/** The list of roles leaves out damage parts past the third, except for a column that already has such a role. */
const isUsualRole = (role: string) => !/\d/.test(role) || /\D[23]$/.test(role);

function columnView({ key, title, role, unit }: Column) {
  const roles = ROLES.filter((each) => isUsualRole(each) || each === role).map((each) => ({
    value: each,
    label: each,
  }));
  const isLength = LENGTH_TITLES.includes(role);
  return {
    key,
    title: brief(title),
    role,
    roles,
    unit: isLength && (feetIn(unit) ?? 1) !== 1 && t("Gear.toFeet", { unit }),
  };
}

/**
 * The questions that the spreadsheet does not answer. A question stays once it is answered, so that the answer can be
 * changed.
 */
function questionsOf({ entries, currencies: { main, others } }: Reading<unknown>, { kind, rates }: Answers) {
  const untold = entries.some(
    (entry) => entry.verdict === "refuse" && entry.refusals.some(({ cause }) => cause === "unknownKind"),
  );
  return {
    kind: (untold || kind) && { value: kind ?? "", choices: choicesOf(WEAPON_KINDS, "WeaponKind") },
    rates: others.slice(0, MOST_CURRENCIES).map(({ name, usual }) => ({ name, main, usual, value: rates?.[name] })),
  };
}

export function previewOf(reading: Reading<unknown>, answers: Answers) {
  const { entries, refusal, unread, headings } = reading;
  const having = (verdict: string) => entries.filter((entry) => entry.verdict === verdict);
  const shown = ORDER.flatMap((verdict) => having(verdict).slice(0, MOST_SHOWN));
  return {
    refusal: refusal && refusalInWords(refusal, say),
    unread: unread.length > 0 && t("Gear.Unread", { columns: unread.map(brief).join(", ") }),
    headings: headings.length > 0 && t("Gear.Headings", { rows: brief(headings.join(", ")) }),
    columns: reading.columns.map(columnView),
    questions: questionsOf(reading, answers),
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
