import { expect, test } from "vitest";
import { dragOf, dropOnToken, sheetOf, shells } from "../sheets/support.ts";
import {
  cardsOf,
  cardText,
  drawn,
  effectNames,
  fight,
  lastNotice,
  onBothVersions,
  shotgun,
  skirmish,
} from "../support/table.ts";

const button = (tab, action) => tab.document.querySelector(`.application [data-action=${action}]`);
const shown = (creature, tab) => creature.actor(tab).system.health.value;
const dodge = {
  name: "Dodge",
  type: "feature",
  system: { defense: { ability: "dex" }, uses: { max: 1, recovery: "round" } },
};

onBothVersions("Connections", (generation) => {
  test("L1: the only GM's socket drops for a second, and play goes on with no reload", async () => {
    const { stage, table, gm, player, raider, fire } = await skirmish(generation, { latency: () => 20 });
    gm.disconnect();
    const missed = await table.run(fire("force", [19, 5]));
    await table.advance(1000);
    gm.reconnect();
    await table.advance(100);
    await table.run(fire("force", [19, 8]));
    await table.advance(200);
    expect([raider.health, button(gm, "reload") !== null]).toEqual([12, true]);
    await table.advance(8500);
    expect(cardText(player, missed)).toContain("Waiting for a GM");

    gm.close();
    await stage.play(button(await stage.join("gm"), "apply").click());
    expect([raider.health, cardText(player, missed)]).toEqual([7, expect.not.stringContaining("Waiting")]);
  });

  test("a GM's tab that lost its socket lets another go first, and folds nothing", async () => {
    const { stage, table, gm, raider, hit } = await skirmish(generation, { ui: false, raider: { health: 500 } });
    const other = await stage.join("gm2");
    await stage.play([other.disconnect(), other.reconnect()]);
    const writers = new Set();
    table.server.onWrite(({ user, documentName }) => documentName === "Actor" && writers.add(user));
    await hit(1);
    expect([...writers]).toEqual(["gm"]);
    gm.close();
    for (let count = 0; count < 120; count++) await hit(1);
    expect([raider.health, Object.keys(Object.values(raider.stored.system.ledger)[0]).length]).toEqual([379, 122]);
  });

  test.each([false, true])(
    "L2: a player whose attack is never answered is told, and can attack again (lost: %s)",
    async (losesSent) => {
      const items = [shotgun({ ammo: { kind: "shell" } }), shells(5)];
      const { stage, table, player, hero, raider, fire, attack } = await skirmish(generation, {
        items,
        latency: () => 50,
      });
      let told = "";
      fire("Shotgun", [19, 1, 1, 1, 1]).catch((error) => (told = error.message));
      await table.advance(10);
      player.disconnect({ losesSent });
      await table.advance(1000);
      player.reconnect();
      await table.advance(13_900);
      expect(told).toContain("has not answered");
      await attack("Shotgun", [19, 2, 2, 2, 2]);
      const left = (items) => items.find(({ name }) => name === "Shells").system.quantity;
      expect([raider.health, left(hero.stored.items), left(hero.actor(player).items)]).toEqual([
        losesSent ? 12 : 8,
        losesSent ? 4 : 3,
        losesSent ? 4 : 3,
      ]);
      await stage.table.settle();
    },
  );

  test.each([false, true])("a turn's card that a drop cuts off burns once (lost: %s)", async (losesSent) => {
    const { stage, table, gm, raider, combat, step } = await fight(generation, { burning: 1 }, { latency: () => 50 });
    await step("startCombat");
    gm.dice(3);
    void combat.nextTurn();
    await table.advance(110);
    gm.disconnect({ losesSent });
    await stage.play(gm.reconnect());
    expect(raider.health).toBe(17);
  });

  test.each([false, true])(
    "L2: an edit that a drop cuts off counts once, and the sheet shows what is stored (lost: %s)",
    async (losesSent) => {
      const { stage, table, player, hero } = await skirmish(generation, { latency: () => 50 });
      const sheet = await sheetOf(stage, player, hero.actor(player));
      for (const [label, value] of [
        ["Money", "+7"],
        ["Health", "-3"],
        ["Maximum health", "30"],
      ]) {
        sheet.control(label).value = value;
        sheet.control(label).dispatchEvent(new player.globals.Event("change", { bubbles: true }));
        await table.advance(10);
        player.disconnect({ losesSent });
        await table.advance(15_000);
        expect(lastNotice(player)).toContain("has not answered");
        await stage.play(player.reconnect());
      }
      expect(hero.stored.system).toMatchObject({ money: 7, health: { value: 27, max: 30 } });
      expect(["Health", "Money", "Maximum health"].map((label) => sheet.control(label).value)).toEqual([
        "27",
        "7",
        "30",
      ]);
    },
  );

  test("L3: with the GM's tab frozen, a player's edit, Dodge, undo and rest take effect at once", async () => {
    const { stage, table, gm, player, hero, hit } = await skirmish(generation, { items: [dodge], latency: () => 10 });
    const ogre = await stage.creature({ items: hero.stored.items });
    const first = await hit(2, "force", { tab: gm, by: ogre, at: [hero] });
    const card = await hit(5, "cold", { tab: gm, by: ogre, at: [hero] });
    gm.freeze();
    const after = async (_begun) => (await table.advance(200), [hero.health, effectNames(hero)]);
    expect(await after(hero.actor(player).modifyTokenAttribute("health", -3, true))).toEqual([10, ["Chilled 1"]]);
    player.dice(20);
    expect(await after(drawn(player, card).querySelector("[data-card-action=defend]").click())).toEqual([15, []]);
    expect(cardText(player, card)).toContain("Defended");
    expect(await after(drawn(player, first).querySelector("[data-card-action=undo]").click())).toEqual([17, []]);
    expect(await after(hero.actor(player).rest("long"))).toEqual([20, []]);
    await stage.play(gm.thaw());
    expect([hero.health, gm.game.messages.get(card.id).system.results[0].corrections.defended.success]).toEqual([
      20,
      true,
    ]);
  });

  test.each(["closed", "cut off"])(
    "L4: a turn taken while the GM's tab is %s is offered to the GM who returns",
    async (mishap) => {
      const stacks = { burning: 1, stunned: 2 };
      const { stage, gm, player, hero, combat, step } = await fight(generation, {}, { hero: { system: { stacks } } });
      const friend = await stage.creature({ type: "character", owner: "player" });
      const { id: tokenId, actorId, parent } = friend.token(gm);
      await stage.play(
        combat.createEmbeddedDocuments("Combatant", [{ tokenId, actorId, sceneId: parent.id, initiative: 200 }]),
      );
      await step("startCombat");
      await stage.play(mishap === "closed" ? gm.close() : gm.disconnect());
      player.dice(4);
      for (let turn = 0; turn < 2; turn++) await stage.play(player.game.combats.get(combat.id).nextTurn());
      expect([hero.health, hero.stacks]).toEqual([20, stacks]);
      expect(cardsOf(player).map((card) => cardText(player, card))).toEqual(
        Array(2).fill(expect.stringContaining("Waiting for a GM")),
      );
      gm.close();
      const back = await stage.join("gm");
      expect([hero.health, hero.stacks]).toEqual([20, stacks]);
      await stage.play(button(back, "apply").click());
      expect([hero.health, hero.stacks]).toEqual([16, { burning: 1, stunned: 1 }]);
    },
  );

  test("L4: a turn's card that a player left for a frozen GM goes when the GM's tab takes the turn", async () => {
    const { stage, gm, player, raider, combat, step } = await fight(generation, { burning: 1 });
    await step("startCombat");
    gm.freeze();
    await stage.play(player.game.combats.get(combat.id).nextTurn());
    expect(cardsOf(player)).toHaveLength(1);
    gm.dice(4);
    await stage.play(gm.thaw());
    expect([raider.health, cardsOf(player).map(({ author }) => author.name)]).toEqual([16, ["gm"]]);
  });

  test.each(["player", "gm"])(
    "L5: a hit for 5 that crosses the %s's update from 20 to 17 leaves 12, at any timing",
    async (seat) => {
      const scene = await skirmish(generation, { ui: false, latency: (random) => 10 + random() * 90 });
      const { stage, table, fire } = scene;
      const healths = new Set();
      for (let wait = 0; wait <= 400; wait += 20) {
        const victim = await stage.creature({ type: wait % 40 ? "npc" : "character", owner: "player" });
        void fire("force", [19, 5], { at: [victim] });
        await table.advance(wait);
        // Once this tab shows the hit, 17 is an edit that comes after it.
        if (shown(victim, scene[seat]) !== 20) continue;
        await stage.play(victim.actor(scene[seat]).update({ "system.health.value": 17 }));
        healths.add([victim.health, shown(victim, scene.gm), shown(victim, scene.player)].join());
      }
      expect([...healths]).toEqual(["12,12,12"]);
    },
  );

  test("two updates that do not wait for each other end at the second's value, and a vetoed one leaves no trace", async () => {
    const { stage, player, hero } = await skirmish(generation, { latency: () => 30 });
    const set = (value) => hero.actor(player).update({ "system.health.value": value });
    await stage.play(Promise.all([set(15), set(15), set(13)]));
    expect(hero.health).toBe(13);
    player.globals.Hooks.once("preUpdateActor", () => false);
    await stage.play(set(5));
    await stage.play(set("5"));
    expect([hero.health, shown(hero, player)]).toEqual([5, 5]);
  });

  test("a dismissal holds against a tab that applies the card at the same moment", async () => {
    let slow = null;
    const { stage, table, gm, raider, fire, click } = await skirmish(generation, {
      latency: (_, tab) => (tab === slow ? 2000 : 10),
    });
    const lead = await stage.join("gm2");
    lead.globals.Hooks.once("preUpdateActor", () => void (slow = lead));
    const card = await table.run(fire("force", [19, 8]));
    await table.advance(500);
    await click(gm, card, "dismiss");
    expect([raider.health, cardText(gm, card)]).toEqual([20, expect.stringContaining("Dismissed")]);
    await click(gm, card, "apply");
    expect([raider.health, cardText(gm, card)]).toEqual([12, expect.not.stringContaining("Dismissed")]);
  });

  test("a change that arrives more than 100 changes late does not count, and its user is told", async () => {
    const { stage, table, gm, player, hero } = await skirmish(generation, { ui: false, hero: { health: 500 } });
    await stage.play(hero.actor(gm).modifyTokenAttribute("health", -1, true));
    player.disconnect();
    await stage.play(
      hero
        .actor(player)
        .modifyTokenAttribute("health", -100, true)
        .catch(() => {}),
    );
    for (let count = 0; count < 125; count++) {
      await table.advance(1000);
      await stage.play(hero.actor(gm).modifyTokenAttribute("health", -1, true));
    }
    await stage.play(player.reconnect());
    expect(hero.health).toBe(374);
    const told = player.game.messages.contents.map(({ content, visible }) => [content, visible]);
    expect(told).toEqual([[expect.stringContaining("A change to Hero by player arrived after"), true]]);
  });

  test("a mod dropped on an enemy's token outlasts its next hit", async () => {
    const { stage, gm, raider, hit } = await skirmish(generation, { raider: { armor: { class: "heavy" } } });
    const ward = await stage.play(gm.globals.Item.create({ name: "Ward", type: "mod", system: { element: "cold" } }));
    await stage.play(dropOnToken(gm, raider, dragOf(ward)));
    await hit(4, "cold");
    await hit(4, "cold");
    expect([raider.health, raider.actor(gm).system.defense.wards]).toEqual([20, ["cold"]]);
  });
});
