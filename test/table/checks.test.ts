import { expect, test } from "vitest";
import { sheetOf, topWindow } from "../sheets/support.ts";
import {
  cardsOf,
  cardText,
  drawn,
  fillIn,
  lastNotice,
  onBothVersions,
  select,
  skirmish,
  textOf,
} from "../support/table.ts";

onBothVersions("Checks", (generation) => {
  async function party() {
    const scene = await skirmish(generation, { hero: { system: { skills: ["perception"] } } });
    const { stage, gm } = scene;
    const friend = await stage.creature({ name: "Friend", type: "character", owner: "player2" });
    async function follow(content, tab = gm) {
      const message = await stage.play(gm.globals.ChatMessage.create({ content }));
      await stage.play(drawn(tab, message).querySelector(".ag-link").click());
      return tab.game.messages.contents.at(-1);
    }
    const outcomes = (tab, card) =>
      [...drawn(tab, card).querySelectorAll(".ag-line")].map(
        (line) => `${textOf(line.querySelector(".ag-row-name"))} ${textOf(line.querySelector(".ag-outcome"))}`,
      );
    return { ...scene, friend, follow, outcomes };
  }

  test("a link asks the party; one card collects each roll, with no GM online too, and the GM rolls for the absent", async () => {
    const { stage, gm, player, follow, outcomes, click } = await party();
    const card = await follow("[[/check Perception 14]]");
    expect([
      outcomes(player, card),
      drawn(player, card).querySelectorAll("[data-card-action=rollCheck]").length,
    ]).toEqual([["Hero Yet to roll", "Friend Yet to roll"], 1]);
    gm.close();
    player.dice(12);
    await click(player, card, "rollCheck");
    const next = await stage.join("gm");
    expect([next.document.querySelector("dialog"), cardText(player, card)]).toEqual([
      null,
      expect.not.stringContaining("Waiting"),
    ]);
    next.dice(13);
    await click(next, card, "rollForRest");
    expect([outcomes(player, card), cardsOf(next).length, next.game.messages.size]).toEqual([
      ["Friend Failed", "Hero Passed"],
      1,
      2,
    ]);
  });

  test("a player and the GM who roll at once make one result", async () => {
    const { table, gm, player, follow, outcomes } = await party();
    const card = await follow("[[/check dex 10]]");
    player.dice(20);
    gm.dice(1, 1);
    drawn(player, card).querySelector("[data-card-action=rollCheck]").click();
    drawn(gm, card).querySelector("[data-card-action=rollForRest]").click();
    await table.settle();
    expect([outcomes(player, card).length, outcomes(player, card)]).toEqual([2, outcomes(gm, card)]);
  });

  test("the dialog asks those who are ticked, and a player can add a bonus", async () => {
    const { stage, gm, player, outcomes, click } = await party();
    await stage.play(gm.document.querySelector("[data-ag-button='Checks.ask']").click());
    const form = gm.document.querySelector(".ag-check-dialog");
    form.querySelector("[name=asked-1]").checked = false;
    await stage.play(fillIn(form, { check: "str", difficulty: "15" }));
    const [card] = cardsOf(gm);
    await click(player, card, "rollCheckWith");
    topWindow(stage, player).control("bonus").value = "+5";
    player.dice(10);
    await topWindow(stage, player).click("Roll");
    expect([outcomes(gm, card), cardText(gm, card)]).toEqual([
      ["Hero Passed"],
      expect.stringContaining("Strength, difficulty 15"),
    ]);
  });

  test.each([
    ["2d6 cold check dex 12", 17, {}, 0],
    ["2d6 cold check Dexterity DC 12 for none", 20, {}, 0],
    ["2d6 necrotic check dex 12 half", 17, {}, 3],
  ])(
    "each row of [[/damage %s]] settles itself: an NPC's at once, and a character's when it is rolled",
    async (text, health, stacks, necrotic) => {
      const { gm, player, hero, raider, follow, click } = await party();
      select(gm, hero, raider);
      gm.dice(3, 4, 11);
      const card = await follow(`[[/damage ${text}]]`);
      expect([raider.health, raider.stacks, hero.health]).toEqual([13, necrotic ? {} : { chilled: 1 }, 20]);
      player.dice(12);
      await click(player, card, "rollCheck");
      expect([hero.health, hero.stacks, hero.stored.system.health.necrotic]).toEqual([health, stacks, necrotic]);
      expect(cardText(player, card)).toContain(`Check passed: 7 → ${20 - health}`);
    },
  );

  test("a player's click on a link rolls their own check, on a card that says whether it passed", async () => {
    const { player, hero, follow } = await party();
    select(player, hero);
    player.dice(11);
    expect(cardText(player, await follow("[[/check perception 14]]", player))).toMatch(
      /Perception check d20 11 \+2 Check 13 Failed/,
    );
  });

  test("a sheet's check has a dialog for a bonus, and says why it has disadvantage", async () => {
    const { stage, gm, player, hero } = await party();
    await stage.play(hero.actor(gm).toggleStatusEffect("poisoned"));
    await (await sheetOf(stage, player, hero.actor(player))).click("Stealth: roll with a bonus or advantage");
    topWindow(stage, player).control("bonus").value = "3";
    player.dice(18, 7);
    await topWindow(stage, player).click("Roll");
    expect(cardText(gm, gm.game.messages.contents.at(-1))).toMatch(/Stealth check.* 10 Disadvantage: while poisoned/);
  });

  test.each([
    ["[[/check juggling 14]]", '"juggling" is no ability or skill'],
    ["[[/check perception]]", "needs an ability or a skill, and a difficulty"],
    ["[[/damage 1d6 fire check dex]]", '"check dex" does not belong'],
    ["[[/damage 1d6 + @level]]", "no creature rolls it"],
  ])("%s says what is wrong, and posts nothing", async (link, cause) => {
    const { gm, follow } = await party();
    await follow(link);
    expect([lastNotice(gm), cardsOf(gm)]).toEqual([expect.stringContaining(cause), []]);
  });
});
