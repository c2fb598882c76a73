import type { Data } from "../../shared/objects.ts";
import { redraw, type Child } from "../core/dom.ts";
import { ApplicationV2 } from "./application.ts";

/** The stand-in's own windows and panels, which build their elements with no template. */
export abstract class PlainApplication extends ApplicationV2 {
  abstract _draw(): Child[] | Promise<Child[]>;

  override async _renderHTML(): Promise<Child[]> {
    return this._draw();
  }

  override _replaceHTML(children: Child[], content: HTMLElement, _options?: Data): void {
    redraw(content, ...children);
  }
}
