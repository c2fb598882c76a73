import type { WeaponKind } from "../rules/weapon.ts";
import { type Cell, plainText } from "./cells.ts";
import { cellsOf } from "./columns.ts";
import { type Gear, GEAR_TYPES, gearKey } from "./gear.ts";
import type { Column, ColumnChoices } from "./header.ts";
import { type Currencies, currenciesIn, currencyOf } from "./prices.ts";
import { Fault, type Refusal } from "./refusal.ts";
import { gearOf, typeOf } from "./row-gear.ts";
import type { Row } from "./row.ts";
import { rowsOf, sheetOf } from "./sheet.ts";

export const VERDICTS = ["make", "change", "same", "refuse"] as const;

export interface Change {
  column: string;
  from: Cell;
  to: Cell;
}

/** What one row would do. `Owned` is the gear that is already there. */
export type Entry<Owned> = { row: number; name: string; notes: Refusal[] } & (
  | { verdict: "make"; gear: Gear }
  | { verdict: "change" | "same"; gear: Gear; owned: Owned; changes: Change[] }
  | { verdict: "refuse"; refusals: Refusal[] }
);

export interface Reading<Owned> {
  entries: Entry<Owned>[];
  /** Why the whole sheet is refused; it then has no entries. */
  refusal: Refusal | null;
  /** The titles of the columns with cells that were passed over. */
  unread: string[];
  /** What each column was read as, once for each title. */
  columns: Column[];
  /** The rows that were taken for headings. */
  headings: string[];
  currencies: Currencies;
}

/** What the GM has said in the preview. */
export interface Answers {
  columns?: ColumnChoices;
  /** For the new weapons whose rows do not tell. */
  kind?: WeaponKind;
  /** What one of each other currency is worth in the main one. */
  rates?: Readonly<Record<string, number>>;
}

function changesOf(before: Gear, after: Gear): Change[] {
  const from = cellsOf(before);
  const to = cellsOf(after);
  return [...new Set([...from.keys(), ...to.keys()])]
    .map((column) => ({ column, from: from.get(column) ?? "", to: to.get(column) ?? "" }))
    .filter((change) => change.from !== change.to);
}

interface Context<Owned> {
  world: Map<string, Owned[]>;
  /** The row of each name so far. */
  seen: Map<string, number>;
  answers: Answers;
  currency: string;
}

function convertPrice(row: Row, { system }: Gear, { answers, currency: main }: Context<unknown>): void {
  const currency = currencyOf(row);
  const rate = !currency || currency === main ? 1 : Number(answers.rates?.[currency]);
  if (!(rate > 0 && Number.isFinite(rate))) row.refuse("Price", "mixedCurrency", { currency, main });
  else if (rate !== 1) system.price = Number((system.price * rate).toPrecision(12));
}

function entryOf<Owned extends Gear>(row: Row, context: Context<Owned>): Entry<Owned> {
  const { world, seen, answers } = context;
  const name = row.read("Name", plainText, "", "");
  const about = { row: row.number, name, notes: row.notes };
  const refused = { ...about, verdict: "refuse", refusals: row.refusals } as const;
  if (!name) row.refuse("Name", "missing");
  // The cells after an unquoted separator have all slipped, so nothing more in the row can be trusted.
  if (row.cells.slice(row.header.columns.length).some(Boolean)) row.refuse(null, "extraCells");
  if (row.refusals.length > 0) return refused;

  const type = typeOf(
    row,
    GEAR_TYPES.filter((one) => world.has(gearKey(one, name))),
  );
  if (!type) row.refuse("Item", "unknownItem");
  if (!type) return refused;

  const key = gearKey(type, name);
  const [owned, ...namesakes] = world.get(key) ?? [];
  const earlier = seen.get(key);
  if (earlier) row.refuse("Name", "nameTwice", { name, earlier });
  else seen.set(key, row.number);
  if (namesakes.length > 0) row.refuse("Name", "nameShared", { name, count: namesakes.length + 1 });

  const gear = gearOf(row, type, name, owned, answers.kind);
  convertPrice(row, gear, context);
  if (row.refusals.length > 0) return refused;
  if (!owned) return { ...about, verdict: "make", gear };
  const changes = changesOf(owned, gear);
  return { ...about, verdict: changes.length > 0 ? "change" : "same", gear, owned, changes };
}

export function byKey<Owned extends Gear>(gear: readonly Owned[]): Map<string, Owned[]> {
  const groups = new Map<string, Owned[]>();
  for (const one of gear) {
    const key = gearKey(one.type, one.name);
    groups.set(key, [...(groups.get(key) ?? []), one]);
  }
  return groups;
}

/** A reading in which the whole sheet is refused for this fault. */
export function refusedFor(error: unknown, columns: Column[] = []): Reading<never> {
  if (!(error instanceof Fault)) throw error;
  return {
    entries: [],
    refusal: { row: error.row, column: null, cause: error.cause, values: error.values },
    unread: [],
    columns,
    headings: [],
    currencies: { main: "", others: [] },
  };
}

/** What a CSV file or pasted cells would do to the gear that is already there. Nothing is changed. */
export function readGear<Owned extends Gear>(
  source: string | Uint8Array,
  owned: readonly Owned[] = [],
  answers: Answers = {},
): Reading<Owned> {
  let columns: Column[] = [];
  try {
    const sheet = sheetOf(source, answers.columns ?? {});
    const all = sheet.tables.flatMap((table) =>
      table.columns.filter((_, place) => table.lines.some(({ cells }) => cells[place]) || table.columns[place]!.role),
    );
    columns = [...new Map(all.map((column) => [`${column.key} ${column.role}`, column])).values()];
    const { rows, headings } = rowsOf(sheet);
    const currencies = currenciesIn(rows);
    const context = { world: byKey(owned), seen: new Map<string, number>(), answers, currency: currencies.main };
    const entries = rows.map((row) => entryOf(row, context));
    return {
      entries,
      refusal: null,
      unread: [...new Set(rows.flatMap((row) => row.unread()))],
      columns,
      headings,
      currencies,
    };
  } catch (error) {
    return refusedFor(error, columns);
  }
}
