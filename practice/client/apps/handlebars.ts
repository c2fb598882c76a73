import { isEmpty, type Data, type Loose } from "../../shared/objects.ts";
import { host } from "../core/globals.ts";
import { i18n } from "../core/i18n.ts";
import { selectOptions } from "./select-options.ts";

const { handlebars } = host;
const templates = new Map<string, Handlebars.TemplateDelegate>();

async function getTemplate(path: string, id = path): Promise<Handlebars.TemplateDelegate> {
  if (!templates.has(id)) {
    const template = host.compile(await host.read(path));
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

handlebars.registerHelper({
  localize: (key: Loose, { hash }: Data) =>
    isEmpty(hash) ? i18n.localize(String(key)) : i18n.format(String(key), hash),
  checked: (value: unknown) => (value ? "checked" : ""),
  disabled: (value: unknown) => (value ? "disabled" : ""),
  // As in Foundry, what `concat` joins is not escaped.
  concat: (...values: Loose[]) => new handlebars.SafeString(values.slice(0, -1).join("")),
  ifThen: (test: unknown, yes: unknown, no: unknown) => (test ? yes : no),
  eq: (a: unknown, b: unknown) => a === b,
  ne: (a: unknown, b: unknown) => a !== b,
  not: (value: unknown) => !value,
  and: (...values: unknown[]) => values.slice(0, -1).every(Boolean),
  or: (...values: unknown[]) => values.slice(0, -1).some(Boolean),
  selectOptions: (choices: Loose, { hash }: Data) => new handlebars.SafeString(selectOptions(choices, hash)),
});
