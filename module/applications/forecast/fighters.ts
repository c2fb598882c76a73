/** Turns actors, as they now stand, into the simulator's fighters. */
import { appliedEffect } from "../../../src/cards/effects.ts";
import { type Carried, type Fighter, kitOf } from "../../../src/forecast/fighter.ts";
import { healthOf, type State } from "../../../src/ledger/change.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { copyOf } from "../../../src/rules/creature.ts";
import { stacksOf } from "../../../src/rules/statuses.ts";
import { poolsOf, roundsIn } from "../../../src/rules/supplies.ts";
import { triggersOfDamage } from "../../../src/rules/triggers.ts";
import { gatherEffects } from "../../attack/gather.ts";
import { changesOf } from "../../compat.ts";
import { isLike } from "../../data/items/likeness.ts";
import { isRank } from "../../data/ranks.ts";
import { isPile } from "../../integrations/item-piles.ts";
import { ledgerOf } from "../../ledger/read.ts";
import { combatOf, isCreature, isFighting } from "../../utils/lookup.ts";
import { idOf, subjects } from "../../utils/subjects.ts";
import { baseActorOf, fighterNameOf, isReranked, type Member, rankIn } from "./member.ts";
import { References, sourceIdOf } from "./references.ts";

type Creature = Actor.Implementation;

/** An Item Piles chest is stored as an NPC, and does not fight. */
export const isFighter = (actor: Creature) => isCreature(actor) && !isPile(actor);

export const isOfParty = ({ type, system }: Creature) => type === "character" || (type === "npc" && system.ally);

/** A secret token counts as hostile. */
export const isHostile = ({ disposition }: { disposition: number }) => disposition < CONST.TOKEN_DISPOSITIONS.NEUTRAL;

/** Whether an actor is an NPC that the party might fight: a hostile one that is no ally, merchant, pile or player's. */
export function isEnemy(actor: Creature): boolean {
  if (actor.type !== "npc" || !isHostile(actor.prototypeToken)) return false;
  return !actor.system.ally && !actor.system.merchant.sells && !isPile(actor) && !actor.hasPlayerOwner;
}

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

/**
 * The actor, or an unsaved copy with the rank that it is tried at and no timed effects. The simulator applies and ends
 * those itself.
 */
function asTried(member: Member): Creature {
  const { actor } = member;
  if (ledgerOf(actor).state.effects.length === 0 && !isReranked(member)) return actor;
  const { name, type, system, effects } = actor.toObject();
  const items = [...actor.items.filter((item) => !isRank(item)), rankIn(member) ?? []].flat();
  const lasting = effects.filter((effect) => effect.type !== "onHit");
  return new Actor.implementation({
    name,
    type,
    system: { ...system, ledger: {} },
    items: items.map((item) => item.toObject()),
    effects: lasting,
  } as Actor.CreateData);
}

/** Stacks of the same rounds, which count as one since an attack takes from them all. It has the id of its first. */
type Pool = Item.OfType<"ammunition">[];

const lastingChangesOf = ({ effects }: Item.Implementation) =>
  effects.filter(({ transfer, active }) => transfer && active).flatMap(changesOf);

/** `placedAs` gives the fighter of a creature that an item places. */
function carried(
  item: Item.Implementation,
  pools: readonly Pool[],
  placedAs: (uuid: string) => Fighter | undefined,
): Carried[] {
  const own = { id: item.id ?? "", name: item.name, effects: [] };
  if (item.is("feature")) return [{ ...own, type: "feature", system: item.system, changes: lastingChangesOf(item) }];
  if (!item.is("weapon", "consumable")) return [];
  const { ammo, ...system } = item.toObject().system;
  const loaded = pools.find((pool) => pool.some(({ id }) => id === ammo.loaded))?.[0]?.id ?? "";
  const checkAbility = subjects().find((each) => idOf(each) === system.check.name)?.ability;
  // As at the table, an item cannot be used if it asks for a skill that this world lacks.
  if (item.system.askedCheck && !checkAbility) return [];
  const effects = gatherEffects(item);
  const creatures = item.system.places.flatMap(({ uuid, count }) => {
    const fighter = placedAs(uuid);
    return fighter ? [{ fighter, count }] : [];
  });
  const references = { checkAbility, sourceId: sourceIdOf(item), creatures };
  return [{ ...own, type: item.type, system: { ...system, ammo: { ...ammo, loaded } }, effects, ...references }];
}

