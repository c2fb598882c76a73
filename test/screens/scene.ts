/** One table on which seed after seed is played, and the odds that every screen must agree with. */
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { ROLL_KINDS } from "../../src/rules/creature.ts";
import { EDGES } from "../../src/rules/d20.ts";
import { tableOf } from "../../src/rules/tables.ts";
import { openStage, weapon } from "../support/table.ts";
import { chanceFrom, conditionsOf, creatureBy, houseRulesBy } from "./creatures.ts";

const SQUARE = 100;

const suitId = (armorClass) => armorClass.padEnd(16, "0");
const suitOf = (armorClass) => ({
  _id: suitId(armorClass),
  name: armorClass,
  type: "armor",
  system: { class: armorClass },
});

/** The three attacks at +4 that the builder names. */
const THREATS = [
  weapon("Machine pistol", { dice: "3d4", type: "piercing" }, { attackBonus: 4 }),
  weapon("Rifle", { dice: "1d12", type: "piercing" }, { attackBonus: 4, ap: 1 }),
  weapon("Direct electric", { dice: "1d8", type: "electric" }, { attackBonus: 4 }),
];

export async function openWorld(generation, options) {
  const stage = await openStage(generation, options);
  const { gm } = stage;
  const player = await stage.join("player");
  const create = (data) => stage.play(gm.globals.Actor.create({ type: "npc", ...data }));
  const dummies = [];
  for (const name of ARMOR_CLASSES)
    dummies.push(await create({ name, items: [suitOf(name)], system: { worn: suitId(name) } }));
  const gunner = await create({ name: "Gunner", items: THREATS });

  /** What `armorGrade.odds` tells the GM. The weapon and the target may be any tab's. */
  const odds = (item, target, choices) =>
    stage.table.run(gm.globals.armorGrade.odds(item.uuid, gm.globals.fromUuidSync(target.uuid), choices));
  async function oddsOnEach(item, targets) {
    const all = [];
    for (const target of targets) all.push(await odds(item, target));
    return all;
  }
  return { stage, gm, player, create, gunner, odds, oddsOnEach, dummies };
}

export async function addConditions({ stage }, actor, conditions) {
  for (const id of conditions) await stage.play(actor.toggleStatusEffect(id, { active: true }));
}

async function afflict(world, actor, { conditions, timed, stacks, wounds }) {
  const { stage, gm } = world;
  await stage.play(actor.createEmbeddedDocuments("ActiveEffect", [timed]));
  await stage.play(gm.globals.armorGrade.stacks(actor, ...stacks));
  await stage.play(actor.modifyTokenAttribute("health", -wounds, true));
  await addConditions(world, actor, conditions);
}

/** Removes every token, and every actor but those that `openWorld` made. */
export async function clear({ stage, gm, player, dummies, gunner }) {
  for (const tab of [gm, player])
    for (const close of tab.document.querySelectorAll(".application [data-action=close]"))
      await stage.play(close.click());
  const [scene] = gm.game.scenes.contents;
  await stage.play(
    scene.deleteEmbeddedDocuments(
      "Token",
      scene.tokens.map(({ id }) => id),
    ),
  );
  for (const actor of gm.game.actors.filter((each) => each !== gunner && !dummies.includes(each)))
    await stage.play(actor.delete());
}

/**
 * A hero and a foe, side by side or 30 ft apart. On an even seed the player looks at the hero's attacks on the foe, whom
 * they may observe. On an odd one the GM looks at those of the foe's unlinked token on the hero.
 */
export async function sceneOf(world, seed) {
  const { stage, gm, player } = world;
  const chance = chanceFrom(seed);
  const heroAttacks = seed % 2 === 0;
  const isAdjacent = seed % 4 < 2;
  const gap = SQUARE * (isAdjacent ? 1 : 6);
  const rules = houseRulesBy(chance);
  const setRules = (more) =>
    stage.play(gm.game.settings.set("armor-grade", "houseRules", { ...rules, budget: 5000, ...more }));
  await setRules();

  async function make(isAttacker, more) {
    const { spec, ...afflictions } = creatureBy(chance, { isAdjacent, isAttacker });
    const creature = await stage.creature({ ...spec, ...more });
    await afflict(world, creature.actor(gm), afflictions);
    return Object.assign(creature, { timed: afflictions.timed });
  }
  const at = (x) => ({ x: 8 * SQUARE + x, y: 5 * SQUARE });
  const hero = await make(heroAttacks, { name: "Hero", type: "character", owner: "player", token: at(0) });
  const foe = await make(!heroAttacks, { name: "Foe", token: { ...at(gap), name: "Foe", actorLink: heroAttacks } });
  if (heroAttacks) await stage.play(foe.actor(gm).update({ ownership: { default: 2 } }));
  const [tab, attacker, defender] = heroAttacks ? [player, hero, foe] : [gm, foe, hero];
  const weapons = attacker
    .actor(tab)
    .items.filter(({ type, system }) => type === "weapon" && system.action === "attack" && !system.trigger);

  /** Opposite the foe: a creature that the player may not observe, as exposed as the foe, with a suit of each class. */
  async function placeStranger() {
    const { system } = foe.actor(gm);
    const edges = EDGES.map((edge) => [edge, ROLL_KINDS.filter((kind) => system[edge].has(kind))]);
    const spec = { name: "Stranger", system: Object.fromEntries(edges), items: ARMOR_CLASSES.map(suitOf) };
    const stranger = await stage.creature({ ...spec, token: { ...at(-gap), actorLink: true } });
    await addConditions(world, stranger.actor(gm), conditionsOf(system));
    const wear = (armorClass) => stage.play(stranger.actor(gm).update({ system: { worn: suitId(armorClass) } }));
    return { stranger, wear };
  }

  /** Opposite the foe: a plain creature with the foe's class, grade, stacks and conditions, and its timed effect's edges. */
  async function placeLookalike() {
    const { system } = foe.actor(gm);
    const { stacks, suit, defense } = system;
    const { changes } = foe.timed;
    const given = (edge) => changes.filter(({ key }) => key === `system.${edge}`).map(({ value }) => value);
    const lookalike = await stage.creature({
      name: "Lookalike",
      system: { stacks: { ...stacks }, ...tableOf(EDGES, given) },
      armor: { class: suit.class, grade: defense.grade + stacks.corroding },
      token: { ...at(-gap), actorLink: true },
    });
    await addConditions(world, lookalike.actor(gm), conditionsOf(system));
    return lookalike;
  }
  return { ...world, hero, foe, tab, attacker, defender, weapons, setRules, placeStranger, placeLookalike };
}
