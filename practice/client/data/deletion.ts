import { isPlain, type Loose } from "../../shared/objects.ts";

/** v14's `_del`. It is no plain object, so copies of an update share it. */
export const FORCED_DELETION = new (class ForcedDeletion {})();

/** An update with each `_del` as v13's `-=key`, which is how the stand-in sends a deletion in both versions. */
export function withDeletionKeys(changes: Loose): Loose {
  if (!isPlain(changes)) return changes;
  const entries = Object.entries(changes).map(([key, value]) =>
    value === FORCED_DELETION ? [`-=${key}`, null] : [key, withDeletionKeys(value)],
  );
  return Object.fromEntries(entries);
}

export const hasDeletionKey = (changes: Loose): boolean =>
  isPlain(changes) && Object.entries(changes).some(([key, value]) => key.startsWith("-=") || hasDeletionKey(value));
