import type { EffectChange } from "../../../src/fitted-mod.ts";
import { DAMAGE_TYPES } from "../../../src/rules/damage-types.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { MARKERS } from "../../../src/rules/markers.ts";
import { EFFECT_KEYS } from "../../../src/shapes.ts";
import { changesOf, withChangeAt } from "../../compat.ts";
import { choicesOf, t } from "../../utils/i18n.ts";
import { isGiven, isIcon } from "../../effects/icons.ts";
import { Refusal } from "../../utils/notices.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { type Action, actionsOf, SHARED_ACTIONS, SHEET_OPTIONS } from "./actions.ts";
import { Editing, inSequence } from "./editing.ts";
import { ADD, isUsual, keyLabel, kindOf, OVERRIDE } from "./effect-view.ts";
import { change, type Control, controlsOf, type Input, labelOf, saveField } from "./fields.ts";
import { readWhole } from "../../utils/input.ts";
import { loadSheetPartials, part } from "./parts.ts";

type Effect = ActiveEffect.Implementation;
type Core = foundry.applications.api.DocumentSheetV2<Effect>;

const { DocumentSheetV2, HandlebarsApplicationMixin } = foundry.applications.api;
const Base: typeof DocumentSheetV2 = HandlebarsApplicationMixin(DocumentSheetV2);

function usualChange(key: string): EffectChange {
  const kind = kindOf(key);
  if (kind === "flag") return { key, mode: OVERRIDE, value: "true" };
  return { key, mode: ADD, value: kind === "type" ? "fire" : "1" };
}

/** A change that came from elsewhere keeps its key and mode, and its value is plain text. */
function changeRow(entry: EffectChange, index: number) {
  const kind = isUsual(entry) ? kindOf(entry.key) : null;
  const control = (field: "key" | "value", own: Partial<Control>) => {
    const label = t(`Sheet.ChangeField.${field}`);
    const spoken = t("Sheet.ofChange", { field: label, number: index + 1 });
    return { name: `changes.${index}.${field}`, label, spoken, value: entry[field], ...own };
  };
  const choices = EFFECT_KEYS.map((key) => ({ value: key, label: keyLabel(key) }));
  const key = kind ? { choices } : { choices, value: "", blank: t("Sheet.otherKey", { key: entry.key }) };
  const types = { kind: "select", choices: choicesOf(DAMAGE_TYPES, "DamageType") } as const;
  const value = control("value", kind === "type" ? types : { kind: kind === "number" ? kind : "text" });
  const controls = [control("key", { kind: "select", ...key }), ...(kind === "flag" ? [] : [value])];
  return { controls, remove: t("Sheet.removeChange", { number: index + 1 }) };
}

function saveEffectField(effect: Effect, input: Input): Promise<unknown> {
  const [root, index, field] = input.name.split(".");
  const old = root === "changes" && changesOf(effect)[Number(index)];
  if (old === false) return saveField(effect, input);
  if (!old) throw new Refusal("itemGone");
  const numeric = field === "value" && isUsual(old) && kindOf(old.key) === "number";
  const value = numeric ? String(readWhole(input.value, labelOf(input), -LIMITS.flat, LIMITS.flat)) : input.value;
  const keepsValue = isUsual(old) && kindOf(old.key) === kindOf(value);
  const edit = field === "value" ? { value } : keepsValue ? { key: value } : usualChange(value);
  return change(effect, withChangeAt(effect, Number(index), edit));
}

const CHANGE_ACTIONS: Record<string, Action<Effect>> = {
  addChange: (effect) =>
    inSequence(effect, async () => {
      const { length } = changesOf(effect);
      if (effect.type === "onHit" && length >= LIMITS.changes) throw new Refusal("Limit.effects", LIMITS);
      await change(effect, withChangeAt(effect, length, usualChange("system.bonuses.grade")));
    }),
  removeChange: (effect, { dataset }) =>
    inSequence(effect, () => change(effect, withChangeAt(effect, Number(dataset.key), null))),
};

export class EffectSheet extends Base<Effect> {
  static override DEFAULT_OPTIONS: object = {
    ...SHEET_OPTIONS,
    classes: [SYSTEM_ID, "ag-sheet", "ag-item"],
    position: { width: 440 },
    actions: actionsOf({ ...SHARED_ACTIONS, ...CHANGE_ACTIONS }),
  };

  static PARTS = { header: part("item/header"), details: part("effect") };

  readonly #editing = new Editing(this, (input) => saveEffectField(this.document, input));

  /** What the ledger drew would be drawn again as it was. */
  override get isEditable(): boolean {
    return super.isEditable && !isIcon(this.document) && !isGiven(this.document);
  }

  protected override async _prepareContext(...given: Parameters<Core["_prepareContext"]>) {
    const effect = this.document;
    await loadSheetPartials();
    const off = { name: "disabled", label: t("Sheet.off"), kind: "checkbox", value: effect.disabled };
    const chips = MARKERS.map((id) => ({ id, label: t(`Status.${id}`), checked: effect.statuses.has(id) }));
    const view = {
      goods: [off],
      timing: effect.is("onHit") && controlsOf(effect, "trigger", "turns"),
      changes: changesOf(effect).map(changeRow),
      // A mod carries only changes into its suit.
      markers: effect.type !== "mod" && effect.parent?.type !== "mod" && { name: "statuses", chips },
    };
    return { ...(await super._prepareContext(...given)), ...view };
  }

  protected override async _preRender(...given: Parameters<Core["_preRender"]>): Promise<void> {
    await super._preRender(...given);
    await this.#editing.released;
  }

  protected override _replaceHTML(parts: Record<string, HTMLElement>, content: HTMLElement, options: never): void {
    this.#editing.keepPlace(parts, content, (fresh) => super._replaceHTML(fresh, content, options));
  }

  protected override async _onFirstRender(...given: Parameters<Core["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...given);
    this.#editing.listen();
  }
}
