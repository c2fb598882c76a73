import { renderTemplate, templatePath } from "../../utils/system.ts";
import { type Batch, eventually, present, same } from "../check.ts";
import type { Sandbox } from "../sandbox.ts";

const { ApplicationV2, DialogV2, HandlebarsApplicationMixin } = foundry.applications.api;

class ProbeForm extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: foundry.applications.api.ApplicationV2.DefaultOptions = {
    tag: "form",
    window: { title: "ARMOR_GRADE.SelfCheck.name" },
    form: { submitOnChange: true, closeOnSubmit: false, handler: ProbeForm.#onSubmit },
  };

  static override PARTS = { form: { template: templatePath("checks/form") } };

  readonly submitted: object[] = [];
  readonly changed: unknown[] = [];

  static async #onSubmit(this: ProbeForm, event: Event, _form: HTMLFormElement, data: { object: object }) {
    this.changed.push(event.type, event.target instanceof Element && event.target.getAttribute("name"));
    this.submitted.push({ ...data.object });
  }

  control(selector: string): HTMLElement {
    return present(this.element.querySelector<HTMLElement>(selector), selector);
  }
}

export async function openForm(sandbox: Sandbox): Promise<ProbeForm> {
  const form = new ProbeForm();
  sandbox.defer(() => form.close());
  await form.render({ force: true });
  return form;
}

/** Options for a dialog that presses its own first button as soon as it is drawn. */
async function answered(sandbox: Sandbox) {
  return {
    window: { title: "ARMOR_GRADE.SelfCheck.name" },
    content: await renderTemplate("checks/form", {}),
    render(_event: Event, dialog: foundry.applications.api.DialogV2) {
      sandbox.defer(() => dialog.close());
      dialog.element.querySelector<HTMLElement>("button[data-action=ok]")?.click();
    },
  };
}

const FIELDS = { "one.number": 7, blank: null, text: "7" };

export const FORM_PROBES: Batch = {
  async formValues(sandbox) {
    const form = await openForm(sandbox);
    form.control("[name=text]").dispatchEvent(new Event("change", { bubbles: true }));
    await eventually(() => form.submitted, [FIELDS]);
    same(form.changed, ["change", "text"]);
  },

  async focusKept(sandbox) {
    const form = await openForm(sandbox);
    const survives = async (selector: string) => {
      form.control(selector).focus();
      await form.render();
      return form.element.ownerDocument.activeElement === form.control(selector);
    };
    same(
      [await survives("[name=text]"), await survives("#ag-probe"), await survives(".ag-plain")],
      [true, true, false],
    );
  },

  async dialogInput(sandbox) {
    same(await DialogV2.input(await answered(sandbox)), FIELDS);
  },

  async dialogAction(sandbox) {
    same(await DialogV2.prompt({ ...(await answered(sandbox)), ok: { callback: () => null } }), "ok");
  },

  async notEscaped() {
    const joined = await renderTemplate("checks/concat", { text: "<&>" });
    const formatted = game.i18n.format("ARMOR_GRADE.SelfCheck.missing", { what: "<&>" });
    same({ concat: joined.includes("<&>"), format: formatted.includes("<&>") }, { concat: true, format: true });
  },
};
