/** A table's keys, typed as such. */
export const keysOf = <Table extends object>(table: Table) => Object.keys(table) as (keyof Table & string)[];

/** A table's entries, with their keys typed as such. */
export const entriesOf = <Table extends object>(table: Table) =>
  Object.entries(table) as [keyof Table & string, Required<Table>[keyof Table]][];

/** A table with one entry for each key. */
export function tableOf<Key extends string, Value>(keys: readonly Key[], entry: (key: Key) => Value) {
  const table = {} as Record<Key, Value>;
  for (const key of keys) table[key] = entry(key);
  return table;
}

/**
 * The same as `{ ...base, ...more }`. Where such a spread adds a key, V8 can give each result a hidden class of its own,
 * which slows all code that reads it. So this makes the objects that a forecast reads at every roll.
 */
export const merged = <Base extends object, More extends object>(base: Base, more: More) =>
  Object.assign({}, base, more);

export const isOneOf = <Key extends string>(keys: readonly Key[], value: unknown): value is Key =>
  keys.some((key) => key === value);

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
