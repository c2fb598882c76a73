/** The creatures and gear that the soak plays with. */
import { fixedId } from "../../practice/shared/default-world.ts";
import type { Data, Loose } from "../../practice/shared/objects.ts";
import type { Creature, Stage } from "../stage.ts";
import { KITS, TRIGGERS } from "./map/things.ts";
import { buildYard, kit, placeables, triggered } from "./map/yard.ts";
import { POWER, PRICES, TALENT, WEAPONS } from "./model.ts";

/** It stands between the second character and the third. */
export const WALL_X = 200;

/** The raiders act last, as one squad. */
export const SQUAD_INITIATIVE = 50;

/** Every write prepares all of a creature's items again in every tab, so each creature carries only a few. */
const CHARACTERS = {
  player: ["shotgun", "torch", "net", "grenade", "carbine", "thorns", "light", "heavy"],
  player2: ["rifle", "frost", "hex", "surge", "bomb", "club", "rally", "medium", "heavy"],
  player3: ["prod", "rot", "carbine", "surge", "club", "sentry", "light", "medium"],
  player4: ["bile", "dread", "grenade", "bomb", "torch", "flask", "light", "heavy"],
};
const RAIDER = ["carbine", "torch", "bile", "club", "spikes", "rage", "medium", "heavy"];

const PURSE = 200;

/** Nobody sells the merchant's `counted` gear back to it, so only its sales change how many it has. */
export const MERCHANT = { markup: 100, counted: "slugs", stock: 60, traded: "rations" };

function weapon(name: string): Data {
  const { dice, type, ap, kinetic, turns, blast = 0, spends, melee } = WEAPONS[name]!;
  const parts = [{ dice, type, delivery: kinetic ? "kinetic" : "direct" }];
  const ammunition = spends && spends !== name && { ammo: { kind: spends } };
  const club = melee && name !== POWER.name && { kind: "melee", addsAbility: false };
  const power = name === POWER.name && { kind: "power", uses: { max: POWER.uses, recovery: "short" } };
  return {
    name,
    type: name in PRICES ? "consumable" : "weapon",
    system: { action: "attack", ap, blast, attackBonus: 3, parts, ...club, ...ammunition, ...power },
    effects: turns ? [{ name, type: "onHit", transfer: false, system: { turns } }] : [],
  };
}

function stack(name: string, quantity: number): Data {
  const other = name === "slugs" ? { type: "ammunition", system: { kind: name } } : { type: "gear", system: {} };
  const item: Data = name in WEAPONS ? weapon(name) : { name, ...other };
  return { ...item, system: { ...item.system, quantity, price: PRICES[name] } };
}

/** `uuids` has those of the actors that items place, by name. */
function carried(name: string, uuids: Record<string, string>): Data[] {
  if (name in TRIGGERS) return [triggered(name)];
  if (name in KITS) return [kit(name, uuids)];
  if (name in PRICES) return [stack(name, 12)];
  if (!(name in WEAPONS)) return [{ _id: fixedId(name), name, type: "armor", system: { class: name } }];
  return name === "carbine" ? [weapon(name), stack("slugs", 30)] : [weapon(name)];
}

export interface World {
  characters: Creature[];
  /** A character that all players own, and that is in no combat. */
  chest: Creature;
  merchant: Creature;
  raiders: Creature[];
  objects: Creature[];
  /** The actors whose unlinked tokens come and go. */
  raiderId: string;
  corpseId: string;
  combatId: string;
  sceneUuid: string;
}

export async function buildWorld(stage: Stage): Promise<World> {
  const { game, globals } = stage.gm;
  // How many short rests heal depends on what the resting tab has seen, which the model does not follow.
  await stage.play(game.settings.set("armor-grade", "houseRules", { shortRests: null }));
  // It stops blasts and not sight, so that no click waits for an answer.
  const wall = { c: [WALL_X, -500, WALL_X, 300], sight: 0 };
  await stage.play(game.scenes.contents[0].createEmbeddedDocuments("Wall", [wall]));
  const talent = { name: TALENT.name, type: "feature", system: { kind: "talent" } };
  const onOffer = [...Object.keys(PRICES).map((name) => stack(name, 1)), talent];
  await stage.play(globals.Item.createDocuments(onOffer.map((item) => ({ ...item, ownership: { default: 2 } }))));

  const uuids = await placeables(stage);
  const characters: Creature[] = [];
  for (const [owner, names] of Object.entries(CHARACTERS)) {
    const items = [...names.flatMap((name) => carried(name, uuids)), stack("rations", 50)];
    const token = { x: characters.length * 100 };
    const system = { money: PURSE };
    characters.push(await stage.creature({ name: owner, type: "character", owner, health: 30, system, items, token }));
  }
  const chest = await stage.creature({
    name: "Chest",
    type: "character",
    system: { money: 5 * PURSE },
    token: { y: 500 },
  });
  await stage.play(chest.actor(stage.gm).update({ ownership: { default: 3 } }));

  const merchant = await stage.creature({
    name: "Merchant",
    system: { money: 20, merchant: { sells: true, markup: MERCHANT.markup } },
    items: [stack(MERCHANT.counted, MERCHANT.stock), stack(MERCHANT.traded, 10)],
    token: { y: 3000 },
  });
  const corpse = await stage.creature({
    name: "Corpse",
    system: { money: 23, health: { value: 0, max: 10 } },
    items: [stack("rations", 10), stack("slugs", 10)],
    token: { y: 2000 },
  });
  const raider = await stage.creature({
    health: 40,
    items: RAIDER.flatMap((name) => carried(name, uuids)),
    token: { y: 1000 },
    system: { worn: fixedId("medium"), money: 7 },
  });
  const actorIdOf = (creature: Creature): Loose => creature.token(stage.gm).actorId;
  const raiderId = actorIdOf(raider);
  const raiders = [raider, await stage.place(raiderId, { y: 1000 }), await stage.place(raiderId, { y: 1000 })];
  const objects = await buildYard(stage, [raiders[0]!, characters[3]!]);
  const combatId = await stage.combat([...characters, ...raiders]);
  const combat = game.combats.get(combatId);
  const squad = combat.turns
    .slice(characters.length)
    .map(({ id }: Loose) => ({ _id: id, initiative: SQUAD_INITIATIVE }));
  await stage.play(combat.updateEmbeddedDocuments("Combatant", squad));
  return {
    characters,
    chest,
    merchant,
    raiders,
    objects,
    raiderId,
    corpseId: actorIdOf(corpse),
    combatId,
    sceneUuid: game.scenes.contents[0].uuid,
  };
}
