import type { Data } from "../../shared/objects.ts";
import { dropAttributes } from "../apps/drag-drop.ts";
import { openMenu } from "../apps/menu.ts";
import { button, h } from "../core/dom.ts";
import { game } from "../core/globals.ts";
import { Hooks } from "../core/hooks.ts";
import { Panel } from "./panel.ts";

export class Hotbar extends Panel {
  static override DEFAULT_OPTIONS: Data = { id: "hotbar", tag: "div" };

  _draw(): HTMLElement[] {
    return Array.from({ length: 10 }, (_, index) => {
      const slot = String(index + 1);
      const macro = game.macros.get(game.user.hotbar[slot]);
      const drop = dropAttributes((data) => Hooks.call("hotbarDrop", this, data, slot));
      const clear = { label: "Remove", icon: "fa-solid fa-xmark", run: () => game.user.assignHotbarMacro(null, slot) };
      const use = { click: () => macro.execute(), contextmenu: (event: MouseEvent) => openMenu(event, [clear]) };
      const filled =
        macro && button({ ...use, "data-tooltip-text": macro.name }, h("img", { src: macro.img, alt: macro.name }));
      return h("div", { class: "slot", "data-slot": slot, ...drop }, filled);
    });
  }
}
