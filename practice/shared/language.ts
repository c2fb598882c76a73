import { flattenObject } from "./objects.ts";

/** A language file's strings, by their dotted keys. */
export function parseLanguage(json: string): ReadonlyMap<string, string> {
  const strings = new Map<string, string>();
  for (const [key, text] of Object.entries(flattenObject(JSON.parse(json))))
    if (typeof text === "string") strings.set(key, text);
  for (const key of strings.keys()) {
    for (let end = key.indexOf("."); end > 0; end = key.indexOf(".", end + 1)) {
      if (strings.has(key.slice(0, end))) throw new Error(`"${key.slice(0, end)}" is both a string and a prefix.`);
    }
  }
  return strings;
}
