import { expect, test } from "vitest";
import {
  cardsOf,
  cardText,
  drawn,
  effectNames,
  fight,
  lastNotice,
  onBothVersions,
  skirmish,
  textOf,
} from "../support/table.ts";

onBothVersions("Statuses", (generation) => {
  test("S1: the HUD, a deleted effect and a macro all keep icon, number and speed in agreement", async () => {
    const { stage, gm, raider } = await skirmish(generation, { latency: () => 20 });
    const seen = () => {
      const { system, effects } = raider.actor(gm);
      return [
        system.stacks.chilled,
        system.derived.speed.total,
        effects.map(({ name, img }) => `${name} ${img.split("/").pop()}`),
      ];
    };
    const mouse = (element, type) =>
      element.dispatchEvent(new gm.globals.MouseEvent(type, { bubbles: true, button: type === "click" ? 0 : 2 }));
    const onHud = (type) => mouse(gm.document.querySelector(".effect-control[data-status-id=chilled]"), type);
    await stage.play(mouse(gm.document.querySelectorAll("#board .token .token-art")[1], "contextmenu"));

    await stage.play([onHud("click"), onHud("click"), onHud("click")]);
    expect(seen()).toEqual([3, 15, ["Chilled 3 chilled-3.svg"]]);
    await stage.play([onHud("contextmenu"), onHud("auxclick")]);
    expect(seen()).toEqual([2, 20, ["Chilled 2 chilled-2.svg"]]);
    await stage.play(raider.actor(gm).effects.contents[0].delete());
    expect(seen()).toEqual([0, 30, []]);
    expect(await stage.play(raider.actor(gm).toggleStatusEffect("chilled"))).toMatchObject({ name: "Chilled 1" });
    await stage.play(raider.actor(gm).toggleStatusEffect("chilled", { active: true }));
    expect(seen()).toEqual([1, 25, ["Chilled 1 chilled-1.svg"]]);
    await stage.play(raider.actor(gm).effects.contents[0].update({ disabled: true }));
    expect(seen()).toEqual([0, 30, []]);
    await stage.play(
      raider.actor(gm).createEmbeddedDocuments("ActiveEffect", [{ name: "Frost", statuses: ["chilled"] }]),
    );
    expect(seen()).toEqual([1, 25, ["Chilled 1 chilled-1.svg"]]);
    await stage.play(raider.actor(gm).update({ "system.stacks.chilled": 25 }));
    expect(seen()).toEqual([25, 0, ["Chilled 25 chilled-many.svg"]]);
  });

  test("with no GM, a player still looks after their own creature", async () => {
    const { stage, gm, player, hero } = await skirmish(generation);
    await stage.play(gm.close());
    await stage.play(hero.actor(player).toggleStatusEffect("burning"));
    await stage.play(hero.actor(player).modifyTokenAttribute("health", -20, true));
    await stage.play(hero.actor(player).toggleStatusEffect("prone"));
    expect(new Set(hero.actor(player).statuses)).toEqual(new Set(["burning", "prone", "unconscious"]));
    await stage.play(hero.actor(player).update({ "system.health.value": 3 }));
    expect(effectNames(hero)).toEqual(["Burning", "Prone"]);
  });

  test("one card holds a turn's damage and its decay, each with its own undo", async () => {
    const { gm, player, raider, step, click } = await fight(generation, { burning: 1, corroding: 2 });
    await step("startCombat");
    await step("nextTurn", 5, 3);
    await step();
    const [card, ...others] = cardsOf(gm);
    expect(others).toEqual([]);
    expect(cardText(player, card)).toMatch(/Raider Round 1 Burning 5 .* Corroding 3 .* End of turn Corroding −1/);
    await click(gm, card, "undo", 0);
    expect([raider.health, raider.stacks]).toEqual([17, { burning: 1, corroding: 1 }]);
  });

  test("a fire is put out by its owner or a neighbour, and nobody further off", async () => {
    const { stage, gm, player, hero, raider, step, click } = await fight(generation, { burning: 1 }, { alone: true });
    await step("startCombat");
    const [card] = cardsOf(gm);
    await click(player, card, "putOut");
    expect([lastNotice(player), raider.stacks]).toEqual([expect.stringContaining("one beside it"), { burning: 1 }]);
    await stage.play(hero.token(gm).update({ x: 200, y: 100 }));
    await click(player, card, "putOut");
    expect([raider.stacks, effectNames(raider)]).toEqual([{}, []]);
    expect(cardText(player, cardsOf(gm)[1])).toContain("Put out Raider No longer Burning");
    expect(drawn(player, card).querySelector("[data-card-action=putOut]")).toBeNull();
  });

  test("S2: stepping back and forward burns once and loses one stack, even after a reload", async () => {
    const { stage, gm, combat, raider, step } = await fight(generation, { burning: 1, chilled: 3 });
    await step("startCombat");
    await step("nextTurn", 4);
    await step();
    for (const move of ["previousTurn", "previousTurn", "nextTurn", "nextTurn", "previousTurn", "previousTurn"])
      await step(move);
    gm.close();
    const reloaded = await stage.join("gm");
    for (let turn = 0; turn < 2; turn++) await stage.play(reloaded.game.combats.get(combat.id).nextTurn());
    expect([raider.health, raider.stacks.chilled, cardsOf(reloaded).length]).toEqual([16, 2, 1]);
  });

  test("S3: with two GMs online, one tick counts and one card remains", async () => {
    const { stage, gm, raider, step } = await fight(
      generation,
      { burning: 1 },
      { latency: (random) => 5 + random() * 60 },
    );
    const others = [await stage.join("gm2"), await stage.join("gm")];
    await step("startCombat");
    for (const tab of others) tab.dice(4);
    await step("nextTurn", 4);
    expect([raider.health, cardsOf(gm).length]).toEqual([16, 1]);
  });

  test("S3: when a sleeping lead's card arrives after its successor's, one card remains", async () => {
    let slow = null;
    const { stage, table, gm, combat, raider, step } = await fight(
      generation,
      { burning: 1 },
      { latency: (_, tab) => (tab === slow ? 20_000 : 10) },
    );
    const lead = await stage.join("gm2");
    await step("startCombat");
    lead.globals.Hooks.once("preCreateChatMessage", () => void (slow = lead));
    lead.dice(6);
    gm.dice(2);
    await table.run(combat.nextTurn());
    await table.advance(1000);
    slow = null;
    await table.settle();
    expect([raider.health, cardsOf(gm).map((card) => card.rolls[0].total)]).toEqual([18, [2]]);
  });

  test("S4: a lone combatant has one start and one end a round", async () => {
    const { raider, step } = await fight(generation, { burning: 1, chilled: 5 }, { alone: true });
    await step("startCombat", 1);
    await step("nextTurn", 2);
    await step("nextTurn", 4);
    expect([raider.health, raider.stacks.chilled]).toEqual([13, 3]);
  });

  test("S4: a combatant removed in mid-turn ends that turn, and the next one starts", async () => {
    const { stage, gm, combat, hero, raider, step } = await fight(generation, { burning: 1 });
    await stage.play(gm.globals.armorGrade.stacks(hero.token(gm), "chilled", 3));
    await step("startCombat");
    gm.dice(4);
    await stage.play(combat.combatant.delete());
    expect([hero.stacks, raider.health]).toEqual([{ chilled: 2 }, 16]);
  });

  test("a creature that catches fire after Next Turn was clicked too early still burns, once", async () => {
    const { raider, hit, step } = await fight(generation, {});
    for (const move of ["startCombat", "nextTurn", "previousTurn"]) await step(move);
    await hit(2, "fire");
    for (const move of ["nextTurn", "previousTurn", "nextTurn"]) await step(move, 4);
    expect(raider.health).toBe(14);
  });

  test("a turn that began while no GM could take it is begun when it ends", async () => {
    const { stage, gm, combat, player, raider, step } = await fight(generation, { burning: 1 });
    await step("startCombat");
    await stage.play(gm.close());
    await stage.play(player.game.combats.get(combat.id).nextTurn());
    const back = await stage.join("gm");
    back.dice(4);
    await stage.play(back.game.combats.get(combat.id).nextTurn());
    expect(raider.health).toBe(16);
  });

  test("stepping back onto a turn that was jumped over starts it", async () => {
    const { raider, step } = await fight(generation, { burning: 1, chilled: 2 });
    for (const move of ["startCombat", "nextRound", "previousTurn", "nextTurn"]) await step(move, 4);
    expect([raider.health, raider.stacks.chilled]).toEqual([16, 1]);
  });

  test("S4: when the last combatant is removed in its own turn, a new round begins", async () => {
    const { stage, gm, combat, hero, step } = await fight(generation, {});
    await stage.play(gm.globals.armorGrade.stacks(hero.token(gm), "burning", 1));
    await step("startCombat", 1);
    await step("nextTurn", 4);
    await stage.play(combat.combatant.delete());
    expect([combat.round, combat.toObject().round, hero.health]).toEqual([2, 2, 15]);
  });

  test("a GM's tab that lost its socket goes on taking turns", async () => {
    const { stage, gm, raider, step } = await fight(generation, { burning: 1 });
    await step("startCombat");
    await stage.play([gm.disconnect(), gm.reconnect()]);
    await step("nextTurn", 4);
    expect(raider.health).toBe(16);
  });

  test("a turn whose GM's tab closed before its end was recorded is ended by the next GM", async () => {
    const { stage, table, gm, combat, raider, step } = await fight(generation, { chilled: 2 });
    await step("startCombat");
    await step();
    table.server.onWrite(({ documentName }) => documentName === "Combat" && gm.close());
    void combat.nextTurn();
    await table.settle();
    expect(raider.stacks).toEqual({ chilled: 2 });
    await stage.join("gm");
    expect(raider.stacks).toEqual({ chilled: 1 });
  });

  test("a turn that is jumped over does not tick", async () => {
    const { raider, step } = await fight(generation, { burning: 1, chilled: 2 });
    await step("startCombat");
    await step("nextRound");
    expect([raider.health, raider.stacks.chilled]).toEqual([20, 2]);
  });

  test("S5: burnt to 0, a creature is down and ticks no more; healed, it is up in the tracker too", async () => {
    const { stage, gm, combat, raider, step } = await fight(
      generation,
      { burning: 1, corroding: 3 },
      { alone: true, raider: { health: 4 } },
    );
    const inTracker = () => gm.document.querySelector("#combat .combatant.defeated") !== null;
    await step("startCombat", 6, 2);
    expect([raider.health, combat.combatant.isDefeated, inTracker(), raider.actor(gm).statuses.has("dead")]).toEqual([
      0,
      true,
      true,
      true,
    ]);
    await step();
    expect(raider.stacks).toEqual({ burning: 1, corroding: 2 });
    expect(cardsOf(gm).map((card) => drawn(gm, card).querySelectorAll(".ag-amount").length)).toEqual([1]);
    await stage.play(gm.globals.armorGrade.heal(raider.token(gm), 2));
    expect([raider.health, combat.combatant.isDefeated, inTracker(), effectNames(raider)]).toEqual([
      2,
      false,
      false,
      ["Burning", "Corroding 2"],
    ]);
  });

  test("S6: a hidden token burns, and players see no card, name or floating text", async () => {
    const { gm, player, raider, step } = await fight(
      generation,
      { burning: 1 },
      { raider: { name: "Lurker", token: { hidden: true } } },
    );
    await step("startCombat");
    await step("nextTurn", 3);
    expect(raider.health).toBe(17);
    expect(cardText(gm, cardsOf(gm)[0])).toContain("Lurker");
    expect([player.floats, drawn(player, cardsOf(gm)[0])]).toEqual([[], null]);
    expect(textOf(player.document.querySelector("#chat"))).not.toContain("Lurker");
  });

  test("ending a combat offers, in that tab only, to clear what is left", async () => {
    const { stage, gm, combat, raider } = await fight(generation, { burning: 1, stunned: 2 });
    const otherTab = await stage.join("gm");
    await stage.play(combat.delete());
    expect(otherTab.document.querySelector("[data-action=yes]")).toBeNull();
    await stage.play(gm.document.querySelector("[data-action=yes]").click());
    expect([raider.stacks, effectNames(raider)]).toEqual([{}, []]);
  });

  test("house rules change the values", async () => {
    const { stage, gm, player, raider, step } = await fight(generation, { burning: 1, chilled: 2 }, { alone: true });
    const rules = {
      evasionBase: 10,
      tick: { burning: "2d8 + 1", corroding: "1" },
      perStack: { chilled: 10, distracted: 1, corroding: 1, stunned: 1 },
    };
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", rules));
    expect(raider.actor(player).system.derived).toMatchObject({ evasion: { total: 16 }, speed: { total: 10 } });
    await step("startCombat", 8, 7);
    expect(raider.health).toBe(4);
  });
});
