/** The rules' data in the rulebook's words, for cards, sheets and links alike. */
import type { Area } from "../../src/rules/area.ts";
import type { Attack } from "../../src/rules/attack.ts";
import { CONDITION, type Condition, IMMUNITIES } from "../../src/rules/conditions.ts";
import { ROLL_KINDS, SWITCHES, TYPE_SETS } from "../../src/rules/creature.ts";
import { type D20Test, EDGES, naturalOf, type Reason } from "../../src/rules/d20.ts";
import { DAMAGE_TYPES, type DamageType } from "../../src/rules/damage-types.ts";
import { FLAMMABILITIES } from "../../src/rules/defense.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import type { Life } from "../../src/rules/dying.ts";
import { roman } from "../../src/rules/roman.ts";
import { isOneOf } from "../../src/rules/tables.ts";
import { type Damage, type Part, readExtraDamage } from "../../src/rules/weapon.ts";
import { EFFECT_KEYS, type Uses } from "../../src/schema/documents.ts";
import type { EffectChange } from "../../src/schema/effect-changes.ts";
import { signed } from "../../src/schema/language.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { changesOf } from "../compat.ts";
import { choicesOf, labelUnder, t } from "./i18n.ts";
import { houseRules } from "./settings.ts";

export const apLabel = (ap: number) => t("Ap", { rating: roman(ap) });

export const elementLabel = (type: DamageType, potency: number) =>
  type === "acid" && potency > 1 ? t("AcidX", { x: potency }) : t(`DamageType.${type}`);

/** "4d4 Piercing + Fire", "2d6 Acid 2". */
function partLabel(part: Part): string {
  const named = (type: DamageType) => elementLabel(type, part.potency);
  const words = { formula: formatFormula(part), type: named(part.type) };
  return part.element && part.element !== part.type
    ? t("PartWithElement", { ...words, element: named(part.element) })
    : t("Part", words);
}

/** What an attack adds to its roll, or the difficulty of the check that it asks instead. */
export const bonusLabel = ({ roll, check }: Attack) =>
  check ? t("Checks.brief", { difficulty: check.difficulty }) : signed(roll?.bonus ?? 0);

export interface Tag {
  text: string;
  /** The element or delivery that colours it. */
  tone: string;
}

/** Each part with its delivery, then AP, Ignores Armor, magic, and what has changed the dice. */
export function damageTags(damage: Damage & Partial<Pick<Attack, "roll">>): Tag[] {
  const { parts, ap, ignoresArmor, magic, diceChanges = [], roll } = damage;
  const tags: Tag[] = parts.flatMap((part) => [
    { text: partLabel(part), tone: part.element ?? "physical" },
    { text: t(`Delivery.${part.delivery}`), tone: part.delivery },
  ]);
  if (ignoresArmor) tags.push({ text: t("IgnoresArmor"), tone: "ap" });
  else if (ap > 0) tags.push({ text: apLabel(ap), tone: "ap" });
  if (magic > 0) tags.push({ text: t("Magic", { magic }), tone: "magic" });
  const changes = roll?.keen ? [...diceChanges, "keen" as const] : diceChanges;
  return [...tags, ...changes.map((change) => tag(t(`Sheet.Change.${change}`), "magic"))];
}

export const tag = (text: string, tone = ""): Tag => ({ text, tone });

export const wardLabel = (element: DamageType) => t("Sheet.Change.wards", { value: t(`DamageType.${element}`) });

/** Tags for range and area. A range that equals the length of a cone or a line is left out. */
export const reachTags = (range: number, area: Area | null): Tag[] => [
  ...(range > 0 && (!area || area.shape === "blast" || area.size !== range)
    ? [tag(t("Sheet.feet", { feet: range }))]
    : []),
  ...(area ? [tag(t(`Area.${area.shape}`, { feet: area.size }))] : []),
];

export const lifeLabel = ({ state, turns }: Life, isObject = false) =>
  isObject && state === "down"
    ? t("Life.wrecked")
    : t(`Life.${state === "dying" && turns === 1 ? "lastTurn" : state}`, { turns });

/** When spent uses come back, if they do. */
export const recoveryLabel = ({ recovery, every }: Uses) =>
  recovery === "never"
    ? ""
    : recovery === "round" && every > 1
      ? t("Sheet.everyRounds", { every })
      : t(`Recovery.${recovery}`);

function causeOf({ cause, name, secret }: Reason): string {
  const isNamed = name !== undefined && (!secret || game.user.isGM);
  return isNamed ? labelUnder("Reason.Named", cause, { name: effectName(name) }) : labelUnder("Reason", cause);
}

