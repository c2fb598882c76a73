import { isEmpty, type Data, type Loose } from "../../shared/objects.ts";
import { host } from "../core/globals.ts";
import { i18n } from "../core/i18n.ts";
import { formGroup, formInput, selectOptions } from "./form-fields.ts";

const { handlebars } = host;
const templates = new Map<string, Handlebars.TemplateDelegate>();

const CORE_TEMPLATES: Data = {
  "templates/generic/tab-navigation.hbs": `<nav class="sheet-tabs tabs">{{#each tabs as |tab|}}
    <a class="{{tab.cssClass}}" data-action="tab" data-group="{{tab.group}}" data-tab="{{tab.id}}">
      {{#if tab.icon}}<i class="{{tab.icon}}" inert></i>{{/if}} <span>{{localize tab.label}}</span>
    </a>{{/each}}</nav>`,
  "templates/generic/form-footer.hbs": `<footer class="form-footer">{{#each buttons as |button|}}
    <button type="{{ifThen button.type button.type 'button'}}" {{#if button.action}}data-action="{{button.action}}"{{/if}}>
      {{#if button.icon}}<i class="{{button.icon}}" inert></i>{{/if}} <span>{{localize button.label}}</span>
    </button>{{/each}}</footer>`,
};

export async function getTemplate(path: string, id = path): Promise<Handlebars.TemplateDelegate> {
  if (!templates.has(id)) {
    const template = host.compile(CORE_TEMPLATES[path] ?? (await host.read(path)));
    templates.set(id, template);
    handlebars.registerPartial(id, template);
  }
  return templates.get(id)!;
}

export function loadTemplates(paths: string[] | Record<string, string>): Promise<unknown[]> {
  const named = Array.isArray(paths) ? paths.map((path) => [path, path] as const) : Object.entries(paths);
  return Promise.all(named.map(([id, path]) => getTemplate(path, id)));
}

export async function renderTemplate(path: string, data: Data = {}): Promise<string> {
  return (await getTemplate(path))(data, { allowProtoMethodsByDefault: true, allowProtoPropertiesByDefault: true });
}

const markup =
  (build: (subject: Loose, hash: Data) => string) =>
  (subject: Loose, { hash }: Data) =>
    new handlebars.SafeString(build(subject, hash));

handlebars.registerHelper({
  localize: (key: Loose, { hash }: Data) =>
    isEmpty(hash) ? i18n.localize(String(key)) : i18n.format(String(key), hash),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  // As in Foundry, what `concat` joins is not escaped.
  concat: (...values: Loose[]) => new handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
  object: ({ hash }: Data) => hash,
  numberFormat: (value: Loose, { hash }: Data) =>
    (hash.sign && value >= 0 ? "+" : "") + Number(value).toFixed(hash.decimals ?? 0),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  gt: (a: Loose, b: Loose) => a > b,
  gte: (a: Loose, b: Loose) => a >= b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  selectOptions: markup(selectOptions),
  formInput: markup(formInput),
  formGroup: markup(formGroup),
});
