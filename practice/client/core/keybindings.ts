import type { Data, Loose } from "../../shared/objects.ts";

const bindings: Data[] = [];

/** Foundry's keys are off while this holds. */
export function hasFocus(element: Loose): boolean {
  const { keyboardFocus } = element?.dataset ?? {};
  return keyboardFocus ? keyboardFocus === "true" : Boolean(element?.matches("input, select, textarea, form button"));
}

export const keybindings = {
  register: (_namespace: string, _action: string, binding: Data) => void bindings.push(binding),
};

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || hasFocus(document.activeElement)) return;
  const bound = bindings.filter(({ editable }) => editable.some(({ key }: Data) => key === event.code));
  if (bound.some(({ onDown }) => onDown({ event }))) event.preventDefault();
});
