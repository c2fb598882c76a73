/** Document data, whose shape only the loaded system knows. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Loose = any;
export type Data = Record<string, Loose>;

/** Asks by prototype depth, since a test's objects come from another realm than a tab's. */
export function isPlain(value: unknown): value is Data {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

export const isSet = (value: unknown): value is Set<Loose> => Object.prototype.toString.call(value) === "[object Set]";

/** Copies arrays and plain objects. As in Foundry, any other object is shared. */
export function deepClone<T>(value: T): T {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return Array.from(value, deepClone) as T;
  if (!isPlain(value)) return value;
  const copy: Data = {};
  for (const key in value) copy[key] = deepClone(value[key]);
  return copy as T;
}

export function getProperty(object: Loose, path: string): Loose {
  if (path in object) return object[path];
  let value = object;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !(key in value)) return undefined;
    value = value[key];
  }
  return value;
}

export function setProperty(object: Data, path: string, value: unknown): boolean {
  const keys = path.split(".");
  if (keys.some((key) => key === "__proto__" || key === "constructor" || key === "prototype")) return false;
  const last = keys.pop() ?? path;
  const target = keys.reduce((inner, key) => (inner[key] ??= {}), object);
  const changed = target[last] !== value;
  target[last] = value;
  return changed;
}

/** A copy in which every dotted key, at any depth, has become nested objects. */
export function expandObject(value: Loose): Loose {
  if (Array.isArray(value)) return Array.from(value, expandObject);
  if (!isPlain(value)) return value;
  const expanded: Data = {};
  for (const key in value) {
    if (key.includes(".")) setProperty(expanded, key, expandObject(value[key]));
    else expanded[key] = expandObject(value[key]);
  }
  return expanded;
}

export function flattenObject(object: Data, prefix = "", flat: Data = {}): Data {
  for (const [key, value] of Object.entries(object)) {
    if (isPlain(value) && Object.keys(value).length) flattenObject(value, `${prefix}${key}.`, flat);
    else flat[prefix + key] = value;
  }
  return flat;
}

/** How an update is applied: objects merge, arrays are replaced whole, and `-=key` deletes. */
export function applyChange(target: Data, change: Data, recursive = true): Data {
  for (const key in change) {
    const value = change[key];
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (recursive && isPlain(value)) target[key] = applyChange(isPlain(target[key]) ? target[key] : {}, value);
    else if (value !== undefined) target[key] = deepClone(value);
  }
  return target;
}

export function equal(a: Loose, b: Loose): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].every((key) => equal(a[key], b[key]));
}

export const isEmpty = (object: Data): boolean => Object.keys(object).length === 0;

/** The part of a change that would alter the target. */
export function diffObject(target: Data, change: Data): Data {
  const diff: Data = {};
  for (const [key, value] of Object.entries(change)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in target) diff[key] = null;
    } else if (isPlain(value) && isPlain(target[key])) {
      const inner = diffObject(target[key], value);
      if (!isEmpty(inner)) diff[key] = inner;
    } else if (value !== undefined && !equal(target[key], value)) diff[key] = value;
  }
  return diff;
}
