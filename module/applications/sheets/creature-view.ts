/** A creature as its sheet shows it. */
import { ARMOR_CLASSES } from "../../../src/rules/armor.ts";
import { CONDITIONS, IMMUNITIES } from "../../../src/rules/conditions.ts";
import { ABILITIES, attacksOf, type Derived, type DerivedValue, TYPE_SETS } from "../../../src/rules/creature.ts";
import { DAMAGE_TYPES } from "../../../src/rules/damage-types.ts";
import type { Health } from "../../../src/rules/health.ts";
import { type Status, STATUSES } from "../../../src/rules/statuses.ts";
import { entriesOf, isOneOf, sum } from "../../../src/rules/tables.ts";
import { type KeyUnder, signed } from "../../../src/schema/language.ts";
import { testFor } from "../../attack/check.ts";
import { isNew, mayBuild } from "../../characters/built.ts";
import { levelsOwed } from "../../characters/levels.ts";
import { ITEM_TYPES } from "../../data/models.ts";
import { stacksImage } from "../../ledger/icons.ts";
import { conditionHint, lifeLabel, reasonLines } from "../../utils/describe.ts";
import { labelUnder, t } from "../../utils/i18n.ts";
import { isFighting } from "../../utils/lookup.ts";
import { skills } from "../../utils/settings.ts";
import { iconPath } from "../../utils/system.ts";
import { isManoeuvre, lacksManoeuvres } from "../../characters/manoeuvres.ts";
import { manoeuvreView } from "../manoeuvres.ts";
import { suitsView } from "../suits/suits.ts";
import { effectRow, modRows, socketsOf } from "./effect-view.ts";
import { controlOf, controlsOf, proseOf, shownSet } from "./fields.ts";
import { gearRow, itemRow, weaponRow } from "./item-view.ts";
import { plateView } from "./plate-view.ts";

/** More health than this is drawn as a bar. */
const MOST_BOXES = 60;
/** Weapons and features have tabs of their own. */
const GEAR = ITEM_TYPES.filter((type) => type !== "weapon" && type !== "feature");
const SUITS = ARMOR_CLASSES.filter((armorClass) => armorClass !== "unarmored");

function boxesView({ value, max, necrotic, mended }: Health) {
  // Necrotic boxes come last, since plain ones heal first.
  const firstN = max - necrotic;
  const stateOf = (box: number) =>
    box < value ? "clear" : box < firstN ? "marked" : mended && box === firstN ? "mended" : "necrotic";
  return {
    value,
    necrotic,
    label: t(necrotic > 0 ? "Sheet.healthWithN" : "Sheet.health", { value, max, necrotic }),
    low: value <= max / 4,
    boxes: max <= MOST_BOXES && Array.from({ length: max }, (_, box) => stateOf(box)),
    bar: { clear: (100 * value) / max, necrotic: (100 * necrotic) / max },
  };
}

/** What the `ag-health` and `ag-statuses` partials draw. */
export function vitalsView(actor: Actor.Implementation, statuses: readonly Status[]) {
  const { down, life, health, stacks, isObject } = actor.system;
  const max = controlOf(actor, "health.max");
  const added = health.max - Number(max.value);
  return {
    down,
    life: down && { text: lifeLabel(life, isObject), dying: life.state === "dying" },
    health: { ...boxesView(health), max, added: added !== 0 && signed(added) },
    statuses: statuses.map((id) => ({ id, label: t(`Status.${id}`), count: stacks[id], img: stacksImage(id, 0) })),
  };
}

function derivedView(id: keyof Derived, { total, terms }: DerivedValue) {
  const named = terms.map(({ source, value }, index) =>
    isOneOf([...STATUSES, ...CONDITIONS], source)
      ? t("Sheet.Term.status", { status: t(`Status.${source}`), value: signed(value) })
      : t(`Sheet.Term.${source}`, { value: index ? signed(value) : value }),
  );
  const floored = total !== sum(terms.map(({ value }) => value));
  const explained = t(floored ? "Sheet.sumFloored" : "Sheet.sum", { terms: named.join(", "), total });
  return { id, label: t(`Sheet.Derived.${id}`), total, explained };
}

/** Tick boxes, under a summary that has what effects and mods grant in edit mode too. */
export function setView<Prefix extends string>(
  actor: Actor.Implementation,
  path: string,
  ids: readonly KeyUnder<Prefix>[],
  has: Set<string>,
  prefix: Prefix,
) {
  const { name, label } = controlOf(actor, path);
  const ticked = shownSet(actor, name);
  const chips = ids.map((id: string) => ({ id, label: labelUnder(prefix, id), checked: ticked.includes(id) }));
  const tags = chips.filter(({ id }) => has.has(id)).map(({ id, label: text }) => ({ text, tone: id }));
  return { name, label, chips, tags };
}

