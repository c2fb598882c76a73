import { expect } from "vitest";
import { attacksOf } from "../../src/rules/creature.ts";
import { ELEMENTS } from "../../src/rules/damage-types.ts";
import { sum } from "../../src/rules/tables.ts";
import { chanceFrom, creatureBy } from "./creatures.ts";
import { addConditions, clear } from "./scene.ts";

/**
 * Has the forecast play a random hero's gun against a random foe who neither fights back nor falls. Nothing about
 * either may change from round to round, so the foe is immune to the elements, nobody is prone, and no feature
 * grants a power.
 */
export async function expectForecastToDealTheOdds(world, seed) {
  const { stage, gm, create, odds } = world;
  const chance = chanceFrom(`duel ${seed}`);
  async function make(type, isAttacker, more) {
    const { spec, conditions } = creatureBy(chance, { isAttacker });
    // A rank would take the foe's health past what a forecast accepts.
    const isSteady = (system) =>
      !system?.defense?.ability && !system?.grants?.length && (isAttacker || system?.kind !== "rank");
    const isKept = ({ name, type: kind, system }) =>
      kind === "feature" ? isSteady(system) : isAttacker && ["Gun", "Special Slugs"].includes(name);
    const suit = { _id: "suit000000000000", name: "Suit", type: "armor", system: spec.armor };
    const system = { ...spec.system, worn: suit._id, ...more };
    const actor = await create({ name: type, type, system, items: [suit, ...spec.items.filter(isKept)] });
    await addConditions(
      world,
      actor,
      conditions.filter((id) => id !== "prone"),
    );
    return actor;
  }
  const hero = await make("character", true);
  const foe = await make("npc", false, { health: { value: 4500, max: 4500 }, immune: ELEMENTS });
  const { mean, distribution } = await odds(hero.items.getName("Gun"), foe);
  const { party, rounds, fights } = await stage.play(
    gm.globals.armorGrade.forecast({ party: [hero], foes: [foe] }, { fights: 60 }),
  );
  const attacks = rounds * attacksOf(hero.system);
  const variance = sum([...distribution].map((share, damage) => share * (damage - mean) ** 2));
  const standardError = Math.sqrt(variance / attacks / fights);
  expect(Math.abs(party[0].dealt / attacks - mean), `seed ${seed}`).toBeLessThanOrEqual(4 * standardError);
  await clear(world);
}
