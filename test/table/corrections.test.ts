import { expect, test } from "vitest";
import {
  cardsOf,
  cardText,
  drawn,
  effectNames,
  fillIn,
  lastNotice,
  onBothVersions,
  select,
  shotgun,
  skirmish,
  target,
  weapon,
} from "../support/table.ts";

const dodge = {
  name: "Dodge",
  type: "feature",
  system: { defense: { ability: "dex" }, uses: { max: 1, recovery: "round" } },
};

onBothVersions("Corrections", (generation) => {
  test("M7: the first of two hits is undone, once; and redone", async () => {
    const { stage, gm, player, raider, hit, click } = await skirmish(generation);
    const first = await hit(8);
    await hit(5);
    await click(gm, first, "undo");
    expect(raider.health).toBe(15);
    expect(cardText(player, first)).toContain("Undone by gm");
    await stage.play(gm.globals.armorGrade.undo(first));
    expect(raider.health).toBe(15);
    await click(gm, first, "redo");
    expect(raider.health).toBe(7);
  });

  test("M8: undoing overkill gives back what was lost, and the creature is up", async () => {
    const { gm, raider, hit, click } = await skirmish(generation, { raider: { health: 5 } });
    const card = await hit(8);
    expect([raider.health, effectNames(raider)]).toEqual([0, ["Down"]]);
    await click(gm, card, "undo");
    expect([raider.health, effectNames(raider)]).toEqual([5, []]);
  });

  test("M9: undoing the first hit lets the second count in full", async () => {
    const { gm, raider, hit, click } = await skirmish(generation, { raider: { health: 10 } });
    const first = await hit(8);
    await hit(5);
    await click(gm, first, "undo");
    expect(raider.health).toBe(5);
  });

  test("M10: undo takes back only the hit's own stacks", async () => {
    const { gm, raider, hit, click } = await skirmish(generation, {
      raider: { system: { stacks: { chilled: 2, burning: 1 } } },
    });
    await click(gm, await hit(1, "cold"), "undo");
    await click(gm, await hit(1, "fire"), "undo");
    expect([raider.stacks, effectNames(raider)]).toEqual([{ chilled: 2, burning: 1 }, ["Burning", "Chilled 2"]]);
  });

  test("M13: the client that writes refuses a player's undo of a hit on an NPC", async () => {
    const { stage, player, raider, hit } = await skirmish(generation);
    const card = await hit(8);
    expect(drawn(player, card).querySelector("button[data-card-action]")).toBeNull();
    await expect(stage.play(player.globals.armorGrade.undo(card))).rejects.toThrow("Only its owner or a GM");
    await expect(stage.play(player.globals.armorGrade.stacks(raider.token(player), "chilled", 1))).rejects.toThrow(
      "Only its owner",
    );
    expect(raider.health).toBe(12);
  });

  test("each ruling changes the hit against the armor that it first met, and can be taken back", async () => {
    const { stage, gm, player, raider, attack, click } = await skirmish(generation, {
      items: [shotgun()],
      raider: { armor: { class: "medium" } },
    });
    const card = await attack("Shotgun", [5, 4, 4, 3, 1]);
    await stage.play(raider.actor(gm).system.armor.update({ system: { class: "superheavy" } }));
    const healths = [raider.health];
    for (const ruling of ["hit", "half", "double", "ignoreArmor", "double", "defended", "hit", "miss"]) {
      await click(gm, card, ruling);
      healths.push(raider.health);
    }
    expect(healths).toEqual([20, 12, 16, 4, 0, 8, 20, 8, 20]);
    expect(cardText(player, card)).toContain("Corrected by gm");
  });

  test("a ruling keeps the house rules that the hit first met", async () => {
    const { stage, gm, raider, attack, click } = await skirmish(generation, {
      items: [weapon("Club", { dice: "1d4 + 6", type: "bludgeoning" })],
      raider: { armor: { class: "heavy" } },
    });
    const card = await attack("Club", [19, 2]);
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { flatAlwaysCounts: true }));
    await click(gm, card, "half");
    expect(raider.health).toBe(20);
  });

  test("restoring a creature from a backup is an edit, which stays", async () => {
    const { stage, gm, hero, hit } = await skirmish(generation);
    await hit(1, "force", { at: [hero] });
    const { system } = hero.actor(gm).toObject();
    await hit(8, "cold", { at: [hero] });
    await stage.play(hero.actor(gm).update({ system }, { diff: false }));
    expect([hero.health, effectNames(hero)]).toEqual([19, []]);
  });

  test("a token that was only missed still follows its actor's health", async () => {
    const { stage, gm, raider, attack, click } = await skirmish(generation);
    const card = await attack("force", [1, 5]);
    expect(drawn(gm, card).querySelector("[data-card-action=undo]")).toBeNull();
    await stage.play(gm.game.actors.get(raider.token(gm).actorId).update({ "system.health.max": 40 }));
    expect(raider.health).toBe(40);
    await click(gm, card, "hit");
    expect(raider.health).toBe(35);
  });

  test("an added target whose write fails is applied by the card's one Retry", async () => {
    const { stage, table, gm, hit, click } = await skirmish(generation);
    const other = await stage.creature();
    const card = await hit(8);
    select(gm, other);
    gm.clearDice();
    gm.dice(19);
    const relent = table.server.refuse(({ documentName }) => documentName === "Actor");
    await click(gm, card, "addTargets");
    expect(cardText(gm, card).match(/Retry|could not be saved/g)).toEqual(["could not be saved", "Retry"]);
    relent();
    await click(gm, card, "apply");
    expect([other.health, cardText(gm, card)]).toEqual([12, expect.not.stringContaining("could not")]);
  });

  test("a player whose connection blinked can still correct their own creature", async () => {
    const { stage, player, hero, hit, click } = await skirmish(generation);
    await stage.play([player.disconnect(), player.reconnect()]);
    await click(player, await hit(8, "force", { at: [hero] }), "undo");
    expect(hero.health).toBe(20);
  });

  test("an edit by hand keeps its amount when an earlier hit is undone, and N boxes stay right", async () => {
    const { stage, gm, raider, hit, click } = await skirmish(generation);
    const rot = await hit(6, "necrotic");
    await hit(4);
    await stage.play(raider.actor(gm).modifyTokenAttribute("health", 16));
    expect(raider.stored.system.health).toMatchObject({ value: 16, necrotic: 4 });
    await stage.play(raider.actor(gm).update({ "system.health.value": 19 }));
    expect(raider.stored.system.health).toMatchObject({ value: 19, necrotic: 1 });
    await stage.play(raider.actor(gm).update({ "system.health.value": 9 }));
    await click(gm, rot, "undo");
    expect(raider.stored.system.health).toMatchObject({ value: 10, necrotic: 0 });
  });

  test("the last 50 changes can be undone, misses aside, and an older one says why not", async () => {
    const { gm, raider, attack, hit, click } = await skirmish(generation, { raider: { health: 100 } });
    const [first, second] = [await hit(7), await hit(5)];
    for (let count = 0; count < 49; count++) await hit(1);
    await attack("force", [1, 1]);
    await click(gm, first, "undo");
    expect(lastNotice(gm)).toContain("older than the creature's last 50 changes");
    await click(gm, second, "undo");
    expect(raider.health).toBe(100 - 7 - 49);
    expect(cardText(gm, first)).toContain("7 damage");
  });

  test("Active Defense must beat the attack, costs a use, and has no answer to a critical", async () => {
    const { stage, gm, player, hero, attack, hit, click } = await skirmish(generation, { items: [dodge] });
    const ogre = await stage.creature({ items: hero.stored.items });
    const combat = gm.game.combats.get(await stage.combat([ogre, hero]));
    await stage.play(combat.startCombat());
    const from = { tab: gm, by: ogre, at: [hero] };
    const offered = (card) => drawn(player, card).querySelector("[data-card-action=defend]") !== null;
    expect(offered(await attack("force", [20, 1, 1], from))).toBe(false);

    const tied = await hit(3, "cold", from);
    player.dice(17);
    await click(player, tied, "defend");
    expect([hero.health, offered(tied), offered(await hit(1, "force", from))]).toEqual([15, false, false]);

    await stage.play(combat.nextTurn());
    const beaten = await hit(5, "cold", from);
    player.dice(18);
    await click(player, beaten, "defend");
    expect([hero.health, hero.stacks]).toEqual([14, { chilled: 1 }]);
    expect(cardText(player, beaten)).toContain("Defended");
  });
});

