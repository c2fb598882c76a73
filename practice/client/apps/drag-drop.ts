import type { Data } from "../../shared/objects.ts";

export function getDragEventData(event: DragEvent): Data {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "");
  } catch {
    return {};
  }
}

const bound = new WeakMap<Element, Data>();

/** Foundry assigns `ondrop` and the like, so a second binding replaces the first. */
function assignHandler(element: HTMLElement, type: string, handler: (event: DragEvent) => void): void {
  const handlers = bound.get(element) ?? {};
  element.removeEventListener(type, handlers[type]);
  bound.set(element, Object.assign(handlers, { [type]: handler }));
  element.addEventListener(type, handlers[type]);
}

export class DragDrop {
  static get implementation(): typeof DragDrop {
    return DragDrop;
  }

  readonly #config: Data;

  constructor(config: Data = {}) {
    this.#config = config;
  }

  bind(root: HTMLElement): this {
    const { dropSelector, permissions = {}, callbacks = {} } = this.#config;
    if (!(permissions.drop?.(dropSelector) ?? true)) return this;
    const inner = dropSelector ? root.querySelectorAll<HTMLElement>(dropSelector) : [];
    for (const element of !dropSelector || root.matches(dropSelector) ? [root] : inner) {
      for (const type of ["dragover", "drop"]) {
        assignHandler(element, type, (event) => (event.preventDefault(), callbacks[type]?.(event)));
      }
    }
    return this;
  }
}

/** Attributes for `h` that make one of the stand-in's own elements take drops. */
export const dropAttributes = (take: (data: Data, event: DragEvent) => unknown): Data => ({
  dragover: (event: DragEvent) => event.preventDefault(),
  drop: (event: DragEvent) => (event.preventDefault(), take(getDragEventData(event), event)),
});
