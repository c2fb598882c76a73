import { expect, test } from "vitest";
import { cardsOf, cardText, drawn, effectNames, onBothVersions, skirmish } from "../support/table.ts";

const latency = (random) => 5 + random() * 80;
const answer = (tab, action) => tab.document.querySelector(`.application [data-action=${action}]`);

onBothVersions("Many hands", (generation) => {
  test("M1: two GMs online, one hit", async () => {
    const { stage, raider, hit } = await skirmish(generation, { latency });
    await stage.join("gm2");
    await hit(8);
    expect(raider.health).toBe(12);
  });

  test("M2: one GM in two tabs, two hits", async () => {
    const { stage, raider, hit } = await skirmish(generation, { latency });
    await stage.join("gm");
    await hit(8);
    await hit(5);
    expect(raider.health).toBe(7);
  });

  test("M3: two players' Cold hits arrive together", async () => {
    const { stage, hero, raider, fire } = await skirmish(generation, { latency: () => 30 });
    const second = await stage.creature({ type: "character", owner: "player2", items: hero.stored.items });
    const tab = await stage.join("player2");
    await stage.play(Promise.all([fire("cold", [19, 8]), fire("cold", [19, 5], { tab, by: second })]));
    expect([raider.health, effectNames(raider)]).toEqual([7, ["Chilled 2"]]);
  });

  test.each([
    ["apply", 7, "8 damage"],
    ["dismiss", 20, "Dismissed by a GM"],
    ["close", 20, "Waiting for a GM"],
  ])("M4: with no GM cards wait, and the GM who joins is asked once (%s)", async (action, health, said) => {
    const { stage, gm, player, raider, hit } = await skirmish(generation, { latency });
    await stage.play(gm.close());
    const card = await hit(8);
    await hit(5);
    expect(cardText(player, card)).toContain("Waiting for a GM");
    const joined = await stage.join("gm");
    expect(raider.health).toBe(20);
    await stage.play(answer(joined, action).click());
    expect([raider.health, cardText(player, card)]).toEqual([health, expect.stringContaining(said)]);
    expect(answer(await stage.join("gm2"), "apply")).toBeNull();
    expect(raider.health).toBe(health);
  });

  // Three creatures, their three icons and the card.
  test.each([1, 2, 3, 4, 5, 6, 7])(
    "M5: the GM's tab closes after write %i of a hit on three targets",
    async (count) => {
      const { stage, table, gm, raider, hit } = await skirmish(generation, { latency });
      const at = [raider, await stage.creature(), await stage.creature()];
      let writes = 0;
      table.server.onWrite(({ tab }) => tab === gm && ++writes === count && gm.close());
      table.server.refuse(({ tab }) => tab === gm && gm.closed);
      const card = await hit(8, "cold", { at });
      expect(writes).toBe(count);
      const next = await stage.join("gm2");
      expect(answer(next, "apply")).toBeNull();
      expect(at.map((creature) => [creature.health, effectNames(creature)])).toEqual(
        Array(3).fill([12, ["Chilled 1"]]),
      );
      expect(drawn(next, card).querySelectorAll(".ag-row:not(.ag-pending)")).toHaveLength(3);
    },
  );

  test("M6: reloading, or drawing a card again, applies nothing", async () => {
    const { stage, table, gm, raider, hit } = await skirmish(generation);
    const card = await hit(8, "cold");
    gm.close();
    const writes = [];
    table.server.onWrite((write) => writes.push(write));
    const reloaded = await stage.join("gm");
    await stage.join("player");
    await stage.play(reloaded.game.messages.get(card.id).renderHTML());
    expect([raider.health, writes]).toEqual([12, []]);
  });

  test("a hit is applied while the lead tab sleeps, and not again when it wakes", async () => {
    const { stage, table, raider, hit } = await skirmish(generation, { latency });
    const lead = await stage.join("gm2");
    lead.freeze();
    await hit(8);
    expect(raider.health).toBe(12);
    const writes = [];
    table.server.onWrite((write) => writes.push(write));
    await stage.play(lead.thaw());
    expect(writes).toEqual([]);
  });

  test("the GM tab that was last used applies a card at once", async () => {
    const { stage, table, gm, raider, fire } = await skirmish(generation, { latency: () => 10 });
    (await stage.join("gm2")).freeze();
    await stage.play(gm.globals.dispatchEvent(new gm.globals.Event("pointerdown")));
    await table.run(fire("force", [19, 8]));
    await table.advance(100);
    expect(raider.health).toBe(12);
  });

  test("a write that comes late loses nothing, even with no tab left that saw the others", async () => {
    let slow = null;
    const { stage, table, gm, raider, fire } = await skirmish(generation, {
      latency: (_, tab) => (tab === slow ? 25_000 : 10),
    });
    const lead = await stage.join("gm2");
    lead.globals.Hooks.once("preUpdateActor", () => void (slow = lead));
    await table.run(fire("force", [19, 8]));
    await table.advance(10_000);
    const second = await table.run(fire("force", [19, 5]));
    await table.advance(3000);
    await table.run(gm.game.messages.get(second.id).delete());
    await stage.play([gm.close(), lead.close()]);
    const next = await stage.join("gm");
    expect(raider.actor(next).system.health.value).toBe(7);
    await stage.play(raider.token(next).object.control());
    expect(raider.health).toBe(7);
  });

  test("an edit that crosses a hit on the wire is kept", async () => {
    const { stage, table, gm, player, hero, fire } = await skirmish(generation, {
      latency: (_, tab) => (tab.name.startsWith("gm") ? 50 : 5),
    });
    gm.globals.Hooks.once("preUpdateActor", () => void hero.actor(player).update({ "system.health.value": 15 }));
    await table.run(fire("force", [19, 8], { at: [hero] }));
    await stage.table.settle();
    expect(hero.health).toBe(7);
  });

  test.each([
    ["the server refuses", ({ table }) => table.server.refuse(({ documentName }) => documentName === "Actor")],
    [
      "a module vetoes",
      ({
        gm: {
          globals: { Hooks },
        },
      }) =>
        Hooks.off.bind(
          Hooks,
          "preUpdateActor",
          Hooks.on("preUpdateActor", () => false),
        ),
    ],
  ])("a write that %s is shown on the card with a retry", async (_, obstruct) => {
    const scene = await skirmish(generation);
    const { gm, player, raider, hit, click } = scene;
    let relent = obstruct(scene);
    const card = await hit(8);
    expect([raider.health, cardText(player, card)]).toEqual([20, expect.stringContaining("It could not be saved")]);
    relent();
    await click(gm, card, "apply");
    expect([raider.health, cardText(player, card)]).toEqual([12, expect.not.stringContaining("could not")]);

    relent = obstruct(scene);
    await click(gm, card, "undo");
    expect([raider.health, cardText(gm, card)]).toEqual([12, expect.stringContaining("It could not be saved")]);
    relent();
    await click(gm, card, "retry");
    expect([raider.health, cardText(gm, card)]).toEqual([20, expect.not.stringContaining("could not")]);
  });

  test("M14: the target changes when the 3D dice settle, or after a time limit", async () => {
    const { table, gm, raider, fire } = await skirmish(generation);
    let settle;
    gm.game.dice3d = { waitFor3DAnimationByMessageID: () => new Promise((resolve) => (settle = resolve)) };
    gm.globals.Hooks.on("createChatMessage", (message) =>
      Object.assign(message, message.isRoll && { _dice3danimating: true }),
    );
    const card = await table.run(fire("fire", [19, 8, 1]));
    await table.advance(3000);
    expect(raider.health).toBe(20);
    settle();
    await table.advance(1);
    expect(raider.health).toBe(12);
    // The module throws a message's rolls when it is made, and any that an update appends.
    expect(gm.game.messages.get(card.id).rolls.map(({ formula }) => formula)).toEqual(["1d20", "1d12", "1d10"]);
    await table.run(fire("force", [19, 5]));
    await table.advance(8001);
    expect(raider.health).toBe(7);
    // Q10: a card with no dice is not held.
    await table.run(raider.actor(gm).applyDamage({ dice: "2", type: "force" }));
    await table.advance(1);
    expect(raider.health).toBe(5);
  });
});

