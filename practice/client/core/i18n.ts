import type { Data } from "../../shared/objects.ts";
import { host } from "./globals.ts";

/** Foundry passes plain text through `localize` as well, so only what looks like a key is missed. */
const KEY = /^[A-Z][A-Z_]+(\.[\w-]*)+$|^[A-Z][a-z]+[A-Z]\w*(\.[\w-]*)+$/;

let strings: ReadonlyMap<string, string> = new Map();

export async function loadLanguage(path: string): Promise<void> {
  const loaded = await host.readLanguage(path);
  strings = strings.size === 0 ? loaded : new Map([...strings, ...loaded]);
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
