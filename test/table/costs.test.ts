import { expect, test } from "vitest";
import { itemsOf, shells } from "../sheets/support.ts";
import { cardsOf, lastNotice, onBothVersions, skirmish, weapon } from "../support/table.ts";
import { closeAfter, expectAllOrNothing } from "../support/timing.ts";
import { openParty } from "../campaign/support.ts";
import { topWindow } from "../sheets/support.ts";

const SLOW = { latency: () => 50 };
const gun = weapon("Gun", { dice: "1d4", type: "force" }, { ammo: { kind: "shell" } });
const surge = (spent) =>
  weapon("Surge", { dice: "1d4", type: "force" }, { kind: "power", uses: { max: 3, spent, recovery: "short" } });
const shellsOf = (creature) => itemsOf(creature, "Shells")[0].system.quantity;
const spentBy = (creature) => itemsOf(creature, "Surge")[0].system.uses.spent;

onBothVersions("What a use costs", (generation) => {
  test("a player who was offline during a rest and a restock spends one use and one round of what is really there", async () => {
    const { stage, gm, player, hero, attack } = await skirmish(generation, {
      ...SLOW,
      items: [gun, surge(2), shells(10)],
    });
    await stage.play(player.disconnect());
    await stage.play(hero.actor(gm).rest());
    await stage.play(hero.actor(gm).items.getName("Shells").update({ "system.quantity": 60 }));
    await stage.play(player.reconnect());
    await attack("Gun", []);
    await attack("Surge", []);
    expect([shellsOf(hero), spentBy(hero), hero.actor(player).items.getName("Shells").system.quantity]).toEqual([
      59, 1, 59,
    ]);
  });

  test("a stale tab does not bring back rounds that are gone", async () => {
    const { stage, gm, player, hero, attack } = await skirmish(generation, { items: [gun, shells(10)] });
    await stage.play(player.disconnect());
    await stage.play(hero.actor(gm).items.getName("Shells").update({ "system.quantity": 0 }));
    await stage.play(player.reconnect());
    await attack("Gun", []);
    expect(shellsOf(hero)).toBe(0);
  });

  test.each(["is stale too", "is asleep", "has left"])(
    "a stale tab pays for itself, once, if the GM %s",
    async (state) => {
      const { stage, gm, player, hero, fire } = await skirmish(generation, { ...SLOW, items: [gun, shells(1)] });
      for (const tab of state === "is stale too" ? [player, gm] : [player]) {
        await stage.play(tab.disconnect());
        await stage.play(tab.reconnect());
      }
      if (state === "is asleep") gm.freeze();
      if (state === "has left") await stage.play(gm.close());
      const shots = await stage.play(Promise.allSettled([fire("Gun", []), fire("Gun", [])]));
      expect([shots.map(({ status }) => status), shellsOf(hero)]).toEqual([["fulfilled", "rejected"], 0]);
      await stage.play(hero.actor(player).items.getName("Shells").update({ "system.quantity": 5 }));
      await stage.play(gm.thaw());
      expect(shellsOf(hero)).toBe(5);
    },
  );

  test("a shot that was fired offline, and arrives long after, is paid for though the GM is stale", async () => {
    const { stage, gm, player, hero, fire } = await skirmish(generation, { ...SLOW, items: [gun, shells(10)] });
    await stage.play(gm.disconnect());
    await stage.play(gm.reconnect());
    await stage.play(player.disconnect());
    await expect(stage.play(fire("Gun", []))).rejects.toThrow("has not answered");
    await stage.play(player.reconnect());
    expect([cardsOf(player).length, shellsOf(hero)]).toEqual([1, 9]);
  });

  test("a tab that closes just after the click leaves no free shot, and a vetoed card costs nothing", async () => {
    const { stage, table, gm, player, hero, fire } = await skirmish(generation, { ...SLOW, items: [gun, shells(10)] });
    player.globals.Hooks.once("preCreateChatMessage", () => false);
    await expect(stage.play(fire("Gun", []))).rejects.toThrow("refused");
    expect(shellsOf(hero)).toBe(10);
    closeAfter(stage, player, 1);
    void fire("Gun", []);
    await table.settle();
    expect([cardsOf(gm).length, shellsOf(hero)]).toEqual([1, 9]);
  });

  test("a forged cost spends nothing of another's", async () => {
    const { stage, gm, player, raider } = await skirmish(generation, { raider: { items: [surge(0)] } });
    const cost = [{ id: "forged", item: raider.actor(gm).items.getName("Surge").uuid, ammunition: null }];
    await stage.play(
      player.globals.ChatMessage.create({
        type: "card",
        system: { request: { kind: "line", text: { key: "Card.damage" } }, cost },
      }),
    );
    expect([spentBy(raider), lastNotice(gm)]).toEqual([0, undefined]);
  });
});

onBothVersions("A tab that closes after any one write", (generation) => {
  test("leaves the party rested, or waiting for the next GM's click", async () => {
    const whole = await expectAllOrNothing(async (nth) => {
      const hurt = { system: { health: { value: 5, max: 20 } }, items: [surge(2)] };
      const { stage, gm, hero } = await skirmish(generation, { ...SLOW, hero: hurt });
      const friend = await stage.creature({ name: "Friend", type: "character", owner: "player2", ...hurt });
      const party = await openParty(stage, gm);
      const writes = closeAfter(stage, gm, nth);
      await party.click("Long rest");
      gm.close();
      const next = await stage.join("gm");
      const state = () => [hero, friend].map((each) => [each.health, spentBy(each)]);
      if (hero.health === 5) {
        expect(state()).toEqual([
          [5, 2],
          [5, 2],
        ]);
        await topWindow(stage, next).click("Apply all");
      }
      return { writes: writes(), state: state() };
    });
    expect(whole.state).toEqual([
      [20, 0],
      [20, 0],
    ]);
  });

  test("leaves no Stabilise whose check passed and whose character is still dying", async () => {
    const whole = await expectAllOrNothing(async (nth) => {
      const { stage, gm, player, hero, raider } = await skirmish(generation, SLOW);
      const friend = await stage.creature({
        name: "Friend",
        type: "character",
        owner: "player2",
        token: { x: 100, y: 0 },
      });
      await stage.play(gm.game.combats.get(await stage.combat([hero, friend, raider])).startCombat());
      const card = await stage.play(gm.globals.armorGrade.damage(friend.token(gm), { flat: 99, type: "force" }));
      const writes = closeAfter(stage, player, nth, { losesSent: true });
      player.dice(15);
      await stage.play(
        player.document.querySelector(`[data-message-id="${card.id}"] [data-card-action=stabilise]`).click(),
      );
      return { writes: writes(), state: friend.actor(gm).system.life.state };
    });
    expect([whole.writes, whole.state]).toEqual([1, "stable"]);
  });
});
