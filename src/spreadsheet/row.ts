import { type Cell, type DecimalMark, isBlank, type Spelling } from "./cells.ts";
import type { GearType } from "./gear.ts";
import type { Column } from "./header.ts";
import { type Cause, Fault, type Refusal, type Values } from "./refusal.ts";

export interface Header {
  columns: Column[];
  /** Where each known column stands, by its proper title. */
  places: Map<string, number>;
  decimalMark: DecimalMark;
  /** What the table lists, if the title over its names says. */
  subject: GearType | null;
}

/** Past this length, only a cell of text is read. */
const LONGEST_CELL = 500;

/** One row under its header. It collects every refusal, and remembers which cells were read. */
export class Row {
  readonly number: number;
  readonly header: Header;
  readonly cells: readonly string[];
  readonly refusals: Refusal[] = [];
  /** What was read, but may not be what was meant. */
  readonly notes: Refusal[] = [];
  /** The heading that it stands under, such as "Martial Melee Weapons". */
  heading = "";
  readonly #read = new Set<number | undefined>();
  readonly #restated = new Map<string, { text: string; place: number | undefined }>();

  constructor(number: number, header: Header, cells: readonly string[]) {
    this.number = number;
    this.header = header;
    this.cells = cells;
  }

  #placeOf(title: string): number | undefined {
    return this.#restated.get(title)?.place ?? this.header.places.get(title);
  }

  has(title: string): boolean {
    return this.#restated.has(title) || this.header.places.has(title);
  }

  text(title: string): string {
    return this.#restated.get(title)?.text ?? this.cells[this.header.places.get(title) ?? -1] ?? "";
  }

  /** A short cell, or else blank, for a look at what it says. */
  brief(title: string): string {
    const text = this.text(title);
    return text.length > LONGEST_CELL || isBlank(text) ? "" : text;
  }

  unit(title: string): string {
    return this.header.columns[this.header.places.get(title) ?? -1]?.unit ?? "";
  }

  /** From now on a column reads as this text, which came from the column `from`. */
  restate(title: string, text: string, from = title): void {
    this.#read.add(this.header.places.get(title));
    this.#restated.set(title, { text, place: this.#placeOf(from) });
  }

  /** A column that is left out gives `kept`, and a blank cell gives `blank`. */
  read<Value>(title: string, spelling: Pick<Spelling<Value>, "read" | "isLong">, kept: Value, blank: Value): Value {
    if (!this.has(title)) return kept;
    this.#read.add(this.#placeOf(title));
    try {
      if (!spelling.isLong && this.text(title).length > LONGEST_CELL)
        throw new Fault("tooLong", { most: LONGEST_CELL });
      return spelling.read(this.text(title), this.header.decimalMark, this.unit(title)) ?? blank;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      this.refuse(title, error.cause, error.values);
      return kept;
    }
  }

  #about(title: string | null, cause: Cause, values: Values): Refusal {
    const column = title && (this.header.columns[this.#placeOf(title) ?? -1]?.title ?? title);
    return { row: this.number, column, cause, values };
  }

  /** A cell is refused once, for its first fault. */
  refuse(title: string | null, cause: Cause, values: Values = {}): void {
    const refusal = this.#about(title, cause, values);
    if (!this.refusals.some(({ column }) => column === refusal.column)) this.refusals.push(refusal);
  }

  note(title: string, cause: Cause, values: Values = {}): void {
    this.notes.push(this.#about(title, cause, values));
  }

  /** The titles of the filled cells that nothing has read. In a refused row, only those of columns that are never read. */
  unread(): string[] {
    const isUnread = (role: string, place: number) => (this.refusals.length > 0 ? !role : !this.#read.has(place));
    return this.header.columns.flatMap(({ title, role }, place) =>
      this.cells[place] && isUnread(role, place) ? [title] : [],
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