onBothVersions("Damage with no attacker", (generation) => {
  const say = (tab, content) => tab.globals.ChatMessage.create({ content });

  test("links deal damage and heal, through armor and cards", async () => {
    const { stage, gm, raider } = await skirmish(generation, { raider: { armor: { class: "heavy" } } });
    const message = await stage.play(say(gm, "[[/damage 2d6 direct fire]] [[/heal 2d4]]{Spring} [[/damage 2d6 lava]]"));
    const links = [...drawn(gm, message).querySelectorAll(".ag-link")];
    expect(links.map(({ textContent }) => textContent)).toEqual([
      "2d6 Fire · Direct",
      "Spring",
      "[[/damage 2d6 lava]]",
    ]);
    select(gm, raider);
    gm.dice(2, 5, 9, 1, 2);
    await stage.play(links[0].click());
    expect([raider.health, raider.stacks]).toEqual([13, { burning: 1 }]);
    await stage.play(links[1].click());
    expect(raider.health).toBe(16);
    await stage.play(links[2].click());
    expect(lastNotice(gm)).toContain('"lava" does not belong in this link');
  });

  test("the dialog damages or heals the selected tokens", async () => {
    const { stage, gm, raider, hero } = await skirmish(generation, { raider: { armor: { class: "medium" } } });
    select(gm, raider, hero);
    const use = async (values) => {
      await stage.play(gm.document.querySelector('[data-ag-button="Hazard.title"]').click());
      await stage.play(fillIn(gm.document.querySelector(".ag-hazard-dialog"), values));
    };
    gm.dice(2, 3);
    await use({ formula: "2D6", ap: "1" });
    expect([raider.health, hero.health]).toEqual([17, 15]);
    await use({ formula: "4", type: "healing" });
    expect([raider.health, hero.health]).toEqual([20, 19]);
  });

  test.each([
    ["4d4", [4, 4, 3, 1], 12],
    ["3d6kh2 + 1", [6, 2, 4], 9],
  ])("a plain /r %s is applied as damage from its menu", async (formula, faces, health) => {
    const { stage, player, raider } = await skirmish(generation, { raider: { armor: { class: "medium" } } });
    player.dice(...faces);
    const message = await stage.play(new player.globals.Roll(formula).toMessage());
    target(player, raider);
    await stage.play(
      drawn(player, message).dispatchEvent(new player.globals.MouseEvent("contextmenu", { bubbles: true })),
    );
    const entries = [...player.document.querySelectorAll("#context-menu button")];
    await stage.play(entries.find(({ textContent }) => textContent.includes("Apply as damage")).click());
    await stage.play(fillIn(player.document.querySelector(".ag-hazard-dialog"), { type: "piercing" }));
    expect(raider.health).toBe(health);
    expect(cardsOf(player)[0].rolls).toEqual([]);
  });
});
