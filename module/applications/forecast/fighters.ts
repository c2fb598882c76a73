/** Turns actors, as they now stand, into the simulator's fighters. */
import { type Carried, type Fighter, kitOf } from "../../../src/forecast/fighter.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { copyOf } from "../../../src/rules/creature.ts";
import { stacksOf } from "../../../src/rules/statuses.ts";
import { gatherEffects } from "../../attack/gather.ts";
import { ledgerOf } from "../../ledger/read.ts";

type Creature = Actor.Implementation;

/** The actor that an unlinked token was made from, or else the creature itself. */
export const kindOf = (actor: Creature): Creature => actor.token?.baseActor ?? actor;

/** The simulator applies and ends timed effects itself, so it starts from an unsaved copy that has none. */
function withoutTimers(actor: Creature): Creature {
  if (ledgerOf(actor).state.effects.length === 0) return actor;
  const { name, type, system, items, effects } = actor.toObject();
  const lasting = effects.filter((effect) => effect.type !== "onHit");
  return new Actor.implementation({
    name,
    type,
    system: { ...system, ledger: {} },
    items,
    effects: lasting,
  } as Actor.CreateData);
}

function carried(item: Item.Implementation): Carried[] {
  const own = { id: item.id ?? "", name: item.name, effects: [] };
  if (item.is("weapon", "consumable"))
    return [{ ...own, type: item.type, system: item.toObject().system, effects: gatherEffects(item) }];
  if (item.is("ammunition")) return [{ ...own, type: "ammunition", system: item.system }];
  return item.is("feature") ? [{ ...own, type: "feature", system: item.system }] : [];
}

function fighterOf(actor: Creature): Fighter {
  const { system } = withoutTimers(actor);
  const conditions = new Set(CONDITIONS.filter((condition) => system.conditions.has(condition)));
  return {
    name: kindOf(actor).name,
    creature: { ...copyOf(system), stacks: stacksOf(), down: false, conditions },
    max: system.health.max,
    state: ledgerOf(actor).state,
    trainedInMedicine: system.skills.has("medicine"),
    ...kitOf(actor.items.contents.flatMap(carried)),
  };
}

/** The same for fighters that are alike in every way. */
export const signatureOf = (value: unknown) =>
  JSON.stringify(value, (_key, each) => (each instanceof Set ? [...each] : each));

/** Gives creatures that are alike the same fighter, so that what is worked out for one serves them all. */
export function fighterMaker(): (actor: Creature) => Fighter {
  const made = new Map<string, Fighter>();
  return (actor) => {
    const fighter = fighterOf(actor);
    const signature = signatureOf(fighter);
    return made.get(signature) ?? made.set(signature, fighter).get(signature)!;
  };
}
