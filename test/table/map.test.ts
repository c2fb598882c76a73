/** Objects, fire, placing and triggers together, with the compendia's own content. */
import { expect, test } from "vitest";
import { hash } from "../../src/schema/hash.ts";
import { fromPack } from "../campaign/support.ts";
import { answer, cardsOf, drawn, onBothVersions, skirmish, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const at = (column, row) => ({ x: column * 100, y: row * 100 });
const middleOf = (column, row) => ({ x: column * 100 + 50, y: row * 100 + 50 });
const kindsOf = (tab) => cardsOf(tab).map(({ system }) => system.request.kind);
const readBy = (tab) => cardsOf(tab).filter((card) => drawn(tab, card));

onBothVersions("The map's parts together", (generation) => {
  /** The hero stands at 5, 5 and a thug at 8, 5. */
  async function yard(options) {
    const hero = { token: { ...at(5, 5), disposition: 1 } };
    const scene = await skirmish(generation, { hero, raider: { name: "Thug", token: at(8, 5) }, ...options });
    const { stage, gm, player } = scene;
    async function shipped(pack, name, token) {
      const { uuid } = gm.game.packs.get(`armor-grade.${pack}`).index.contents.find((entry) => entry.name === name);
      const source = gm.game.actors.fromCompendium(await stage.play(gm.globals.fromUuid(uuid)));
      const { id, prototypeToken } = await stage.play(gm.globals.Actor.create(source));
      return stage.place(id, { name, width: prototypeToken.width, height: prototypeToken.height, ...token });
    }
    /** Gives the hero one of these, and has the player use it. */
    async function use(name, options) {
      const item = await fromPack(stage, gm, name);
      await stage.play(scene.hero.actor(gm).createEmbeddedDocuments("Item", [item.toObject()]));
      return stage.play(scene.hero.actor(player).items.getName(name).use(options));
    }
    async function begin(...creatures) {
      const combat = gm.game.combats.get(await stage.combat(creatures));
      await stage.play(combat.startCombat());
      return combat;
    }
    const hurt = (target, flat) => stage.play(gm.globals.armorGrade.damage(target.token(gm), { flat, type: "force" }));
    const placed = () => gm.game.scenes.contents[0].tokens.filter(({ flags }) => flags["armor-grade"]?.placed);

    /** The player's turret, with one more item. */
    async function turretWith(item) {
      await use("Turret Kit", { at: middleOf(5, 6) });
      const turret = player.globals.fromUuidSync(placed()[0].uuid);
      await stage.play(turret.actor.createEmbeddedDocuments("Item", [item]));
      return turret;
    }
    return { ...scene, shipped, use, begin, hurt, placed, turretWith };
  }

  test("fire wrecks two barrels, with two GMs, on one card for the fire and one for the bursts", async () => {
    const { stage, gm, hero, raider, shipped, begin } = await yard();
    const barrels = [
      await shipped("objects", "Fuel Barrel", at(6, 6)),
      await shipped("objects", "Fuel Barrel", at(6, 7)),
    ];
    const combat = await begin(hero, raider);
    await stage.play(gm.globals.armorGrade.stacks(barrels[0].token(gm), "burning", 1));
    for (const tab of [gm, await stage.join("gm")]) tab.dice(6, 1, 1, 1, 3, 3, 3, 3, 1, 1);
    await stage.play(combat.nextRound());
    expect(gm.sounds).toContain("systems/armor-grade/sounds/explosion.wav");
    expect([kindsOf(gm), barrels.map(({ health }) => health), hero.health]).toEqual([["fire", "trigger"], [0, 0], 8]);
  });

  slowTest("the Warlord calls one Raider with two GMs, and none again after an undo", async () => {
    const { stage, gm, hero, shipped, placed, begin, hurt } = await yard();
    const boss = await shipped("enemies", "Warlord", at(9, 8));
    const combat = await begin(hero, boss);
    await stage.join("gm");
    await hurt(boss, 60);
    expect([placed().length, combat.turns.length]).toEqual([1, 3]);
    for (const card of cardsOf(gm)) await stage.play(gm.globals.armorGrade.undo(card));
    await hurt(boss, 60);
    expect([placed().length, combat.turns.length]).toEqual([0, 2]);
  });

  slowTest("the Warlord calls one Raider though two GMs' tabs find half health on different cards", async () => {
    const { stage, gm, hero, shipped, begin, hurt } = await yard();
    const boss = await shipped("enemies", "Warlord", at(9, 8));
    await begin(hero, boss);
    const absent = await stage.join("gm2");
    absent.disconnect();
    await hurt(boss, 55);
    await stage.play(absent.reconnect());
    await stage.play(gm.close());
    await stage.play(absent.globals.armorGrade.damage(boss.token(absent), { flat: 55, type: "force" }));
    const fresh = await stage.join("gm");
    const raiders = fresh.game.scenes.contents[0].tokens.filter(({ flags }) => flags["armor-grade"]?.placed);
    // The second tab tries to make the same token and the same icon for the phase, which the server refuses.
    const refused = stage.table.errors.splice(0).map(({ kind, message }) => `${kind} ${message.split(" ")[0]}`);
    expect([refused, raiders.length]).toEqual([["duplicate Token", "duplicate ActiveEffect"], 1]);
  });

  slowTest("a hidden Warlord's call is kept from the players", async () => {
    const { stage, player, hero, shipped, placed, begin, hurt } = await yard({ latency: () => 80 });
    const boss = await shipped("enemies", "Warlord", { ...at(9, 8), hidden: true });
    const combat = await begin(hero, boss);
    await stage.join("gm");
    await hurt(boss, 60);
    expect([readBy(player), placed().map(({ hidden }) => hidden)]).toEqual([[], [true]]);
    expect(combat.turns.filter(({ hidden }) => !hidden)).toHaveLength(1);
  });

  slowTest("a player places with each shipped kit, and the GM clears them as the combat ends", async () => {
    const { stage, gm, player, hero, raider, use, placed, begin } = await yard();
    const combat = await begin(hero, raider);
    await use("Turret Kit", { at: middleOf(5, 6) });
    await use("Barricade Kit", { at: middleOf(6, 5) });
    await use("Smoke Grenade", { at: middleOf(5, 10) });
    await use("Fuel Flask", { targets: [raider.token(player)] });
    expect(placed().map(({ name }) => name)).toEqual(["Tripod Turret", "Barricade", "Smoke", "Fuel Pool"]);
    await stage.play(combat.delete());
    await answer(stage, gm, "yes");
    expect(placed()).toEqual([]);
  });

  test("a flask still soaks its target where its thrower has no token", async () => {
    const { stage, gm, player, hero, raider, use, placed } = await yard();
    await stage.play(hero.token(gm).delete());
    await use("Fuel Flask", { targets: [raider.token(player)] });
    expect([raider.actor(gm).system.conditions.has("soaked"), placed()]).toEqual([true, []]);
  });

  test("gas posts no card while it is empty, and none for players while only a hidden token is in it", async () => {
    const { stage, gm, player, hero, raider, shipped, begin } = await yard();
    await shipped("objects", "Gas Cloud", at(15, 15));
    const combat = await begin(hero, raider);
    const afterRound = () => stage.play(combat.nextRound()).then(() => [gm, player].map((tab) => readBy(tab).length));
    const counts = [await afterRound()];
    for (const change of [{ ...at(15, 15), hidden: true }, { hidden: false }]) {
      await stage.play(raider.token(gm).update(change));
      counts.push(await afterRound());
    }
    expect(counts).toEqual([
      [0, 0],
      [1, 0],
      [2, 1],
    ]);
  });

  test("a trigger's blast meets cover, though its power states no range", async () => {
    const { stage, gm, shipped, hurt } = await yard();
    await shipped("objects", "Sandbags", at(5, 6));
    const items = [weapon("Boom", { dice: "1d4", type: "piercing" }, { kind: "power", trigger: "down", blast: 15 })];
    await hurt(await stage.creature({ type: "object", health: 1, token: at(5, 8), items }), 3);
    const { targets } = cardsOf(gm).at(-1).system.request;
    expect(targets.find(({ name }) => name === "Hero").behind.name).toBe("Sandbags");
  });

  slowTest("where a GM confirms players' attacks, a player's turret's trigger waits too", async () => {
    const { stage, gm, hero, raider, begin, turretWith } = await yard();
    const combat = await begin(hero, raider);
    await turretWith(weapon("Zap", { dice: "15", type: "force" }, { trigger: "turnStart", blast: 60 }));
    await stage.play(gm.game.settings.set("armor-grade", "confirmation", "players"));
    for (let turn = 0; turn < 4; turn++) await stage.play(combat.nextTurn());
    expect([raider.health, cardsOf(gm).at(-1).system.pending]).toEqual([20, "confirm"]);
  });

  slowTest("a card that names another's token does not let a player's trigger place a GM's actor", async () => {
    const { stage, gm, player, hero, raider, placed, turretWith } = await yard();
    const { uuid } = await stage.play(gm.globals.Actor.create({ name: "Dragon", type: "npc" }));
    const turret = await turretWith(
      weapon("Call", [], { action: "effect", trigger: "down", places: [{ uuid, count: 1 }] }),
    );
    player.dice(19, 1);
    const honest = await stage.play(
      hero
        .actor(player)
        .items.getName("force")
        .use({ targets: [turret] }),
    );
    const { _id, ...forged } = honest.toObject();
    forged.system.results = [];
    forged.system.request.rolls[0].attack.parts[0].flat = 50;
    forged.system.request.targets[0].token = raider.tokenUuid;
    await stage.play(player.globals.ChatMessage.create(forged));
    expect([placed().length, cardsOf(gm).at(-1).system.pending]).toEqual([1, "notPlaceable"]);
  });

  slowTest("a player's card with the id of the Warlord's trigger does not stand in for it", async () => {
    const { stage, player, hero, shipped, placed, begin, hurt } = await yard();
    const boss = await shipped("enemies", "Warlord", at(9, 8));
    const combat = await begin(hero, boss);
    const item = boss.actor(player).items.getName("Reinforcements");
    const use = {
      id: hash([boss.uuid, item.id, combat.id]),
      source: { actor: hero.uuid, item: item.uuid, hidden: false, ammunition: null },
      roll: { attack: null, healing: null, status: null, results: { attack: [], damage: [] } },
      when: "halfHealth",
      title: "",
      img: null,
      owner: "Hero",
      change: "x",
      ruling: "x",
      effects: [],
      aim: null,
      placing: null,
    };
    const request = { kind: "trigger", shared: "x", uses: [use], chain: [], targets: [] };
    await stage.play(player.globals.ChatMessage.create({ type: "card", system: { request } }));
    await hurt(boss, 60);
    expect(placed()).toHaveLength(1);
  });
});