onBothVersions("M12: a forged card", (generation) => {
  /** A true card of the player's for 8, undone, and a way to post altered copies of it. */
  async function forger(generation) {
    const scene = await skirmish(generation);
    const { stage, gm, player, hit } = scene;
    const card = await hit(8);
    await stage.play(gm.globals.armorGrade.undo(card));
    const forge = (alter) => {
      const data = card.toObject();
      alter(data, data.system.request);
      return stage.play(player.globals.ChatMessage.create(data));
    };
    return { ...scene, forge };
  }

  test("with another's character waits for the GM, who sees why", async () => {
    const { stage, gm, raider, forge, click } = await forger(generation);
    const other = await stage.creature({ type: "character", owner: "player2" });
    const card = await forge((_, request) => (request.source.actor = other.uuid));
    expect([raider.health, cardText(gm, card)]).toEqual([
      20,
      expect.stringContaining("does not own the creature that acts"),
    ]);
    await click(gm, card, "apply");
    expect(raider.health).toBe(12);
  });

  test("applies what its dice give, whatever total or result it claims", async () => {
    const { gm, raider, forge } = await forger(generation);
    const card = await forge((data) => {
      data.rolls = data.rolls.map((roll) => JSON.stringify({ ...JSON.parse(roll), total: 99 }));
      data.system.results[0].change.damage = 99;
    });
    expect([raider.health, cardText(gm, card)]).toEqual([12, expect.not.stringContaining("99")]);
  });

  test.each([[[[12]]], [[[13]]], [[[8, 8]]], [[]]])(
    "with the results %j, which were not rolled, cannot be applied",
    async (damage) => {
      const { gm, raider, forge } = await forger(generation);
      const card = await forge((_, request) => (request.rolls[0].results.damage = damage));
      expect([raider.health, cardText(gm, card)]).toEqual([20, expect.stringContaining("can't be applied")]);
      expect(drawn(gm, card).querySelector("[data-card-action=apply]")).toBeNull();
    },
  );

  test("that cannot be read does nothing", async () => {
    const { gm, raider, forge } = await forger(generation);
    const card = await forge((_, request) => (request.rolls = "boom"));
    expect([raider.health, cardText(gm, card)]).toEqual([20, expect.stringContaining("cannot be read")]);
  });

  test("edited to look new is not applied again, on its target or another", async () => {
    const { stage, gm, raider, hit, click } = await skirmish(generation);
    const other = await stage.creature();
    const card = await hit(8);
    const [target] = card.system.request.targets;
    await stage.play(
      card.update({
        timestamp: 9e12,
        system: { results: [], request: { targets: [{ ...target, actor: other.uuid }] } },
      }),
    );
    const joined = await stage.join("gm2");
    expect([raider.health, other.health, cardsOf(joined).length]).toEqual([12, 20, 1]);
    expect(cardText(gm, card)).toContain("edited after it was applied");
    await click(gm, card, "double", 1);
    expect([raider.health, other.health]).toEqual([4, 20]);
    await click(gm, card, "undo");
    expect(raider.health).toBe(20);
  });

  test.each([
    [110, "is known to be applied", 382],
    [230, "is applied only by a GM's click", 254],
  ])("with its results erased after %i more hits %s", async (more, _, health) => {
    const { stage, gm, raider, hit } = await skirmish(generation, { raider: { health: 500 }, ui: false });
    const card = await hit(8);
    for (let count = 0; count < more; count++) await hit(1);
    await stage.play(card.update({ timestamp: 9e12, system: { results: [] } }));
    await stage.play(answer(await stage.join("gm2"), "apply")?.click());
    expect(raider.health).toBe(500 - 8 - more);
    const shown = await gm.game.messages.get(card.id).renderHTML();
    expect(shown.textContent.includes("may have been applied before")).toBe(more > 200);
    await stage.play(shown.querySelector("[data-card-action=apply]")?.click());
    expect(raider.health).toBe(health);
  });
});
