import type { Data, Loose } from "../../shared/objects.ts";

function valueOf(field: Loose): unknown {
  if (field.type === "checkbox")
    return field.hasAttribute("value") ? (field.checked ? field.value : null) : field.checked;
  if (field.type === "number") return field.value === "" ? null : Number(field.value);
  return field.value;
}

export const FORM_CONTROLS = "input, select, textarea, button, prose-mirror";

/** A form's values by their dotted names. Disabled fields are skipped, and a repeated name gives an array. */
export class FormDataExtended {
  readonly object: Data = {};

  constructor(form: HTMLFormElement) {
    const named = new Map<string, Loose[]>();
    for (const field of form.querySelectorAll(FORM_CONTROLS)) {
      const name = field.getAttribute("name");
      if (!name || field.localName === "button" || field.closest("fieldset[disabled]")) continue;
      if (!field.hasAttribute("disabled")) named.set(name, [...(named.get(name) ?? []), field]);
    }
    for (const [name, fields] of named) {
      if (fields[0].type === "radio")
        this.object[name] = fields.filter((field) => field.checked).map(valueOf)[0] ?? null;
      else this.object[name] = fields.length > 1 ? fields.map(valueOf) : valueOf(fields[0]);
    }
  }
}
