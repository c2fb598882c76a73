import { deepClone, type Data, type Loose } from "../../shared/objects.ts";
import { h } from "../core/dom.ts";
import type { ApplicationV2 } from "./application.ts";
import { loadTemplates, renderTemplate } from "./handlebars.ts";

/** Notes what survives a render: the listed scroll boxes, and the focus of a control with an id or a name. */
function noteState(prior: HTMLElement, { scrollable = [] }: Data): (next: HTMLElement) => void {
  const within = (part: HTMLElement, selector: string) => (selector ? part.querySelector<HTMLElement>(selector) : part);
  const scrolls: [string, number][] = scrollable.map((box: string) => [box, within(prior, box)?.scrollTop ?? 0]);
  const focused = prior.contains(document.activeElement) ? document.activeElement : null;
  const mark = ["id", "name"].find((attribute) => focused?.getAttribute(attribute));
  return (next) => {
    if (mark) within(next, `[${mark}="${focused?.getAttribute(mark)}"]`)?.focus();
    for (const [box, scrollTop] of scrolls) Object.assign(within(next, box) ?? {}, { scrollTop });
  };
}

export function HandlebarsApplicationMixin(Base: typeof ApplicationV2): Loose {
  return class HandlebarsApplication extends Base {
    static PARTS: Data = {};

    parts: Record<string, HTMLElement> = {};
    #descriptors: Data = {};

    _configureRenderParts(_options: Data): Data {
      return deepClone((this.constructor as Loose).PARTS);
    }

    override _configureRenderOptions(options: Data): void {
      super._configureRenderOptions(options);
      if (options.isFirstRender) this.parts = {};
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    async _preparePartContext(partId: string, context: Data, _options: Data): Promise<Data> {
      return Object.assign(context, { partId: `${this.id}-${partId}` });
    }

    override async _renderHTML(context: Data, options: Data): Promise<Record<string, HTMLElement>> {
      const parts: Data[] = options.parts.map((id: string) => ({ ...this.#descriptors[id], key: id }));
      await loadTemplates(parts.map(({ template }) => template));
      const rendered: Record<string, HTMLElement> = {};
      for (const { key, template } of parts) {
        const box = h("div");
        box.innerHTML = await renderTemplate(template, await this._preparePartContext(key, context, options));
        if (box.children.length !== 1) throw new Error(`Template part "${key}" must render a single HTML element.`);
        const element = (rendered[key] = box.firstElementChild as HTMLElement);
        element.dataset.applicationPart = key;
      }
      return rendered;
    }

    override _replaceHTML(rendered: Record<string, HTMLElement>, content: HTMLElement, _options: Data): void {
      for (const [key, element] of Object.entries(rendered)) {
        const [prior, descriptor] = [this.parts[key], this.#descriptors[key]];
        const restore = prior && noteState(prior, descriptor);
        if (prior?.parentNode) prior.replaceWith(element);
        else content.append(element);
        this.parts[key] = element;
        restore?.(element);
      }
    }
  };
}
