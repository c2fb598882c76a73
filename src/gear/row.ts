import type { Cell, DecimalMark, Spelling } from "./cells.ts";
import { type Cause, Fault, type Refusal, type Values } from "./refusal.ts";

export interface Header {
  /** Every cell, as it was typed. */
  titles: string[];
  /** Where each known column stands, by its proper title. */
  places: Map<string, number>;
  decimalMark: DecimalMark;
}

/** One row under its header. It collects every refusal, and remembers which cells were read. */
export class Row {
  readonly number: number;
  readonly header: Header;
  readonly cells: readonly string[];
  readonly refusals: Refusal[] = [];
  readonly #read = new Set<number | undefined>();

  constructor(number: number, header: Header, cells: readonly string[]) {
    this.number = number;
    this.header = header;
    this.cells = cells;
  }

  has(title: string): boolean {
    return this.header.places.has(title);
  }

  text(title: string): string {
    return this.cells[this.header.places.get(title) ?? -1] ?? "";
  }

  /** A column that is left out gives `kept`, and a blank cell gives `blank`. */
  read<Value>(title: string, spelling: Pick<Spelling<Value>, "read">, kept: Value, blank: Value): Value {
    if (!this.has(title)) return kept;
    this.#read.add(this.header.places.get(title));
    try {
      return spelling.read(this.text(title), this.header.decimalMark) ?? blank;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.refuse(title, error.cause, error.values);
      return kept;
    }
  }

  /** A cell is refused once, for its first fault. */
  refuse(title: string | null, cause: Cause, values: Values = {}): void {
    const column = title && (this.header.titles[this.header.places.get(title) ?? -1] ?? title);
    if (this.refusals.some((refusal) => refusal.column === column)) return;
    this.refusals.push({ row: this.number, column, cause, values });
  }

  /** The titles of the filled cells that nothing has read. A column with none goes by its number. */
  unread(): string[] {
    return this.header.titles.flatMap((title, place) =>
      this.cells[place] && !this.#read.has(place) ? [title || `#${place + 1}`] : [],
    );
  }
}

/** One or more columns that hold a piece of some gear. */
export interface Columns<Subject> {
  titles: string[];
  /** Changes the subject in place. */
  read(row: Row, subject: Subject, blank: Subject): void;
  /** A cell for each title, as far as the subject has any. */
  write(subject: Subject): Cell[];
}
