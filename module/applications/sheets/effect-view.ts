import type { EffectChange } from "../../../src/fitted-mod.ts";
import { DAMAGE_TYPES } from "../../../src/rules/damage-types.ts";
import { MARKERS } from "../../../src/rules/markers.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import { EFFECT_KEYS, TYPE_SETS } from "../../../src/shapes.ts";
import { changesOf } from "../../compat.ts";
import type { Tag } from "../../utils/describe.ts";
import { signed, t } from "../../utils/i18n.ts";
import { stateOf } from "../../ledger/books.ts";
import { isGiven, isIcon } from "../../effects/icons.ts";

/** From CONST.ACTIVE_EFFECT_MODES, which v14 deprecates. */
export const [ADD, OVERRIDE] = [2, 5];

export const keyLabel = (key: string) => t(`Creature.FIELDS.${key.replace("system.", "")}.label`);

/** What a key takes, or null if it is not one of the system's. */
export function kindOf(key: string): "number" | "type" | "flag" | null {
  if (!isOneOf(EFFECT_KEYS, key)) return null;
  if (key === "system.bonuses.ignoresArmor") return "flag";
  return TYPE_SETS.some((set) => key === `system.${set}`) ? "type" : "number";
}

/** Whether a change is one that the effect sheet would have written. */
export function isUsual({ key, mode, value }: EffectChange): boolean {
  const kind = kindOf(key);
  if (kind === "flag") return value === "true" && (mode === OVERRIDE || mode === ADD);
  return kind !== null && mode === ADD && (kind === "type" ? isOneOf(DAMAGE_TYPES, value) : /^[+-]?\d+$/.test(value));
}

function changeTag(change: EffectChange): Tag {
  const { key, value } = change;
  if (!isUsual(change)) return { text: t("Sheet.pair", { name: key, value }), tone: "" };
  const type = kindOf(key) === "type" && t(`DamageType.${value}`);
  const text = t(`Sheet.Change.${key.split(".").at(-1)}`, { value: type || signed(Number(value)) });
  return { text, tone: type ? value : "ap" };
}

export const changeTags = (effect: ActiveEffect.Implementation) => changesOf(effect).map(changeTag);

function timing(effect: ActiveEffect.Implementation): string[] {
  if (!effect.is("onHit")) return [];
  const { parent, id, system } = effect;
  if (!(parent instanceof Actor)) {
    const { trigger, turns } = system;
    return [t(`Trigger.${trigger}`), ...(turns ? [t("Sheet.turns", { turns })] : [])];
  }
  const turns = stateOf(parent).effects.find((timer) => timer.id === id)?.turns;
  return turns ? [t("Sheet.turnsLeft", { turns })] : [];
}

/** A row of the list on `holder`'s sheet. */
export function effectRow(effect: ActiveEffect.Implementation, holder: Actor.Implementation | Item.Implementation) {
  const { uuid, name, img, disabled, parent } = effect;
  const own = parent?.uuid === holder.uuid;
  const dormant = holder instanceof Actor && effect.isSuppressed;
  const markers = isIcon(effect) ? [] : MARKERS.filter((marker) => effect.statuses.has(marker));
  const notes = [...markers.map((marker) => t(`Status.${marker}`)), ...timing(effect)];
  if (!own && parent) notes.push(t(dormant ? "Sheet.dormant" : "Sheet.from", { name: parent.name }));
  const tags = [...changeTags(effect), ...notes.map((text) => ({ text, tone: "" }))];
  return {
    uuid,
    name,
    img,
    tags,
    own,
    on: !disabled,
    idle: disabled || dormant,
    fixed: isIcon(effect) || isGiven(effect),
  };
}
