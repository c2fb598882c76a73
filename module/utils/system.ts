export const SYSTEM_ID = "armor-grade";

export const templatePath = (name: string) => `systems/${SYSTEM_ID}/templates/${name}.hbs`;

export const iconPath = (name: string) => `systems/${SYSTEM_ID}/icons/${name}.svg`;

const PARTIALS = {
  "ag-card-head": "chat/head",
  "ag-card-rows": "chat/rows",
  "ag-card-row": "chat/row",
  "ag-card-line": "chat/line",
  "ag-card-objects": "chat/objects",
  "ag-card-placings": "chat/placings",
  "ag-row-notes": "chat/row-notes",
  "ag-row-urgent": "chat/row-urgent",
  "ag-row-undo": "chat/row-undo",
  "ag-put-out": "chat/put-out",
  "ag-rulings": "chat/rulings",
  "ag-chips-gained": "chat/chips",
  "ag-triggers": "chat/triggers",
  "ag-d20s": "chat/d20s",
  "ag-dice": "chat/dice",
  "ag-manoeuvre": "manoeuvre",
  "ag-tags": "tags",
};

let partials: Promise<unknown> | undefined;

/** `init` is not awaited, so the chat log may be drawn before these have come. */
export function loadPartials(): Promise<unknown> {
  const paths = Object.entries(PARTIALS).map(([name, path]) => [name, templatePath(path)]);
  return (partials ??= foundry.applications.handlebars.loadTemplates(Object.fromEntries(paths)));
}

export async function renderTemplate(name: string, context: object): Promise<string> {
  await loadPartials();
  return foundry.applications.handlebars.renderTemplate(templatePath(name), { ...context });
}

export const delay = (milliseconds: number) => new Promise<void>((resolve) => setTimeout(resolve, milliseconds));

/** The self-check's bundle. The path is relative to the main script, so it works under any route prefix. */
const SELF_CHECK_SCRIPT = "./checks.mjs";

export const loadSelfCheck = <Exports>(): Promise<Exports> => import(/* @vite-ignore */ SELF_CHECK_SCRIPT);

/** The actor that the self-check leaves in the world while the page reloads. */
export const RELOAD_ACTOR_ID = "agCheckReload000";
