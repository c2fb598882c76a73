import Papa from "papaparse";
import type { Cell } from "./cells.ts";
import { headerOf, headerScore } from "./header.ts";
import { Fault } from "./refusal.ts";
import { type Header, Row } from "./row.ts";

const MOST_BYTES = 5_000_000;
const MOST_ROWS = 5000;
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

/** The separator is the one that splits some row near the top into the most known titles. */
function separatorOf(text: string): string {
  const scores = SEPARATORS.map((delimiter) =>
    Math.max(
      0,
      ...Papa.parse<string[]>(mendQuotes(text.slice(0, TOP), delimiter), { delimiter, newline: "\n" }).data.map(
        headerScore,
      ),
    ),
  );
  if (!scores.some(Boolean)) throw new Fault("noHeader");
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

/** A table copied out of a chat or a wiki may end in a code fence. */
const isFilled = (cells: string[]) => !["", "```"].includes(cells.join(""));

/** The filled rows under the header. A later row that is mostly titles starts a new table. */
export function rowsOf(source: string | Uint8Array): Row[] {
  const text = textOf(source);
  const delimiter = separatorOf(text);
  const rows: Row[] = [];
  let header: Header | undefined;
  let number = 0;
  Papa.parse<string[]>(mendQuotes(text, delimiter), {
    delimiter,
    newline: "\n",
    step({ data, errors }) {
      number += 1;
      if (errors.length > 0) throw new Fault("quote", {}, number);
      const cells = data.map((cell) => unguard(cell.trim()));
      const leastScore = header ? cells.filter(Boolean).length / 2 : 0;
      if (headerScore(cells) > leastScore) header = headerOf(cells, number, delimiter === ";" ? "," : ".");
      else if (header && isFilled(cells)) rows.push(new Row(number, header, cells));
      if (rows.length > MOST_ROWS) throw new Fault("tooManyRows", { most: MOST_ROWS });
    },
  });
  if (rows.length === 0) throw new Fault("noRows");
  return rows;
}

/** Excel reads a file as UTF-8 only if it starts with a byte-order mark. */
export const csvOf = (table: Cell[][]) =>
  `\uFEFF${Papa.unparse(table, { escapeFormulae: FORMULA, quotes: (cell) => /[;\t|]/.test(String(cell)) })}\r\n`;
