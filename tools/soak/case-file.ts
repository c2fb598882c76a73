/** One creature's history as the model has it: each change once, in the order that the server first saw it. */
import type { Tab } from "../../practice/headless/table.ts";
import type { Data } from "../../practice/shared/objects.ts";
import { type Body, type Deed, suffer } from "./model.ts";

export interface Entry {
  id: string;
  card: string | null;
  deed: Deed;
  undone: boolean;
  scale: number;
  revision: number;
  /** What the same dice would do at another scale. */
  atScale?: (scale: number) => Deed;
  /** The GM tabs that were there to see its last write. */
  witnesses: Tab[];
}

/** How the creature stood at one moment. A write may rest on any of these since it was asked for. */
export interface Moment {
  step: number;
  suit: string;
  body: Body;
}

export function bodyOf({ system: { health, stacks } }: Data): Body {
  const held = Object.entries<number>(stacks).filter(([, count]) => count > 0);
  return {
    hp: health.value,
    max: health.max,
    n: health.necrotic,
    half: health.mended,
    stacks: Object.fromEntries(held),
  };
}

const suitOf = ({ system, items }: Data): string =>
  items.find((item: Data) => item._id === system.worn)?.system.class ?? "none";

export class CaseFile {
  readonly entries: Entry[] = [];
  readonly moments: Moment[] = [];
  /** As the server last held it. */
  stored: Body;
  stamp = "";
  /** Entries that a stale write dropped, and that no write has put back. */
  readonly dropped = new Set<Entry>();
  /** Set once a change has fallen into the window that the manual states. */
  excused = false;
  readonly #start: Body;

  constructor(
    readonly uuid: string,
    source: Data,
  ) {
    this.#start = this.stored = bodyOf(source);
    this.moments.push({ step: 0, suit: suitOf(source), body: this.stored });
  }

  bodyAfter(entries: readonly Entry[] = this.entries): Body {
    return entries.reduce((body, { deed, undone }) => (undone ? body : suffer(body, deed)), this.#start);
  }

  note(step: number, source: Data): void {
    this.stored = bodyOf(source);
    for (const body of [this.stored, this.bodyAfter()]) this.moments.push({ step, suit: suitOf(source), body });
  }

  /** The moment that stood at this step, and all since. */
  since(step: number): Moment[] {
    const standing = this.moments.findLast((moment) => moment.step <= step)?.step ?? 0;
    return this.moments.filter((moment) => moment.step >= standing);
  }
}
