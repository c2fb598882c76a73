/** The character that an archetype suggests, at any level. */
import { gainsAt, startingHealth } from "../rules/advancement.ts";
import { suitOf } from "../rules/armor.ts";
import { ABILITIES, PLAIN_CREATURE } from "../rules/creature.ts";
import { grantsOf } from "../rules/grants.ts";
import { STANDARD_RULES } from "../rules/house-rules.ts";
import {
  fieldsWith,
  type LevelFields,
  levelsUpTo,
  nextRecord,
  suggestedTraining,
  TALENT_LEVELS,
} from "../rules/levels.ts";
import { workingMods } from "../rules/mods.ts";
import { STANDARD_SKILLS } from "../rules/skills.ts";
import { entriesOf, keysOf, sum } from "../rules/tables.ts";
import type { ArchetypeSpec, Kit, Modifiers } from "./content/archetypes.ts";
import type { CreatureDraft, CreatureSpec } from "./creature-builders.ts";
import { abilitiesOf, archetypeKey, type ItemKey, ITEMS, uuidOf } from "./items.ts";

const grantableOf = (key: ItemKey, { data } = ITEMS[key]) => ({
  identifier: key,
  grants: data.type === "feature" ? data.system.grants : [],
  armorProficiencies: data.type === "feature" ? data.system.armorProficiencies : [],
});

const KEY_BY_UUID = new Map(keysOf(ITEMS).map((key) => [uuidOf(key), key]));

function findGrantable(uuid: string) {
  const key = KEY_BY_UUID.get(uuid);
  return key && grantableOf(key);
}

const SKILLS = entriesOf(STANDARD_SKILLS).map(([id, ability]) => ({ id, ability }));

/** The values and talents that the levels up to `top` leave, with each choice made as the archetype suggests. */
function levelled(spec: ArchetypeSpec, top: number) {
  const abilities = abilitiesOf(spec.abilities);
  const health = { max: startingHealth(abilities.con) };
  let fields: LevelFields = { ...PLAIN_CREATURE, abilities, health, skills: spec.skills };
  for (const level of levelsUpTo(top)) {
    const training = gainsAt(level, 0).modifier ? suggestedTraining(fields, SKILLS) : {};
    fields = { ...fields, ...fieldsWith(fields, nextRecord(fields, training), 1) };
  }
  return {
    health: fields.health.max,
    proficiency: fields.proficiency,
    attacks: fields.attacks,
    abilities: ABILITIES.map((ability) => fields.abilities[ability]) as Modifiers,
    skills: [...fields.skills] as ArchetypeSpec["skills"],
    talents: spec.path.slice(0, TALENT_LEVELS.filter((level) => level <= top).length),
  };
}

/** The kit with all that has been found by a level. The last suit is worn, with each mod that fits it. */
function outfitAt({ kit, finds }: ArchetypeSpec, level: number): Pick<CreatureSpec, "wears" | "stock"> {
  const stock: Kit = {};
  const found = Object.entries(finds).flatMap(([from, gear]) => (Number(from) <= level ? [gear] : []));
  for (const [key, quantity] of [kit, ...found].flatMap(entriesOf)) stock[key] = (stock[key] ?? 0) + quantity;
  const items = keysOf(stock).map((key) => ({ key, ...ITEMS[key].data }));
  const suit = items.findLast((item) => item.type === "armor");
  if (!suit) return { stock };
  const mods = items.flatMap((item) => (item.type === "mod" ? { key: item.key, ...item.system } : []));
  const fitted = workingMods(mods, suitOf(suit.system).slots).map(({ key }) => key);
  for (const key of [suit.key, ...fitted]) if (--stock[key]! === 0) delete stock[key];
  return { wears: [suit.key, ...fitted], stock };
}

function priceOf(key: ItemKey, quantity: number): number {
  const { system } = ITEMS[key].data;
  return "price" in system ? system.price * quantity : 0;
}

export function character(
  key: string,
  spec: ArchetypeSpec,
  words: Pick<CreatureSpec, "looks" | "notes">,
  level = 1,
): CreatureDraft {
  const { name, glyph, kit } = spec;
  const { talents, ...values } = levelled(spec, level);
  const features: ItemKey[] = [...spec.features, spec.origin, "manoeuvres", ...talents];
  const granted = grantsOf(
    features.map((each) => grantableOf(each)),
    findGrantable,
    { identifiers: [], armorProficiencies: spec.armor },
  );
  return {
    ...words,
    ...values,
    ...outfitAt(spec, level),
    name,
    glyph,
    level,
    type: "character",
    art: { glyph, tint: "character" },
    archetype: archetypeKey(key),
    money: STANDARD_RULES.budget - sum(entriesOf(kit).map(([each, quantity]) => priceOf(each, quantity))),
    armorProficiencies: [...spec.armor, ...granted.armorProficiencies],
    has: granted.entries.map(({ identifier }) => identifier),
  };
}
