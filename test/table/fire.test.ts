import { expect, test } from "vitest";
import {
  cardsOf,
  cardText,
  drawn,
  lastNotice,
  onBothVersions,
  question,
  skirmish,
  target,
  weapon,
} from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const BURNING = { stacks: { burning: 1 } };
const POOL = { form: "underfoot", flammability: "extremely" };

const firesOf = (tab) => cardsOf(tab).filter(({ system }) => system.request.kind === "fire");
const healths = (...things) => things.map(({ health }) => health);

onBothVersions("Fire on the map", (generation) => {
  /** A raider at (3, 0) and then the hero at (0, 0), in the hero's turn, which is the last of round 1. */
  async function yard(options) {
    const scene = await skirmish(generation, options);
    const { stage, gm, hero, raider } = scene;
    const { id } = gm.game.combats.get(await stage.combat([raider, hero]));
    const step = (move = "nextTurn", faces = [], tab = gm) => {
      tab.clearDice();
      tab.dice(...faces);
      return stage.play(tab.game.combats.get(id)[move]());
    };
    await step("startCombat");
    await step();
    const object = (column, row, system = {}, { token, ...more } = {}) =>
      stage.creature({
        name: system.form ? "Pool" : "Crate",
        type: "object",
        health: 10,
        system: { flammability: "flammable", ...system },
        token: { x: column * 100, y: row * 100, ...token },
        ...more,
      });
    const light = (thing, tab = gm) => stage.play(tab.globals.armorGrade.stacks(thing.token(tab), "burning", 1));
    return { ...scene, id, step, object, light, map: gm.game.scenes.contents[0] };
  }

  test("a row of crates burns one crate further each round, on one card, and a line can be undone", async () => {
    const { stage, gm, object, step } = await yard();
    const row = [await object(0, 5, BURNING), await object(1, 5), await object(2, 5)];
    await step("nextTurn", [2, 1, 7]);
    expect([firesOf(gm).length, ...healths(...row), row[1].stacks]).toEqual([1, 8, 8, 10, { burning: 1 }]);
    await step("nextRound", [3, 1, 1, 6]);
    expect([firesOf(gm).length, ...healths(...row), row[2].stacks]).toEqual([2, 5, 5, 7, {}]);
    const card = firesOf(gm)[1];
    expect(card.system.results).toHaveLength(3);
    await stage.play(drawn(gm, card).querySelector(`[data-target="${row[1].uuid}"] [data-card-action=undo]`).click());
    expect(healths(...row)).toEqual([5, 8, 7]);
  });

  test("a GM who ends the round as their socket returns leaves its fire to a tab that has missed nothing", async () => {
    const { stage, gm, id, object, light } = await yard();
    const crate = await object(0, 5);
    const other = await stage.join("gm2");
    await stage.play(gm.disconnect());
    await light(crate, other);
    const ended = gm.game.combats.get(id).nextTurn();
    other.freeze();
    gm.reconnect();
    await stage.table.advance(500);
    other.thaw();
    await stage.play(ended);
    expect([firesOf(other).length, crate.health < 10]).toEqual([1, true]);
  });

  test("the fire's card is headed by a flame, and does not say that what it wrecks has caught", async () => {
    const { gm, object, step } = await yard();
    await object(0, 5, BURNING);
    const crates = [await object(1, 5), await object(0, 6, {}, { health: 2 })];
    await step("nextTurn", [2, 9, 9, 9]);
    const card = drawn(gm, firesOf(gm)[0]);
    const showsBurning = ({ uuid }) => card.querySelector(`[data-target="${uuid}"] .ag-gained`) !== null;
    expect([healths(...crates), crates.map(showsBurning)]).toEqual([
      [8, 0],
      [true, false],
    ]);
    expect(card.querySelector(".ag-card-head img").getAttribute("src")).toContain("burning");
  });

  test("a Burning walker lights its pool, which then lights who stands in it, before that one's turn starts", async () => {
    const { gm, hero, raider, object, step, light } = await yard();
    const pool = await object(0, 0, POOL, { token: { width: 4 } });
    await light(hero);
    await step("nextTurn", [2, 3]);
    expect([...healths(pool, hero, raider), pool.stacks]).toEqual([8, 20, 20, { burning: 1 }]);
    await step("nextTurn", [1]);
    await step("nextTurn", [4, 1, 3, 1, 5]);
    expect([...healths(pool, hero, raider), raider.stacks]).toEqual([4, 15, 11, { burning: 1 }]);
    expect(cardsOf(gm).map(({ system }) => system.request.kind)).toEqual(["fire", "turn", "fire", "turn"]);
    expect(cardText(gm, firesOf(gm)[1])).toMatch(/Stands in fuel: Extremely Flammable.*Ignition 3, needs 3/);
  });

  test("an attack and its odds find a creature as flammable as its pool, unless the pool is hidden", async () => {
    const { stage, gm, player, hero, raider, object, attack } = await yard();
    const pool = await object(3, 0, POOL);
    const chance = async (tab) => {
      const wand = hero.actor(tab).items.getName("fire");
      const { burning, hit } = await stage.play(tab.globals.armorGrade.odds(wand, raider.token(tab)));
      return Math.round((burning / hit) * 10);
    };
    expect([await chance(gm), await chance(player)]).toEqual([8, 8]);
    await attack("fire", [19, 1, 3]);
    expect(raider.stacks).toEqual({ burning: 1 });
    await stage.play(pool.token(gm).update({ hidden: true }));
    expect(await chance(gm)).toBe(2);
  });

  slowTest(
    "the hidden, the wrecked, the fireproof, the defeated and the walled off are left off the card",
    async () => {
      const { stage, gm, map, object, step } = await yard();
      const crate = await object(5, 5, BURNING);
      const down = { health: { value: 0, max: 10 } };
      await object(4, 4, {}, { token: { hidden: true } });
      await object(4, 5, down);
      await object(4, 6, { immune: ["fire"] });
      await stage.creature({ system: down, token: { x: 500, y: 400 } });
      await object(6, 5);
      await stage.play(map.createEmbeddedDocuments("Wall", [{ c: [600, 0, 600, 900] }]));
      await object(0, 1, BURNING, { token: { hidden: true } });
      await object(1, 0, { ...BURNING, ...down });
      await step("nextTurn", [1, 1]);
      expect(firesOf(gm)[0].system.request.targets.map(({ actor }) => actor)).toEqual([crate.uuid]);
    },
  );

  test("a hidden creature is burned in secret, and lights nothing", async () => {
    const { stage, gm, player, object, step } = await yard();
    await object(5, 5, BURNING);
    const pool = await object(9, 9, POOL);
    const lurker = await stage.creature({ name: "Lurker", token: { x: 600, y: 500, hidden: true } });
    await stage.creature({ name: "Torch", system: BURNING, token: { x: 900, y: 900, hidden: true } });
    await step("nextTurn", [2, 1, 10]);
    const [card] = firesOf(player);
    expect([...healths(lurker, pool), lurker.stacks]).toEqual([18, 10, { burning: 1 }]);
    expect(card.rolls.map(({ formula }) => formula)).toEqual(["1d6", "1d10"]);
    expect([gm, player].map((tab) => drawn(tab, card).innerHTML.includes("Lurker"))).toEqual([true, false]);
  });

  slowTest("on hexes fire reaches the six neighbours, on a scene that no GM is viewing", async () => {
    const { stage, gm, map, object, step } = await yard();
    await stage.play(map.update({ grid: { type: 2 } }));
    const at = (i, j, system) => {
      const { x, y } = map.grid.getCenterPoint({ i, j });
      return object(Math.round(x - 50) / 100, Math.round(y - 58) / 100, system);
    };
    const crates = [await at(4, 4, BURNING), await at(5, 3), await at(5, 4), await at(5, 5)];
    const elsewhere = await stage.play(gm.globals.Scene.create({ name: "Elsewhere" }));
    await stage.play(elsewhere.view());
    await step("nextTurn", [2, 1, 1, 1]);
    expect([gm.globals.canvas.scene.name, ...healths(...crates)]).toEqual(["Elsewhere", 8, 8, 8, 10]);
  });

  slowTest(
    "it happens once with two GMs, on stepping back and forward with a new fire, and after a reload",
    async () => {
      const { stage, gm, object, step, light } = await yard();
      const crates = [await object(0, 5, BURNING), await object(5, 5)];
      const other = await stage.join("gm");
      other.dice(2, 1);
      await step("nextTurn", [2, 1]);
      await step("previousTurn");
      await light(crates[1]);
      await step();
      gm.close();
      other.close();
      const back = await stage.join("gm");
      expect([firesOf(back).length, ...healths(...crates)]).toEqual([1, 8, 10]);
    },
  );

  slowTest("two GMs who both post the card leave one", async () => {
    let lag = 0;
    const { stage, gm, player, id, object } = await yard({ latency: () => lag });
    const crate = await object(0, 5, BURNING);
    const other = await stage.join("gm");
    // The lead tab's card is still on its way when the other tab steps in.
    lag = 3200;
    let posted = 0;
    player.globals.Hooks.on("createChatMessage", ({ author }) => author.isGM && posted++);
    for (const tab of [gm, other]) tab.dice(2, 1);
    await stage.play(player.game.combats.get(id).nextTurn());
    expect([posted, firesOf(gm).length, crate.health]).toEqual([2, 1, 8]);
  });

  slowTest("it plays on a player's map, with the house rule's dice, and still ignites if there are none", async () => {
    const { stage, gm, player, object, step } = await yard();
    const art = { token: { texture: { src: "systems/armor-grade/icons/types/npc.svg" } } };
    const crates = [await object(0, 5, BURNING, art), await object(1, 5, {}, art)];
    const burnWith = async (burning, faces) => {
      await stage.play(gm.game.settings.set("armor-grade", "houseRules", { tick: { burning } }));
      await step("nextRound", faces);
    };
    await burnWith("2d4", [1, 2, 1, 1]);
    expect(healths(...crates)).toEqual([7, 7]);
    expect(player.floats.filter(({ text }) => text.includes("3"))).toHaveLength(2);
    await burnWith("", [1, 7]);
    expect([...healths(...crates), crates[1].stacks]).toEqual([7, 7, { burning: 1 }]);
  });

  slowTest("if the only GM's tab freezes as a player ends the round, the fire still comes once", async () => {
    const { stage, gm, player, object, step } = await yard();
    const crate = await object(0, 5, BURNING);
    gm.freeze();
    await step("nextTurn", [4, 1], player);
    expect([firesOf(player).length, crate.health]).toEqual([1, 10]);
    gm.dice(2, 1);
    await stage.play(gm.thaw());
    expect([firesOf(player).length, crate.health]).toEqual([1, 8]);
  });

  slowTest("a round in which nothing burned has no card, then or later", async () => {
    const { stage, gm, object, step, light } = await yard();
    const crate = await object(0, 5);
    await step();
    await light(crate);
    await step("previousTurn");
    await step();
    gm.close();
    expect([cardsOf(await stage.join("gm")).length, crate.health]).toEqual([0, 10]);
  });

  for (const last of ["Combat", "ChatMessage", "ActorDelta"])
    slowTest(`a GM whose tab closes as it writes the ${last} finds the fire made once`, async () => {
      const { stage, table, gm, id, object } = await yard();
      const crates = [await object(0, 5, BURNING), await object(1, 5), await object(2, 5)];
      let closed = false;
      table.server.onWrite(({ documentName }) => {
        if (closed || !(documentName === last || (last === "ActorDelta" && /Actor|Token/.test(documentName)))) return;
        closed = true;
        gm.close();
      });
      gm.dice(2, 1, 10);
      void gm.game.combats.get(id).nextTurn();
      await table.settle();
      const back = await stage.join("gm");
      const left = 10 - firesOf(back)[0].rolls[0].total;
      expect([closed, firesOf(back).length, ...healths(...crates)]).toEqual([true, 1, left, left, 10]);
      expect(question(back)).toBeNull();
    });

  slowTest("with no GM, a player's End Turn leaves one card, which waits for the GM's answer", async () => {
    const { stage, gm, player, object, step } = await yard();
    const crate = await object(0, 5, BURNING);
    await stage.play(gm.close());
    await step("nextTurn", [4, 1], player);
    const back = await stage.join("gm");
    expect([firesOf(back).length, crate.health]).toEqual([1, 10]);
    await stage.play(back.document.querySelector("dialog [data-action=apply]").click());
    await step("previousTurn", [], back);
    await step("nextTurn", [], back);
    expect([firesOf(back).length, crate.health]).toEqual([1, 6]);
  });

  slowTest("a GM who arrives late spreads no fire that began after the round ended", async () => {
    const { stage, gm, player, hero, object, step, light } = await yard();
    const pool = await object(0, 0, POOL);
    await stage.play(gm.close());
    await step("nextTurn", [], player);
    await light(hero, player);
    const back = await stage.join("gm");
    expect([firesOf(back).length, pool.health, hero.stacks]).toEqual([0, 10, { burning: 1 }]);
  });

  slowTest("past the limit of targets there are two cards, with one roll", { timeout: 120_000 }, async () => {
    const { stage, gm, map, object, step } = await yard();
    const { actorId } = (await object(0, 5, BURNING)).token(gm);
    const data = Array.from({ length: 100 }, (_, index) => ({ name: "Crate", actorId, x: 100 * index, y: 900 }));
    await stage.play(map.createEmbeddedDocuments("Token", data));
    await step("nextTurn", [3, ...Array(101).fill(1)]);
    const crates = map.tokens.filter((token) => token.actorId === actorId);
    expect(firesOf(gm).map(({ system }) => system.request.targets.length)).toEqual([100, 1]);
    expect(crates.map(({ actor }) => actor.system.health.value)).toEqual(Array(101).fill(7));
  });

  slowTest("after the fire, each standing object with a trigger or a spent use has one turn", async () => {
    const { gm, object, step } = await yard();
    const vent = { items: [weapon("Vent", { dice: "1d4", type: "poison" }, { trigger: "turnStart" })] };
    const uses = { max: 1, spent: 1, recovery: "round" };
    const cloud = await object(0, 5, {}, vent);
    const trap = await object(3, 5, {}, { items: [weapon("Spike", { dice: "1d4", type: "piercing" }, { uses })] });
    await object(6, 5, BURNING, { ...vent, health: 1 });
    await object(9, 5, {}, { ...vent, token: { hidden: true } });
    await object(12, 5);
    const started = [];
    gm.globals.Hooks.on("armorGrade.turnStart", (actor) => actor.type === "object" && started.push(actor.uuid));
    for (const move of ["nextTurn", "previousTurn", "nextTurn"]) await step(move, [1, 1]);
    expect([started.length, new Set(started)]).toEqual([2, new Set([cloud.uuid, trap.uuid])]);
    expect(trap.actor(gm).items.contents[0].system.uses.spent).toBe(0);
  });

  test("an object's statuses outlast rounds, and end with the combat, with no question", async () => {
    const { stage, gm, id, object, step } = await yard();
    const crate = await object(0, 5, { stacks: { burning: 1, corroding: 2 } });
    await step("nextTurn", [1, 1]);
    expect([crate.health, crate.stacks]).toEqual([9, { burning: 1, corroding: 2 }]);
    await stage.play(gm.game.combats.get(id).delete());
    expect([crate.stacks, question(gm)]).toEqual([{}, null]);
  });

  slowTest("a player puts out the object beside them from the fire's card, but not one further off", async () => {
    const { player, object, step, click } = await yard();
    const crates = [await object(0, 1, BURNING), await object(1, 1, BURNING), await object(0, 5, BURNING)];
    await step("nextTurn", [1, 1, 1, 1, 1]);
    const putOut = async () => {
      await click(player, firesOf(player)[0], "putOut");
      return crates.map(({ stacks }) => stacks.burning ?? 0);
    };
    expect([await putOut(), lastNotice(player)]).toEqual([[1, 1, 1], expect.stringContaining("Target the one")]);
    target(player, crates[1]);
    expect(await putOut()).toEqual([1, 0, 1]);
    expect(await putOut()).toEqual([0, 0, 1]);
    expect(await putOut()).toEqual([0, 0, 1]);
  });

  slowTest("outside combat, passing an object's turn spreads its own fire alone", async () => {
    const { stage, gm, id, object, light } = await yard();
    const crates = [await object(0, 5), await object(1, 5), await object(5, 5)];
    const pass = (crate) => stage.play(crate.actor(gm).passTurn());
    await expect(pass(crates[0])).rejects.toThrow("is in a combat");
    await stage.play(gm.game.combats.get(id).delete());
    for (const index of [0, 2]) await light(crates[index]);
    gm.dice(2, 1, 1);
    await pass(crates[0]);
    expect(healths(...crates)).toEqual([8, 8, 10]);
    await stage.play(crates[2].token(gm).update({ hidden: true }));
    await expect(pass(crates[2])).rejects.toThrow("hidden, wrecked or not on a map");
  });
});