const namesOf = (named: { name: string }[]) => named.map(({ name }) => ({ text: name, tone: "physical" }));

export async function creatureView(actor: Actor.Implementation) {
  const { system } = actor;
  const { armor } = system;
  const items = actor.items.contents.sort((one, other) => one.sort - other.sort);
  const rowsOf = (type: string) => items.filter((item) => item.type === type).map(gearRow);
  const usable = (["weapon", "consumable"] as const).flatMap((type) =>
    items.flatMap((item) => (item.is(type) && !item.system.isDormant ? [item] : [])),
  );
  const effects = [...actor.allApplicableEffects()].filter(
    ({ parent, type }) => parent?.type !== "mod" && type !== "mod",
  );
  const mods = items.flatMap((item) => (item.is("armor") ? modRows(item) : []));
  const sets = [
    ...TYPE_SETS.map((set) => setView(actor, set, DAMAGE_TYPES, system[set], "DamageType")),
    setView(actor, "conditionImmunities", IMMUNITIES, system.conditionImmunities, "Status"),
  ];
  const trained = shownSet(actor, "system.skills");
  return {
    character: actor.type === "character",
    mayBuild: mayBuild(actor),
    isNew: isNew(actor),
    inWorld: !actor.pack,
    hasEarnedLevel: levelsOwed(actor) > 0,
    ...vitalsView(actor, STATUSES),
    conditions: CONDITIONS.filter((id) => id !== "dead" || system.conditions.has(id)).map((id) => ({
      id,
      label: t(`Status.${id}`),
      hint: conditionHint(id),
      img: iconPath(`statuses/${id}`),
      on: system.conditions.has(id),
    })),
    passesTurns: game.user.isGM && !actor.pack && !isFighting(actor),
    derived: entriesOf(system.derived).map(([id, value]) => derivedView(id, value)),
    level: controlOf(actor, "level"),
    suits: await suitsView(actor),
    money: controlOf(actor, "money", { value: actor.system.money }),
    abilities: ABILITIES.map((id) => {
      const control = controlOf(actor, `abilities.${id}`);
      return { ...control, id, short: t(`Sheet.Short.${id}`), value: signed(Number(control.value)) };
    }),
    weapons: usable.filter((item) => !isManoeuvre(item)).map(weaponRow),
    manoeuvres: usable.filter(isManoeuvre).map((item) => manoeuvreView(item.id ?? "", [item])),
    // The builder gives a new character its manoeuvres.
    offersManoeuvres: actor.isOwner && !actor.pack && !mayBuild(actor) && lacksManoeuvres(actor),
    suit: armor && {
      ...itemRow(armor),
      tags: armor.system.tags.slice(1),
      class: controlOf(armor, "class"),
      sockets: socketsOf(armor),
    },
    newSuits: SUITS.map((id) => ({ id, label: t(`ArmorClass.${id}`) })),
    plate: plateView(system.defense),
    attacks: attacksOf(system) > 1 && t("Card.attacks", { of: attacksOf(system) }),
    skills: skills().map((skill) => {
      const { bonus, mode, reasons } = testFor(actor, { ...skill, skill: skill.id });
      const values = {
        bonus: signed(bonus),
        hindered: mode === "disadvantage",
        favoured: mode === "advantage",
        reasons: reasonLines(reasons).join(" "),
        trained: trained.includes(skill.id),
      };
      return { ...skill, ...values, short: t(`Sheet.Short.${skill.ability}`) };
    }),
    traits: controlsOf(actor, "proficiency", "speed", "toughness", "attacks", "flammability"),
    sets: [setView(actor, "armorProficiencies", SUITS, system.armorProficiencies, "ArmorClass"), ...sets],
    gear: GEAR.map((type) => ({
      type,
      label: t(`Sheet.Group.${type}`),
      add: t(`Sheet.Add.${type}`),
      rows: rowsOf(type),
    })),
    features: rowsOf("feature"),
    effects: [...effects.map((effect) => effectRow(effect, actor)), ...mods],
    glance: {
      traits: [],
      features: namesOf(items.filter(({ type }) => type === "feature")),
      skills: namesOf(skills().filter(({ id }) => trained.includes(id))),
      effects: namesOf([...effects.filter(({ active }) => active), ...mods.filter(({ idle }) => !idle)]),
    },
    notes: await proseOf(actor, "system.notes", t("Creature.FIELDS.notes.label")),
  };
}
