import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { readExtraDamage } from "../../../src/rules/weapon.ts";
import { EFFECT_KEYS, type EffectKey } from "../../../src/schema/documents.ts";
import type { EffectChange } from "../../../src/schema/effect-changes.ts";
import { changesOf, withChangeAt } from "../../compat.ts";
import { isApplied, isIcon } from "../../ledger/icons.ts";
import { inQueue } from "../../sync/queue.ts";
import { conditionHint, isUsualChange, kindOfKey, listOfKey } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { readWhole } from "../../utils/input.ts";
import { Refusal } from "../../utils/notices.ts";
import { type Action, actionsOf, SHARED_ACTIONS } from "./actions.ts";
import { change, type Control, controlsOf, type Input, labelOf, saveField } from "./fields.ts";
import { loadSheetPartials, part } from "./parts.ts";
import { SheetMixin } from "./sheet-mixin.ts";

type Effect = ActiveEffect.Implementation;
type Core = foundry.applications.api.DocumentSheetV2<Effect>;

const keyLabel = (key: EffectKey) => t(`Creature.FIELDS.${pathOf(key)}.label`);

const pathOf = <Path extends string>(key: `system.${Path}`) => key.replace("system.", "") as Path;

function usualChange(key: string): EffectChange {
  const kind = kindOfKey(key);
  if (kind === "flag") return { key, type: "override", value: "true" };
  const list = listOfKey(key);
  const ids = list ? Object.keys(list) : [kind === "damage" ? "1d6" : "1"];
  return { key, type: "add", value: ids.includes("fire") ? "fire" : ids[0]! };
}

/**
 * A change that this sheet could not have written, such as a module's, keeps its key and mode, and gets a text field.
 */
function changeRow(entry: EffectChange, index: number) {
  const kind = isUsualChange(entry) ? kindOfKey(entry.key) : null;
  const control = (field: "key" | "value", own: Partial<Control>) => {
    const label = t(`Sheet.ChangeField.${field}`);
    const spoken = t("Sheet.ofChange", { field: label, number: index + 1 });
    return { name: `changes.${index}.${field}`, label, spoken, value: entry[field], ...own };
  };
  const choices = EFFECT_KEYS.map((key) => ({ value: key, label: keyLabel(key) }));
  const key = kind ? { choices } : { choices, value: "", blank: t("Sheet.otherKey", { key: entry.key }) };
  const list = kind && listOfKey(entry.key);
  const value = control(
    "value",
    list ? { kind: "select", choices: list } : { kind: kind === "number" ? kind : "text" },
  );
  const controls = [control("key", { kind: "select", ...key }), ...(kind === "flag" ? [] : [value])];
  return { controls, remove: t("Sheet.removeChange", { number: index + 1 }) };
}

/** An effect that counts turns has no other end, so another is shown only if it is set. */
function timingControls(effect: ActiveEffect.OfType<"onHit">) {
  const { turns, untilTurnStart } = effect.system;
  const isUntimed = turns === null;
  return controlsOf(
    effect,
    "trigger",
    "turns",
    (isUntimed || untilTurnStart) && "untilTurnStart",
    isUntimed && "untilRest",
    "group",
  );
}

function saveEffectField(effect: Effect, input: Input): Promise<unknown> {
  const [root, index, field] = input.name.split(".");
  const old = root === "changes" && changesOf(effect)[Number(index)];
  if (old === false) return saveField(effect, input);
  if (!old) throw new Refusal("itemGone");
  const numeric = field === "value" && isUsualChange(old) && kindOfKey(old.key) === "number";
  const value = numeric ? String(readWhole(input.value, labelOf(input), -LIMITS.flat, LIMITS.flat)) : input.value;
  if (field === "value" && kindOfKey(old.key) === "damage" && !readExtraDamage(value))
    throw new Refusal("extraDamage", { text: value });
  const keepsValue = kindOfKey(old.key) === kindOfKey(value) && isUsualChange({ ...old, key: value });
  const edit = field === "value" ? { value } : keepsValue ? { key: value } : usualChange(value);
  return change(effect, withChangeAt(effect, Number(index), edit));
}

const CHANGE_ACTIONS: Record<string, Action<Effect>> = {
  addChange: (effect) =>
    inQueue("fields", [effect], async () => {
      const { length } = changesOf(effect);
      if (effect.type === "onHit" && length >= LIMITS.changes) throw new Refusal("Limit.effects", LIMITS);
      await change(effect, withChangeAt(effect, length, usualChange("system.bonuses.grade")));
    }),
  removeChange: (effect, { dataset }) =>
    inQueue("fields", [effect], () => change(effect, withChangeAt(effect, Number(dataset.key), null))),
};

const Base = SheetMixin(foundry.applications.api.DocumentSheetV2, saveEffectField);

export class EffectSheet extends Base<Effect> {
  static override DEFAULT_OPTIONS: object = {
    classes: ["ag-item"],
    position: { width: 440 },
    actions: actionsOf({ ...SHARED_ACTIONS, ...CHANGE_ACTIONS }),
  };

  static PARTS = { header: part("item/header"), details: part("effect") };

  /** A status icon or an effect applied by a card only mirrors the ledger, so it cannot be edited. */
  override get isEditable(): boolean {
    return super.isEditable && !isIcon(this.document) && !isApplied(this.document);
  }

  protected override async _prepareContext(...given: Parameters<Core["_prepareContext"]>) {
    const effect = this.document;
    await loadSheetPartials();
    const off = { name: "disabled", label: t("Sheet.off"), kind: "checkbox", value: effect.disabled };
    const chips = CONDITIONS.map((id) => ({
      id,
      label: t(`Status.${id}`),
      hint: conditionHint(id),
      checked: effect.statuses.has(id),
    }));
    const view = {
      goods: [off],
      timing: effect.is("onHit") && timingControls(effect),
      changes: changesOf(effect).map(changeRow),
      // A fitted mod keeps only its effects' changes, so conditions are not offered for a mod.
      markers: effect.parent?.type !== "mod" && { name: "statuses", chips },
    };
    return { ...(await super._prepareContext(...given)), ...view };
  }
}
