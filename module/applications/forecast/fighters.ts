/** Turns actors, as they now stand, into the simulator's fighters. */
import { appliedEffect } from "../../../src/cards/effects.ts";
import { type Carried, type Fighter, kitOf } from "../../../src/forecast/fighter.ts";
import type { State } from "../../../src/ledger/change.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { copyOf } from "../../../src/rules/creature.ts";
import { stacksOf } from "../../../src/rules/statuses.ts";
import { poolsOf, roundsIn } from "../../../src/rules/supplies.ts";
import { triggersOfDamage } from "../../../src/rules/triggers.ts";
import { gatherEffects } from "../../attack/gather.ts";
import { isLike } from "../../data/items/likeness.ts";
import { isPile } from "../../integrations/item-piles.ts";
import { ledgerOf } from "../../ledger/read.ts";
import { combatOf, isCreature, isFighting } from "../../utils/lookup.ts";
import { idOf, subjects } from "../../utils/subjects.ts";

type Creature = Actor.Implementation;

/** The actor that an unlinked token was made from, or else the creature itself. */
export const baseActorOf = (actor: Creature): Creature => actor.token?.baseActor ?? actor;

/** An Item Piles chest is stored as an NPC, and does not fight. */
export const isFighter = (actor: Creature) => isCreature(actor) && !isPile(actor);

/** Whether a creature is dead, or defeated. A character who is only down can still be healed, and so is neither. */
export function isOutOfFight(actor: Creature): boolean {
  if (actor.system.isOut || actor.system.down) return actor.system.isOut;
  const combat = combatOf(actor) ?? game.combat;
  return combat?.combatants.some((combatant) => combatant.actor === actor && combatant.isDefeated) ?? false;
}

/** A creature that is marked Prone by hand is given this effect instead, which standing up ends. */
const PRONE = appliedEffect({ name: "", img: "", trigger: "hit", turns: null, statuses: ["prone"], changes: [] });

function startOf(actor: Creature): State {
  const { state } = ledgerOf(actor);
  if (isOutOfFight(actor)) return { ...state, dying: { turns: 0, stable: false, fresh: false, causes: [] } };
  return actor.system.conditions.has("prone") ? { ...state, effects: [...state.effects, PRONE] } : state;
}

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

/** Stacks of the same rounds, which count as one since an attack takes from them all. It has the id of its first. */
type Pool = Item.OfType<"ammunition">[];

function carried(item: Item.Implementation, pools: readonly Pool[]): Carried[] {
  const own = { id: item.id ?? "", name: item.name, effects: [] };
  if (item.is("feature")) return [{ ...own, type: "feature", system: item.system }];
  if (!item.is("weapon", "consumable")) return [];
  const { ammo, ...system } = item.toObject().system;
  const loaded = pools.find((pool) => pool.some(({ id }) => id === ammo.loaded))?.[0]?.id ?? "";
  const checkAbility = subjects().find((each) => idOf(each) === system.check.name)?.ability;
  // As at the table, an item cannot be used if it asks for a skill that this world lacks.
  if (item.system.askedCheck && !checkAbility) return [];
  const effects = gatherEffects(item);
  return [{ ...own, type: item.type, system: { ...system, ammo: { ...ammo, loaded } }, effects, checkAbility }];
}

function roundsOf(pool: Pool): Carried {
  const first = pool[0]!;
  const system = { ...first.toObject().system, quantity: roundsIn(pool) };
  return { id: first.id ?? "", name: first.name, effects: [], type: "ammunition", system };
}

/** Whether a creature has an item that fires at half health, and is already that hurt in a running combat. */
function isPastHalf(actor: Creature): boolean {
  const { health } = actor.system;
  const hasItem = actor.items.some((item) => item.is("weapon", "consumable") && item.system.trigger === "halfHealth");
  const whole = { value: health.max, max: health.max };
  return hasItem && triggersOfDamage(whole, health).includes("halfHealth") && isFighting(actor);
}

function fighterOf(actor: Creature): Fighter {
  const { system } = withoutTimers(actor);
  const conditions = new Set(
    CONDITIONS.filter((condition) => condition !== "prone" && system.conditions.has(condition)),
  );
  const items = actor.items.contents;
  const stacks = items.flatMap((item) => (item.is("ammunition") ? [item] : []));
  const pools = poolsOf(stacks, isLike);
  return {
    name: baseActorOf(actor).name,
    baseActor: baseActorOf(actor).uuid,
    creature: { ...copyOf(system), stacks: stacksOf(), down: false, conditions },
    max: system.unscaledMax,
    state: startOf(actor),
    isPastHalf: isPastHalf(actor),
    skills: [...system.skills],
    ...kitOf([...items.flatMap((item) => carried(item, pools)), ...pools.map(roundsOf)]),
  };
}

/** A text that is equal for equal data. Unlike plain JSON, it includes the members of sets. */
export const signatureOf = (value: unknown) =>
  JSON.stringify(value, (_key, each) => (each instanceof Set ? [...each] : each));

const namelessOf = (actor: Creature) => signatureOf({ ...fighterOf(actor), name: "", baseActor: null });

/** Whether two actors would fight in just the same way. */
export const fightAlike = (one: Creature, other: Creature) => namelessOf(one) === namelessOf(other);

/** Reads each creature once. Identical ones get the same fighter object, so that they share the simulator's caches. */
export function fighterMaker(): (actor: Creature) => Fighter {
  const bySignature = new Map<string, Fighter>();
  const byActor = new Map<Creature, Fighter>();
  function make(actor: Creature): Fighter {
    const fighter = fighterOf(actor);
    const signature = signatureOf(fighter);
    return bySignature.get(signature) ?? bySignature.set(signature, fighter).get(signature)!;
  }
  return (actor) => byActor.get(actor) ?? byActor.set(actor, make(actor)).get(actor)!;
}
