export interface Row {
  cells: string[];
  /** Whether it meets the goal. Null for a row that is only shown, or could not be measured. */
  isMet: boolean | null;
}

/** What one goal measured. */
export interface Table {
  goal: string;
  columns: string[];
  rows: Row[];
  notes?: string[];
}

/** A goal is met if something was measured, and nothing missed it. */
export const isMet = ({ rows }: Table) => rows.some((row) => row.isMet) && rows.every((row) => row.isMet !== false);

export const percent = (chance: number) => `${Math.round(100 * chance)}%`;

/** A difference of two chances, in whole points with its sign. */
export function points(difference: number): string {
  const whole = Math.round(100 * difference);
  return `${whole < 0 ? "−" : "+"}${Math.abs(whole)}`;
}

const wordFor = (met: boolean | null) => (met === null ? "" : met ? "met" : "MISSED");

/** The table in Markdown, with its columns lined up. */
export function textOf(name: string, table: Table): string {
  const head = [...table.columns, "Goal"];
  const body = table.rows.map((row) => [...row.cells, wordFor(row.isMet)]);
  const widths = head.map((title, at) => Math.max(title.length, ...body.map((cells) => cells[at]!.length)));
  const line = (cells: string[]) => `| ${cells.map((cell, at) => cell.padEnd(widths[at]!)).join(" | ")} |`;
  const lines = [head, widths.map((width) => "-".repeat(width)), ...body].map(line);
  return [`## ${name}: ${wordFor(isMet(table))}`, table.goal, lines.join("\n"), ...(table.notes ?? [])].join("\n\n");
}

export function medianOf(values: readonly number[]): number {
  const sorted = values.toSorted((one, other) => one - other);
  return (sorted[Math.floor((sorted.length - 1) / 2)]! + sorted[Math.floor(sorted.length / 2)]!) / 2;
}
