import type { Data } from "../../shared/objects.ts";
import { PlainApplication } from "../apps/plain-application.ts";
import { host } from "../core/globals.ts";

/** A part of the interface with no frame. It takes the place of the element that has its id. */
export abstract class Panel extends PlainApplication {
  static override DEFAULT_OPTIONS: Data = { tag: "section", window: { frame: false } };

  override async render(options?: Data | boolean, more?: Data): Promise<this> {
    return host.ui ? super.render(options, more) : this;
  }

  override _insertElement(element: HTMLElement): void {
    document.getElementById(this.id)?.replaceWith(element);
  }
}
