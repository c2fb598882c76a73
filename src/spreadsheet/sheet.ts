import Papa from "papaparse";
import type { Cell, DecimalMark } from "./cells.ts";
import { type Column, type ColumnChoices, columnsIn, headerOf, headerScore } from "./header.ts";
import { Fault } from "./refusal.ts";
import { Row } from "./row.ts";
import { isHeading } from "./words.ts";

const MOST_BYTES = 5_000_000;
const MOST_ROWS = 5000;
const MOST_COLUMNS = 500;
const SEPARATORS = [",", ";", "\t", "|"];
/** The header is looked for this far into the text. */
const TOP = 20_000;

/** What a spreadsheet would run. Apostrophes before it count too, so that taking one off always undoes the guard. */
const FORMULA = /^'*\s*[=+\-@＝＋－＠]/;
const unguard = (cell: string) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);

/** A file's size can be refused before the file is read. */
export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES) throw new Fault("tooLarge", { megabytes: MOST_BYTES / 1_000_000 });
}

function textOf(source: string | Uint8Array): string {
  checkSize(source.length);
  let text = "\0";
  try {
    text = typeof source === "string" ? source : new TextDecoder("utf-8", { fatal: true }).decode(source);
  } catch {
    // Refused below, with workbooks and UTF-16, which hold NUL.
  }
  if (text.includes("\0")) throw new Fault("notUtf8");
  return text.replace(/\r\n?/g, "\n");
}

/** The separator is the one that splits some row near the top into the most known titles, or else the most cells. */
function separatorOf(text: string, choices: ColumnChoices): string {
  const scores = SEPARATORS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(mendQuotes(text.slice(0, TOP), delimiter), { delimiter, newline: "\n" });
    const rows = data.map((cells) => cells.slice(0, MOST_COLUMNS).map((cell) => cell.trim()));
    return rows.reduce(
      (best, cells) => Math.max(best, headerScore(cells, choices) + cells.length / (MOST_COLUMNS + 1)),
      0,
    );
  });
  return SEPARATORS[scores.indexOf(Math.max(...scores))]!;
}

/**
 * Two habits that CSV has no place for: a space typed before a quoted cell, and a cell such as `"Bess" Shotgun`, which
 * spreadsheets copy as it stands. Each match is one whole cell.
 */
function mendQuotes(text: string, separator: string): string {
  const rest = `[^${separator}\\n]`;
  const cell = new RegExp(
    ` *("[^"]*(?:""[^"]*)*") *(?!${rest})|("[^"${separator}\\n]+"[^"${separator}\\n]${rest}*)|${rest}+`,
    "g",
  );
  return text.replace(cell, (typed, quoted?: string, bare?: string) =>
    bare ? `"${bare.replaceAll('"', '""')}"` : (quoted ?? typed),
  );
}

/** A table copied out of a chat or a wiki may have a code fence, and a line of dashes under its titles. */
const isFilled = (cells: string[]) => !/^(```\w*|(:?-{3,}:?)*)$/.test(cells.join("").slice(0, 200));

interface Line {
  number: number;
  cells: string[];
}

interface Table {
  /** The row of titles. */
  number: number;
  columns: Column[];
  lines: Line[];
}

export interface Sheet {
  tables: Table[];
  decimalMark: DecimalMark;
}

function linesOf(text: string, delimiter: string): Line[] {
  const lines: Line[] = [];
  let number = 0;
  Papa.parse<string[]>(mendQuotes(text, delimiter), {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      number += 1;
      if (errors.length > 0) throw new Fault("quote", {}, number);
      const cells = data.map((cell) => unguard(cell.trim()));
      if (cells.slice(MOST_COLUMNS).some(Boolean)) throw new Fault("tooManyColumns", { most: MOST_COLUMNS }, number);
      if (isFilled(cells)) lines.push({ number, cells: cells.slice(0, MOST_COLUMNS) });
      // Titles and headings are not counted yet.
      if (lines.length > 2 * MOST_ROWS) throw new Fault("tooManyRows", { most: MOST_ROWS });
    },
  });
  return lines;
}

const filledIn = ({ cells }: Line) => cells.filter(Boolean);

/** Each row that is mostly titles starts a table. With none, the first of the widest rows is offered as the titles. */
export function sheetOf(source: string | Uint8Array, choices: ColumnChoices): Sheet {
  const text = textOf(source);
  const delimiter = separatorOf(text, choices);
  const lines = linesOf(text, delimiter);
  const starts: number[] = [];
  for (const [index, line] of lines.entries()) {
    if (headerScore(line.cells, choices) > (starts.length > 0 ? filledIn(line).length / 2 : 0)) starts.push(index);
  }
  const widest = Math.max(2, ...lines.slice(0, 20).map((line) => filledIn(line).length));
  if (starts.length === 0) starts.push(lines.findIndex((line) => filledIn(line).length === widest));
  if (starts[0]! < 0) throw new Fault("noHeader");
  const tables = starts.map((start, index) => {
    const { number, cells } = lines[start]!;
    const next = starts[index + 1];
    const own = lines.slice(start + 1, next);
    return {
      number,
      lines: own,
      columns: columnsIn(
        cells,
        own.map((line) => line.cells),
        choices,
      ),
    };
  });
  // A lone cell over a table is its heading.
  for (const [index, start] of starts.entries()) {
    const above = lines[start - 1];
    if (!above || filledIn(above).length > 1) continue;
    if (tables[index - 1]?.lines.at(-1) === above) tables[index - 1]!.lines.pop();
    if (isHeading(filledIn(above)[0]!)) tables[index]!.lines.unshift(above);
  }
  return { tables, decimalMark: delimiter === ";" ? "," : "." };
}

/** The rows of gear, and the headings that stood among them. */
export function rowsOf({ tables, decimalMark }: Sheet): { rows: Row[]; headings: string[] } {
  const rows: Row[] = [];
  const headings: string[] = [];
  for (const { number, columns, lines } of tables) {
    const header = headerOf(columns, number, decimalMark);
    if (!header.places.has("Name")) throw new Fault("noHeader");
    let heading = "";
    for (const line of lines) {
      const [text = "", ...more] = filledIn(line);
      const isInFront = text === line.cells[0] || text === line.cells[header.places.get("Name")!];
      const standsAlone = more.length === 0 && isInFront;
      if (standsAlone && text.length < 60 && isHeading(text)) headings.push((heading = text));
      else rows.push(Object.assign(new Row(line.number, header, line.cells), { heading }));
    }
  }
  if (rows.length > MOST_ROWS) throw new Fault("tooManyRows", { most: MOST_ROWS });
  if (rows.length === 0) throw new Fault("noRows");
  return { rows, headings };
}

/** Excel reads a file as UTF-8 only if it starts with a byte-order mark. */
export const csvOf = (table: Cell[][]) =>
  `\uFEFF${Papa.unparse(table, { escapeFormulae: FORMULA, quotes: (cell) => /[;\t|]/.test(String(cell)) })}\r\n`;