function roundsOf(pool: Pool): Carried {
  const first = pool[0]!;
  const system = { ...first.toObject().system, quantity: roundsIn(pool) };
  return { id: first.id ?? "", name: first.name, effects: [], type: "ammunition", system };
}

/** Whether a creature has an item that fires at half health, and is already that hurt in a running combat. */
function isPastHalf(actor: Creature, max: number): boolean {
  const health = healthOf(ledgerOf(actor).state, max);
  const hasItem = actor.items.some((item) => item.is("weapon", "consumable") && item.system.trigger === "halfHealth");
  const whole = { value: health.max, max: health.max };
  return hasItem && triggersOfDamage(whole, health).includes("halfHealth") && isFighting(actor);
}

/** A creature that was placed places none, so that one which places itself cannot do so without end. */
function fighterOf(member: Member, references: References, isPlaced = false): Fighter {
  const { actor } = member;
  const { system } = asTried(member);
  const { width, height } = actor.token ?? actor.prototypeToken;
  function placedAs(uuid: string): Fighter | undefined {
    const creature = isPlaced ? undefined : references.creatureAt(uuid);
    return creature && fighterOf({ actor: creature }, references, true);
  }
  const conditions = new Set(
    CONDITIONS.filter((condition) => condition !== "prone" && system.conditions.has(condition)),
  );
  const items = references.itemsOf(actor);
  const stacks = items.flatMap((item) => (item.is("ammunition") ? [item] : []));
  const pools = poolsOf(stacks, isLike);
  return {
    name: fighterNameOf(member),
    baseActor: baseActorOf(actor).uuid,
    creature: { ...copyOf(system), stacks: stacksOf(), down: false, conditions },
    max: system.unscaledMax,
    state: startOf(actor),
    isPastHalf: isPastHalf(actor, (isReranked(member) ? system : actor.system).health.max),
    skills: [...system.skills],
    size: Math.max(width, height),
    ...kitOf([...items.flatMap((item) => carried(item, pools, placedAs)), ...pools.map(roundsOf)]),
  };
}

/** A text that is equal for equal data. Unlike plain JSON, it includes the members of sets. */
export const signatureOf = (value: unknown) =>
  JSON.stringify(value, (_key, each) => (each instanceof Set ? [...each] : each));

/** Equal for fighters that differ in nothing but their names and actors. */
export const namelessSignatureOf = (fighter: Fighter) => signatureOf({ ...fighter, name: "", baseActor: null });

const namelessOf = (actor: Creature) => namelessSignatureOf(fighterOf({ actor, rank: null }, new References()));

/** Whether two actors would fight in just the same way, if neither had a rank. */
export const fightAlike = (one: Creature, other: Creature) => namelessOf(one) === namelessOf(other);

/** Identical creatures get the same fighter object, so that they share the simulator's caches. */
export class FighterReader {
  readonly #references = new References();
  readonly #bySignature = new Map<string, Fighter>();

  /** Fetches what an actor's items name. That must be done before the actor is read. */
  load(actor: Creature): Promise<void> {
    return this.#references.load(actor);
  }

  read(member: Member): Fighter {
    const fighter = fighterOf(member, this.#references);
    const signature = signatureOf(fighter);
    return this.#bySignature.get(signature) ?? this.#bySignature.set(signature, fighter).get(signature)!;
  }
}

/** Reads each creature once. */
export function fighterMaker(): (member: Member) => Promise<Fighter> {
  const reader = new FighterReader();
  const byMember = new Map<string, Promise<Fighter>>();
  const actors: Creature[] = [];
  async function make(member: Member): Promise<Fighter> {
    await reader.load(member.actor);
    return reader.read(member);
  }
  return (member) => {
    // An actor that is not stored has no UUID, so each is known by its place in this list.
    if (!actors.includes(member.actor)) actors.push(member.actor);
    const key = `${actors.indexOf(member.actor)} ${rankIn(member)?.uuid}`;
    return byMember.get(key) ?? byMember.set(key, make(member)).get(key)!;
  };
}
