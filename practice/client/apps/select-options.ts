import type { Data, Loose } from "../../shared/objects.ts";
import { i18n } from "../core/i18n.ts";
import { escapeHTML } from "../core/utils.ts";

/** The markup of a select's options, from an object of labels or a list of objects. */
export function selectOptions(choices: Loose, { selected, localize, valueAttr, labelAttr }: Data): string {
  const option = ([key, choice]: [string, Loose]) => {
    const [value, text] =
      typeof choice === "object" ? [choice[valueAttr ?? "value"] ?? key, choice[labelAttr ?? "label"]] : [key, choice];
    const chosen = String(value) === String(selected) ? " selected" : "";
    return `<option value="${escapeHTML(value)}"${chosen}>${escapeHTML(localize ? i18n.localize(text) : text)}</option>`;
  };
  return Object.entries<Loose>(choices).map(option).join("");
}
