import { expect, test } from "vitest";
import { itemsOf, sheetOf } from "../sheets/support.ts";
import { cardText, drawn, fight, lastNotice, onBothVersions, skirmish, weapon } from "../support/table.ts";

const defense = (name, against = "", uses = { max: 1, recovery: "round" }) => ({
  name,
  type: "feature",
  system: { uses, defense: { ability: "dex", trained: false, against } },
});
const arms = ["melee", "ranged"].map((kind) =>
  weapon(kind, { dice: "1d12", type: "slashing" }, { kind, addsAbility: false }),
);

const offered = (tab, card) =>
  [...drawn(tab, card).querySelectorAll("[data-card-action=defend]")].map((button) => button.textContent.trim());

onBothVersions("K2: Active Defense", (generation) => {
  async function duel(items, { inCombat = false, hero = {} } = {}) {
    const options = { items, hero, raider: { items: arms } };
    const scene = inCombat ? await fight(generation, {}, options) : await skirmish(generation, options);
    if (inCombat) await scene.step("startCombat").then(() => scene.step());
    const strike = (damage = 3, name = "melee", d20 = 17) =>
      scene.attack(name, [d20, damage, damage], { tab: scene.gm, by: scene.raider, at: [scene.hero] });
    return { ...scene, strike };
  }

  test("the row says who tried what, against which total", async () => {
    const { gm, player, hero, strike, click } = await duel([defense("Dodge")]);
    for (const [face, line, health] of [
      [17, "Hero tried Dodge: 17 does not beat 17.", 17],
      [18, "Hero used Dodge: 18 beats 17.", 17],
    ]) {
      const card = await strike();
      player.dice(face);
      await click(player, card, "defend");
      expect([hero.health, cardText(gm, card), offered(player, card)]).toEqual([
        health,
        expect.stringContaining(line),
        [],
      ]);
      expect(cardText(gm, card)).not.toContain("Corrected");
    }
  });

  test("it is offered on a hit for 0, and not on a miss or a critical; Parry only in melee", async () => {
    const { player, strike } = await duel([defense("Dodge"), defense("Parry", "melee")], {
      hero: { armor: { class: "medium" } },
    });
    expect(offered(player, await strike(1))).toEqual(["Dodge", "Parry"]);
    expect(offered(player, await strike(5, "ranged"))).toEqual(["Dodge"]);
    expect(offered(player, await strike(5, "melee", 2))).toEqual([]);
    expect(offered(player, await strike(1, "melee", 20))).toEqual([]);
  });

  test("outside combat only the latest hit can be answered, and a miss does not end that", async () => {
    const { player, strike } = await duel([defense("Dodge")]);
    const cards = [await strike(), await strike(), await strike(3, "melee", 2)];
    expect(cards.map((card) => offered(player, card).length)).toEqual([0, 1, 0]);
  });

  test("in combat it lasts until the target's next turn ends", async () => {
    const { player, strike, step } = await duel([defense("Dodge")], { inCombat: true });
    const cards = [await strike(), await strike()];
    const counts = () => cards.map((card) => offered(player, card).length);
    await step();
    cards.push(await strike());
    expect(counts()).toEqual([1, 1, 1]);
    await step();
    expect(counts()).toEqual([0, 0, 1]);
  });

  test("a use that came back since cannot answer it", async () => {
    const { player, strike, step, click } = await duel([defense("Dodge")], { inCombat: true });
    await click(player, await strike(), "defend");
    const second = await strike();
    await step();
    expect([offered(player, second), offered(player, await strike())]).toEqual([[], ["Dodge"]]);
  });

  test("a use that the end of the combat brings back answers no hit of that combat", async () => {
    const { stage, gm, player, hero, strike, click } = await duel([defense("Dodge")], { inCombat: true });
    const [first, second] = [await strike(), await strike()];
    player.dice(1);
    await click(player, first, "defend");
    await stage.play(gm.game.combats.contents[0].delete());
    expect(itemsOf(hero, "Dodge")[0].system.uses.spent).toBe(0);
    expect([offered(player, second), offered(player, await strike())]).toEqual([[], ["Dodge"]]);
  });

  test("no hit can be answered after a rest", async () => {
    const { stage, player, hero, strike } = await duel([defense("Dodge")]);
    const card = await strike();
    expect(offered(player, card)).toEqual(["Dodge"]);
    await stage.play(hero.actor(player).rest("short"));
    expect(offered(player, card)).toEqual([]);
  });

  test("the hit that downs a creature can be answered, and none that finds it down or paralyzed", async () => {
    const { stage, player, hero, strike } = await duel([defense("Dodge")], { inCombat: true, hero: { health: 5 } });
    await stage.play(hero.actor(player).toggleStatusEffect("paralyzed"));
    const cards = [await strike(1)];
    await stage.play(hero.actor(player).toggleStatusEffect("paralyzed"));
    cards.push(await strike(9), await strike(1));
    expect(cards.map((card) => offered(player, card).length)).toEqual([0, 1, 0]);
  });

  test("the sheet's button answers the latest hit, or says that there is none and spends nothing", async () => {
    const { stage, player, hero, strike } = await duel([defense("Dodge", "", { max: 2, recovery: "long" })], {
      inCombat: true,
    });
    const sheet = await sheetOf(stage, player, hero.actor(player));
    const spent = () => itemsOf(hero, "Dodge")[0].system.uses.spent;
    await sheet.click("Use Dodge");
    expect([spent(), lastNotice(player)]).toEqual([
      0,
      expect.stringContaining("There is no hit that Dodge can answer now, so nothing was spent."),
    ]);
    await strike(3);
    await strike(5);
    player.dice(20);
    await sheet.click("Use Dodge");
    expect([spent(), hero.health]).toEqual([1, 17]);
  });
});
