import { flattenObject, type Data } from "../../shared/objects.ts";
import { host } from "./globals.ts";

/** Foundry passes plain text through `localize` as well, so only what looks like a key is missed. */
const KEY = /^[A-Z][A-Z_]+(\.[\w-]*)+$|^[A-Z][a-z]+[A-Z]\w*(\.[\w-]*)+$/;

const strings = new Map<string, string>();

export function loadLanguage(file: Data): void {
  for (const [key, text] of Object.entries(flattenObject(file))) if (typeof text === "string") strings.set(key, text);
  for (const key of strings.keys()) {
    for (let end = key.indexOf("."); end > 0; end = key.indexOf(".", end + 1)) {
      if (strings.has(key.slice(0, end))) throw new Error(`"${key.slice(0, end)}" is both a string and a prefix.`);
    }
  }
}

export const i18n = {
  lang: "en",
  has: (key: string): boolean => strings.has(key),
  localize(key: string): string {
    if (!strings.has(key) && KEY.test(key)) host.report("language", `The language key "${key}" is missing.`);
    return strings.get(key) ?? key;
  },
  /** Escapes nothing. */
  format: (key: string, data: Data = {}): string =>
    i18n.localize(key).replace(/\{([^}]+)\}/g, (_, name: string) => {
      if (data[name] === undefined) host.report("language", `"${key}" was given no value for {${name}}.`);
      return String(data[name]);
    }),
  getListFormatter: ({ style = "long", type = "conjunction" }: Intl.ListFormatOptions = {}): Intl.ListFormat =>
    new Intl.ListFormat(i18n.lang, { style, type }),
};
