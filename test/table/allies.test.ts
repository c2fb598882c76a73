import { expect, test } from "vitest";
import { moneyOf, openParty } from "../campaign/support.ts";
import { sheetOf } from "../sheets/support.ts";
import { onBothVersions, select, skirmish } from "../support/table.ts";

onBothVersions("An ally", (generation) => {
  /** A guide who stands beside the hero, marked an ally on its token's sheet. */
  async function withGuide() {
    const scene = await skirmish(generation);
    const { stage, gm } = scene;
    const guide = await stage.creature({ name: "Guide", health: 8, token: { x: 100, y: 0 } });
    const sheet = await sheetOf(stage, gm, guide.actor(gm));
    await sheet.click("Ally");
    return { ...scene, guide, sheet };
  }

  test("is on the party's side and page, where it rests but takes no level, until it is unmarked", async () => {
    const { stage, gm, hero, guide, sheet, hit } = await withGuide();
    await hit(3, "force", { at: [guide] });
    const page = await openParty(stage, gm);
    const names = () => page.all("tbody th").map(({ textContent }) => textContent.trim());
    expect([guide.token(gm).disposition, names()]).toEqual([1, ["Hero", "Guide"]]);
    await page.click("Long rest");
    await page.click("Give a Level");
    const earned = [hero, guide].map((each) => each.actor(gm).getFlag("armor-grade", "earnedLevel"));
    expect([guide.health, earned]).toEqual([8, [2, undefined]]);
    await sheet.click("Ally");
    expect([guide.token(gm).disposition, names()]).toEqual([0, ["Hero"]]);
  });

  test("who is hidden is not paid with the party, since the receipt would give it away", async () => {
    const { stage, gm, hero, guide } = await withGuide();
    await stage.play(guide.token(gm).update({ hidden: true }));
    const page = await openParty(stage, gm);
    page.control("money").value = 10;
    await stage.play(page.all("[data-action=money]")[0].click());
    expect(moneyOf(hero, guide)).toEqual([10, 0]);
  });

  test("marked in the sidebar takes its tokens, and those to come, to the party's side", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const { baseActor } = raider.token(gm);
    await stage.play(baseActor.update({ system: { ally: true } }));
    expect([raider.token(gm).disposition, baseActor.prototypeToken.disposition]).toEqual([1, 1]);
  });

  test("is dying at 0 health, keeps its turn, and dies when its turns run out", async () => {
    const { stage, gm, hero, raider, guide, hit } = await withGuide();
    const combat = gm.game.combats.get(await stage.combat([hero, guide, raider]));
    await stage.play(combat.startCombat());
    await hit(12, "force", { at: [guide] });
    const lives = [];
    for (let round = 0; round < 4; round++) {
      const { life, isOut } = guide.actor(gm).system;
      lives.push([life.state, life.turns, isOut]);
      for (let turn = 0; turn < 3; turn++) await stage.play(combat.nextTurn());
    }
    expect(lives).toEqual([
      ["dying", 3, false],
      ["dying", 2, false],
      ["dying", 1, false],
      ["dead", 0, true],
    ]);
  });

  test("who is dying can be stabilised from a player's bar, and is no loot", async () => {
    const { stage, gm, player, hero, raider, guide, hit } = await withGuide();
    await stage.play(gm.game.combats.get(await stage.combat([hero, guide, raider])).startCombat());
    await stage.play(guide.actor(gm).update({ system: { money: 9 } }));
    await hit(12, "force", { at: [guide] });
    await stage.play(select(player, hero));
    player.clearDice();
    player.dice(18);
    await stage.play(player.document.querySelector("#ag-action-bar [data-action=stabilise]").click());
    expect(guide.actor(gm).system.life.state).toBe("stable");
    await (await openParty(stage, gm)).click("Loot the Scene");
    expect(gm.document.querySelector(".ag-loot")).toBeNull();
  });

  test("in a forecast mostly lives through going down, which kills any other NPC", async () => {
    const { stage, gm, guide, sheet } = await withGuide();
    const hero = { bonus: 20, health: 500, weapon: { parts: [{ flat: 6, type: "force" }] } };
    const foe = { kind: "npc", bonus: 9, health: 12, weapon: { parts: [{ flat: 8, type: "force" }] } };
    const encounter = { party: [hero, guide.token(gm)], foes: [foe], fire: "focus" };
    const fate = async () => (await stage.play(gm.globals.armorGrade.forecast(encounter, { fights: 50 }))).party[1];
    const ally = await fate();
    await sheet.click("Ally");
    const other = await fate();
    expect(ally.dead).toBeLessThan(ally.down / 2);
    expect(other.down).toBeGreaterThan(0.5);
    expect(other.dead).toBe(other.down);
  });
});
