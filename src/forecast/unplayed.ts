/** What a forecast leaves out of the creatures that it is given. */
import { CONDITION, CONDITIONS } from "../rules/conditions.ts";
import { isOneOf } from "../rules/tables.ts";
import { EFFECT_KEYS } from "../schema/documents.ts";
import type { EffectChange } from "../schema/effect-changes.ts";
import type { AppliedEffect } from "../schema/values.ts";
import { actsOnTargets, type Fighter, type Talent, type Weapon } from "./fighter.ts";

/** Nobody moves in a forecast. */
const isSpeed = ({ key }: EffectChange) => key.endsWith(".speed");

const isPlayedCondition = (status: string) =>
  isOneOf(CONDITIONS, status) && Object.keys(CONDITION[status]).some((rule) => rule !== "speed");

const isPlayedEffect = ({ changes, statuses }: AppliedEffect) =>
  changes.length + statuses.length > 0 &&
  changes.every((change) => isOneOf(EFFECT_KEYS, change.key) && !isSpeed(change)) &&
  statuses.every(isPlayedCondition);

/** Whether an item places anything besides the creatures that join the fight. */
const placesMore = ({ system, creatures = [] }: Weapon) =>
  system.places.filter(({ uuid }) => uuid).length > creatures.length;

const isPlayedPower = (power: Weapon) =>
  (actsOnTargets(power) || Boolean(power.creatures?.length)) &&
  !placesMore(power) &&
  power.effects.every(isPlayedEffect);

function isPlayedTalent({ changes, grants, hasOtherUse }: Talent, { weapons }: Fighter): boolean {
  const powers = weapons.filter(({ sourceId }) => sourceId && grants.includes(sourceId));
  const doesAnything = hasOtherUse || changes.length + grants.length > 0;
  return doesAnything && !changes.some(isSpeed) && powers.every(isPlayedPower);
}

const namesOf = (named: readonly { name: string }[]) => [...new Set(named.map(({ name }) => name))];

/** The names of these fighters' talents that are played only in part, or not at all. */
export const unplayedTalents = (fighters: readonly Fighter[]) =>
  namesOf(fighters.flatMap((fighter) => fighter.talents.filter((talent) => !isPlayedTalent(talent, fighter))));

/** The names of the items that would place something which the forecast leaves out, those of placed creatures included. */
export function unplacedItems(fighters: readonly Fighter[]): string[] {
  const usableOf = ({ weapons }: Fighter) => weapons.filter(({ left, recharge }) => left > 0 || recharge);
  const own = fighters.flatMap(usableOf);
  const placed = own.flatMap(({ creatures = [] }) => creatures.flatMap(({ fighter }) => usableOf(fighter)));
  return namesOf([...own, ...placed].filter(placesMore));
}