/** What was in an attack's way. A long shot is left out where it already stands as a reason for disadvantage. */
export const obstacleLines = ({ obstacles = [], reasons = [] }: Pick<CardTarget, "obstacles" | "reasons">) =>
  obstacles
    .filter((each) => each !== "range" || !reasons.some(({ cause }) => cause === "range"))
    .map((each) => t(`Obstacle.${each}.line`));

/** "Advantage: prone, within 5 ft", and a like line for disadvantage. Empty if the only reason is the user's choice. */
export function reasonLines(reasons: readonly Reason[] = []): string[] {
  if (reasons.every(({ cause }) => cause === "chosen")) return [];
  const lines = EDGES.flatMap((edge) => {
    const causes = reasons.filter(({ mode }) => mode === edge).map(causeOf);
    return causes.length > 0 ? [t(`Reason.${edge}`, { causes: causes.join(t("Reason.separator")) })] : [];
  });
  return lines.length > 1 ? [...lines, t("Reason.cancel")] : lines;
}

/** The template data for a rolled attack or check. */
export function d20View({ mode, bonus, reasons, fails }: D20Test, d20s: readonly number[]) {
  const natural = naturalOf(mode, d20s);
  return {
    natural,
    total: natural + bonus,
    d20s: d20s.map((result, index) => ({ result, discarded: index !== d20s.indexOf(natural) })),
    bonus: signed(bonus),
    mode: mode === "normal" ? "" : t(`Mode.${mode}`),
    edge: mode === "normal" ? "" : mode,
    reasons: [...reasonLines(reasons), ...(fails ? [t("Checks.fails")] : [])],
  };
}

/** What a condition does in this world, for a tooltip. */
export function conditionHint(condition: Condition): string {
  const isMarker = !houseRules().conditionsWork || Object.keys(CONDITION[condition]).length === 0;
  return t("Condition.hint", {
    name: t(`Status.${condition}`),
    rule: labelUnder("Condition", isMarker ? "marker" : condition),
  });
}

/** The values that an effect's key takes, each with its language key, if it takes one from a list. */
export function listOfKey(key: string): Record<string, string> | null {
  if (key === "system.leastFlammability") return choicesOf(FLAMMABILITIES.toReversed(), "Flammability");
  if (key === "system.conditionImmunities") return choicesOf(IMMUNITIES, "Status");
  if (EDGES.some((edge) => key === `system.${edge}`)) return choicesOf(ROLL_KINDS, "RollKind");
  return TYPE_SETS.some((set) => key === `system.${set}`) ? choicesOf(DAMAGE_TYPES, "DamageType") : null;
}

/** What an effect's key takes, or null if it is not one of the system's. */
export function kindOfKey(key: string): "number" | "choice" | "damage" | "flag" | null {
  if (!isOneOf(EFFECT_KEYS, key)) return null;
  if (SWITCHES.some((each) => key === `system.bonuses.${each}`)) return "flag";
  if (key === "system.extraDamage") return "damage";
  return listOfKey(key) ? "choice" : "number";
}

/** Whether a change is one that the effect sheet would have written. */
export function isUsualChange({ key, type, value }: EffectChange): boolean {
  const kind = kindOfKey(key);
  if (kind === "flag") return value === "true" && (type === "override" || type === "add");
  if (kind === "damage") return type === "add" && readExtraDamage(value) !== null;
  const list = listOfKey(key);
  return kind !== null && type === "add" && (list ? Object.hasOwn(list, value) : /^[+-]?\d+$/.test(value));
}

export function changeTag(change: EffectChange): Tag {
  const { key, value } = change;
  if (!isUsualChange(change)) return tag(t("Sheet.pair", { name: key, value }));
  const choice = listOfKey(key)?.[value];
  const words = {
    value: choice ? game.i18n.localize(choice) : kindOfKey(key) === "damage" ? value : signed(Number(value)),
  };
  return tag(labelUnder("Sheet.Change", key.replace(/.*\./, ""), words), choice ? value : "ap");
}

/** What an item's effects change, but for those that are switched off. */
export const effectTags = ({ effects }: Item.Implementation): Tag[] =>
  effects.contents.flatMap((effect) => (effect.disabled ? [] : changesOf(effect).map(changeTag)));

/** An applied effect of the system's own, such as Soaked, has a language key for its name. */
export const effectName = (name: string) => (name.startsWith("ARMOR_GRADE.") ? game.i18n.localize(name) : name);
