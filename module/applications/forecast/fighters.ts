/** Turns actors, as they now stand, into the simulator's fighters. */
import { type Carried, type Fighter, kitOf } from "../../../src/forecast/fighter.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { copyOf } from "../../../src/rules/creature.ts";
import { stacksOf } from "../../../src/rules/statuses.ts";
import { poolsOf, roundsIn } from "../../../src/rules/supplies.ts";
import { gatherEffects } from "../../attack/gather.ts";
import { isLike } from "../../data/items/likeness.ts";
import { ledgerOf } from "../../ledger/read.ts";

type Creature = Actor.Implementation;

/** The actor that an unlinked token was made from, or else the creature itself. */
export const baseActorOf = (actor: Creature): Creature => actor.token?.baseActor ?? actor;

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
  return item.is("feature") ? [{ ...own, type: "feature", system: item.system }] : [];
}

/** Stacks of the same rounds count as one, since an attack takes from them all. */
function ammunitionOf({ items }: Creature): Carried[] {
  const stacks = items.contents.flatMap((item) => (item.is("ammunition") ? [item] : []));
  return poolsOf(stacks, isLike).map((pool) => {
    const first = pool[0]!;
    const system = { ...first.toObject().system, quantity: roundsIn(pool) };
    return { id: first.id ?? "", name: first.name, effects: [], type: "ammunition", system };
  });
}

function fighterOf(actor: Creature): Fighter {
  const { system } = withoutTimers(actor);
  const conditions = new Set(CONDITIONS.filter((condition) => system.conditions.has(condition)));
  return {
    name: baseActorOf(actor).name,
    baseActor: baseActorOf(actor).uuid,
    creature: { ...copyOf(system), stacks: stacksOf(), down: false, conditions },
    max: system.health.max,
    state: ledgerOf(actor).state,
    trainedInMedicine: system.skills.has("medicine"),
    ...kitOf([...actor.items.contents.flatMap(carried), ...ammunitionOf(actor)]),
  };
}

/** A text that is equal for equal data. Unlike plain JSON, it includes the members of sets. */
export const signatureOf = (value: unknown) =>
  JSON.stringify(value, (_key, each) => (each instanceof Set ? [...each] : each));

/** Whether two actors would fight in just the same way. */
export const fightAlike = (one: Creature, other: Creature) =>
  signatureOf({ ...fighterOf(one), baseActor: null }) === signatureOf({ ...fighterOf(other), baseActor: null });

/** Gives identical creatures the same fighter object, so that they share the simulator's caches. */
export function fighterMaker(): (actor: Creature) => Fighter {
  const made = new Map<string, Fighter>();
  return (actor) => {
    const fighter = fighterOf(actor);
    const signature = signatureOf(fighter);
    return made.get(signature) ?? made.set(signature, fighter).get(signature)!;
  };
}
