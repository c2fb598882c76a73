/** Foundry's `update`, with room in its options for the system's own, which travel with a write to every client. */

interface Updatable {
  update(changes: never, operation?: never): Promise<unknown>;
}

/** What a document's own `update` takes. Keys are nested, since the installed types reject dotted ones. */
export type Changes<Target extends Updatable> = NonNullable<Parameters<Target["update"]>[0]>;

export interface UpdateOptions {
  diff?: boolean;
  render?: boolean;
  turnEvents?: boolean;
  direction?: 1 | -1;
  armorGrade?: object;
  /** The id of the ledger entry that this write becomes. Two writes with one id count once. */
  armorGradeEntry?: string;
}

/** Resolves to nothing if the update was vetoed, failed validation or changed nothing. */
export const update = <Target extends Updatable>(document: Target, changes: Changes<Target>, options?: UpdateOptions) =>
  // Foundry writes into the options that it is given, and a write may be sent twice.
  document.update(changes, { ...options } as never);

/** Several of a creature's items, in one write. */
export const updateItems = (actor: Actor.Implementation, updates: Item.UpdateData[], options?: UpdateOptions) =>
  actor.updateEmbeddedDocuments("Item", updates, { ...options });
