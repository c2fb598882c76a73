import { textOf } from "../support/table.ts";

export const suit = (name, armorClass, system = {}) => ({
  name,
  type: "armor",
  system: { class: armorClass, ...system },
});

export const ward = (element, quantity = 1) => ({
  name: `${element} ward`,
  type: "mod",
  system: { slot: "elemental", element, quantity },
});

export const adding = (key, value) => ({
  name: "Boon",
  changes: [{ key: `system.${key}`, mode: 2, value: String(value) }],
});

/** A utility mod that adds to speed. */
export const servo = (name, feet) => ({
  name,
  type: "mod",
  system: { slot: "utility", price: 40 },
  effects: [adding("bonuses.speed", feet)],
});

export const shells = (quantity, system = {}) => ({
  name: "Shells",
  type: "ammunition",
  system: { kind: "shell", quantity, ...system },
});

export const worldItem = (stage, data) => stage.play(stage.gm.globals.Item.create(data));

export const itemsOf = (creature, name) => creature.stored.items.filter((item) => item.name === name);

export const dragOf = (item) => ({ type: "Item", uuid: item.uuid });

/** Drops at a token's corner, and leaves the clock alone. Gives false if the system took the drop. */
export function dropOnToken(tab, creature, data) {
  const { x, y } = creature.token(tab);
  return tab.globals.Hooks.call("dropCanvasData", tab.globals.canvas, { ...data, x: x + 10, y: y + 10 });
}

function fire(tab, element, type, more = {}) {
  element.dispatchEvent(Object.assign(new tab.globals.Event(type, { bubbles: true, cancelable: true }), more));
}

/** A window, used by the names that a screen reader would give its controls. */
export function use(stage, tab, root) {
  const control = (label) => {
    const controls = [...root.querySelectorAll("button, input, select")];
    const nameOf = (one) => one.getAttribute("aria-label") ?? textOf(one.closest("label") ?? one);
    const found = controls.find((one) => nameOf(one) === label || one.getAttribute("name") === label);
    if (!found) throw new Error(`No control is named "${label}", only: ${controls.map(nameOf).join("; ")}`);
    return found;
  };
  /** Drops, and leaves the clock alone. */
  const release = (data, selector = ".ag-banner") =>
    fire(tab, root.querySelector(selector), "drop", { dataTransfer: { getData: () => JSON.stringify(data) } });
  return {
    root,
    control,
    text: (selector) => textOf(selector ? root.querySelector(selector) : root),
    all: (selector) => [...root.querySelectorAll(selector)],
    click: (label) => stage.play(control(label).click()),
    type(label, value) {
      control(label).value = value;
      return stage.play(fire(tab, control(label), "change"));
    },
    drag(selector) {
      let carried;
      fire(tab, root.querySelector(selector), "dragstart", {
        dataTransfer: { setData: (_, text) => (carried = text) },
      });
      return JSON.parse(carried);
    },
    release,
    drop: (data, selector) => stage.play(release(data, selector)),
  };
}

export async function sheetOf(stage, tab, document, mode = "edit") {
  await stage.play(document.sheet.render({ force: true }));
  await stage.play(
    document.sheet.element.querySelector(`[data-action=mode][aria-checked=${mode !== "edit"}]`)?.click(),
  );
  return use(stage, tab, document.sheet.element);
}

/** The window that was opened last. */
export const topWindow = (stage, tab) => use(stage, tab, [...tab.document.querySelectorAll(".application")].at(-1));
