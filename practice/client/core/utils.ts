import * as objects from "../../shared/objects.ts";
import type { Loose } from "../../shared/objects.ts";
import { randomId } from "../../shared/random.ts";
import { host } from "./globals.ts";

const ENTITIES: objects.Data = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

export const escapeHTML = (value: unknown): string => String(value).replace(/[&<>"']/g, (sign) => ENTITIES[sign]);

export const randomID = (length?: number): string => randomId(host.random, length);

export class Semaphore {
  readonly #waiting: (() => void)[] = [];
  active = 0;

  constructor(readonly max = 1) {}

  async add<T>(task: (...values: Loose[]) => T, ...values: unknown[]): Promise<Awaited<T>> {
    if (this.active < this.max) this.active++;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await task(...values);
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.active--;
    }
  }
}

function debounce(callback: (...values: unknown[]) => void, delay: number): (...values: unknown[]) => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(() => callback(...values), delay);
  };
}

function saveDataToFile(text: string, type: string, name: string): void {
  host.log.downloads.push({ name, type, text });
  host.download({ name, type, text });
}

const { expandObject, flattenObject, getProperty, setProperty } = objects;

export const utils = {
  debounce,
  debouncedReload: debounce(() => host.reload(), 250),
  escapeHTML,
  expandObject,
  flattenObject,
  getProperty,
  hasProperty: (object: object, path: string): boolean => getProperty(object, path) !== undefined,
  mergeObject: objects.applyChange,
  randomID,
  saveDataToFile,
  setProperty,
};
