import { isSet, type Data, type Loose } from "../../shared/objects.ts";
import { classes } from "../core/dom.ts";
import { i18n } from "../core/i18n.ts";
import { lacks } from "../core/strict.ts";
import { escapeHTML } from "../core/utils.ts";
import { BooleanField, DataField, HTMLField, NumberField, SetField, StringField } from "../data/fields.ts";

/** An element's markup. `inner` is markup too. */
function tag(name: string, attributes: Data, inner = ""): string {
  const given = Object.entries(attributes).filter(
    ([, value]) => value !== undefined && value !== null && value !== false,
  );
  const opening = given.map(([key, value]) => (value === true ? ` ${key}` : ` ${key}="${escapeHTML(value)}"`));
  return `<${name}${opening.join("")}>${name === "input" ? "" : `${inner}</${name}>`}`;
}

const label = (text: string, localize?: boolean): string => escapeHTML(localize ? i18n.localize(text) : text);

export function selectOptions(choices: Loose, { selected, blank, localize, valueAttr, labelAttr }: Data): string {
  const chosen = (isSet(selected) ? [...selected] : [selected ?? []].flat()).map(String);
  const options = Object.entries<Loose>(choices).map(([key, choice]) =>
    typeof choice === "object"
      ? { value: choice[valueAttr ?? "value"] ?? key, text: choice[labelAttr ?? "label"] }
      : { value: key, text: String(choice) },
  );
  if (typeof blank === "string") options.unshift({ value: "", text: blank });
  const option = ({ value, text }: Data) =>
    tag("option", { value: String(value), selected: chosen.includes(String(value)) }, label(text, localize));
  return options.map(option).join("");
}

function choicesOf({ choices }: DataField, config: Data): Loose {
  const given = config.options ?? config.choices ?? (typeof choices === "function" ? choices() : choices);
  const isBareList = Array.isArray(given) && typeof given[0] !== "object";
  return isBareList ? given.map((value) => ({ value, label: value })) : given;
}

export function formInput(field: DataField, config: Data): string {
  if (!(field instanceof DataField)) throw new Error("A non-existent data field was given to a form helper.");
  const { id, disabled, readonly, placeholder, value = field.getInitialValue() } = config;
  const prefixed = (prefix: string, values: Data = {}) =>
    Object.entries(values).map(([key, text]) => [
      `${prefix}-${key.replace(/[A-Z]/g, "-$&").toLowerCase()}`,
      String(text),
    ]);
  const extras = Object.fromEntries([...prefixed("aria", config.aria), ...prefixed("data", config.dataset)]);
  const common = { name: config.name ?? field.fieldPath, id, class: config.classes, disabled: !!disabled, ...extras };
  const typed = { ...common, readonly: !!readonly, placeholder, value: value ?? "" };

  if (field instanceof SetField) {
    const options = selectOptions(choicesOf(field.element, config) ?? lacks("string-tags"), {
      ...config,
      selected: value,
    });
    return tag(config.type === "checkboxes" ? "multi-checkbox" : "multi-select", common, options);
  }
  const choices = choicesOf(field, config);
  if (choices) {
    const mayBeBlank = field instanceof StringField ? field.blank || !field.required : field.nullable;
    const options = selectOptions(choices, { blank: mayBeBlank ? "" : undefined, ...config, selected: value });
    return tag("select", { ...common, "data-dtype": field instanceof NumberField && "Number" }, options);
  }
  if (field instanceof BooleanField) return tag("input", { type: "checkbox", ...common, checked: !!value });
  if (field instanceof HTMLField) return tag("prose-mirror", { ...typed, toggled: !!config.toggled }, config.enriched);
  if (field instanceof NumberField) {
    const { min = field.min, max = field.max, step = field.step ?? (field.integer ? 1 : "any") } = config;
    return tag("input", { type: "number", ...typed, min, max, step });
  }
  return field instanceof StringField
    ? tag("input", { type: "text", ...typed })
    : lacks(`input for ${field.fieldPath}`);
}

/** The label names its input only if `rootId` or `id` gives the input an id. */
export function formGroup(field: DataField, { classes: extra, rootId, stacked, units, ...config }: Data): string {
  const id = config.id ?? (rootId && `${rootId}-${config.name ?? field?.fieldPath}`);
  const input = formInput(field, { ...config, id });
  const hint = config.hint ?? field.hint;
  const unit = units ? ` ${tag("span", { class: "units" }, `(${label(units, true)})`)}` : "";
  const parts = [
    tag("label", { for: id }, label(config.label ?? (field.label || field.fieldPath), config.localize) + unit),
    tag("div", { class: "form-fields" }, input),
    hint ? tag("p", { class: "hint" }, label(hint, config.localize)) : "",
  ];
  return tag("div", { class: classes("form-group", stacked && "stacked", extra) }, parts.join(""));
}
