import { expect, test } from "vitest";
import { Creature } from "../../tools/stage.ts";
import { sheetOf, shells, use } from "../sheets/support.ts";
import {
  cardsOf,
  cardText,
  drawn,
  lastNotice,
  onBothVersions,
  select,
  skirmish,
  target,
  textOf,
  weapon,
} from "../support/table.ts";

const gun = weapon("Gun", { dice: "1d6", type: "piercing" }, { ammo: { kind: "shell" } });
const spit = weapon("Spit", { dice: "1d6", type: "acid", delivery: "kinetic" });
const dodge = {
  name: "Dodge",
  type: "feature",
  system: { defense: { ability: "dex" }, uses: { max: 1, recovery: "round" } },
};

onBothVersions("Squads", (generation) => {
  /** Four Rats in a row, from x = 1000. The hero stands before the last, and a friend before the first. */
  async function pack(hero = {}) {
    const scene = await skirmish(generation, { items: [dodge], hero: { token: { x: 1300, y: 300 }, ...hero } });
    const { stage, table, gm } = scene;
    const friend = await stage.creature({
      name: "Friend",
      type: "character",
      owner: "player2",
      token: { x: 1000, y: 300 },
    });
    const { id: actorId } = await stage.play(
      gm.globals.Actor.create({ name: "Rat", type: "npc", items: [gun, spit, shells(2)] }),
    );
    const data = [0, 1, 2, 3].map((index) => ({ name: "Rat", actorId, x: 1000 + 100 * index }));
    const tokens = await stage.play(gm.game.scenes.contents[0].createEmbeddedDocuments("Token", data));
    const rats = tokens.map(({ actor, uuid }) => new Creature(table, actor.uuid, uuid));
    return {
      ...scene,
      friend,
      rats,
      actorId,
      bar: (tab = gm) => use(stage, tab, tab.document.querySelector("#ag-action-bar")),
      rounds: () => rats.map((rat) => rat.actor(gm).items.getName("Shells").system.quantity),
      async volley(name, faces, at = [scene.hero]) {
        gm.clearDice();
        gm.dice(...faces);
        const options = { attackers: tokens, targets: at.map((each) => each.token(gm)) };
        return stage.play(gm.globals.armorGrade.attack(rats[0].actor(gm).items.getName(name), options));
      },
      async battle(...faces) {
        await stage.play(
          gm.globals.TokenDocument.createCombatants(
            [rats[2], scene.hero, rats[0], rats[3], rats[1]].map((each) => each.token(gm)),
          ),
        );
        gm.dice(...faces);
        return stage.play(gm.game.combat.rollAll());
      },
    };
  }

  test("tokens of one enemy are numbered, a hidden one as it is revealed, and a name of its own is kept", async () => {
    const { stage, gm, rats, actorId } = await pack();
    const more = [
      await stage.place(actorId, { name: "Rat", hidden: true }),
      await stage.place(actorId, { name: "King Rat" }),
      await stage.place(actorId, { name: "Rat 2" }),
    ];
    const names = () => [...rats, ...more].map((each) => each.token(gm).name);
    expect(names()).toEqual(["Rat 1", "Rat 2", "Rat 3", "Rat 4", "Rat", "King Rat", "Rat 5"]);
    await stage.play(more[0].token(gm).update({ hidden: false }));
    expect(names()[4]).toBe("Rat 6");
  });

  test("they share one initiative roll, sit together even in a tie, and a reinforcement joins them", async () => {
    const { stage, gm, player, actorId, battle } = await pack();
    const combat = await battle(12, 12);
    const order = (tab) => tab.game.combat.turns.map(({ name, initiative }) => `${name}@${initiative}`).join();
    expect([order(gm), gm.game.messages.size, order(player)]).toEqual([
      expect.stringContaining("Rat 1@12,Rat 2@12,Rat 3@12,Rat 4@12"),
      2,
      order(gm),
    ]);
    await stage.play(combat.startCombat());
    const { combatant } = combat;
    await stage.play((await stage.place(actorId, { name: "Rat" })).token(gm).toggleCombatant());
    await stage.play(combat.rollAll());
    expect([order(gm), gm.game.messages.size, combat.combatant]).toEqual([
      expect.stringContaining("Rat 4@12,Rat 5@12"),
      2,
      combatant,
    ]);
  });

  test("their turns start together and end together, with every member's ticks, and stepping back repeats nothing", async () => {
    const { stage, gm, rats, battle } = await pack();
    const combat = await battle(15, 5);
    for (const rat of rats.slice(1)) await stage.play(gm.globals.armorGrade.stacks(rat.token(gm), "corroding", 2));
    const state = () => [
      combat.combatant.name,
      ...rats.map(({ health, stacks }) => `${health}/${stacks.corroding ?? 0}`),
    ];
    gm.dice(2, 2, 2);
    await stage.play(combat.startCombat());
    expect(state()).toEqual(["Rat 1", "20/0", "18/2", "18/2", "18/2"]);
    expect(gm.document.querySelectorAll("#combat .combatant.active")).toHaveLength(4);
    await stage.play(combat.nextTurn());
    expect(state()).toEqual(["Hero", "20/0", "18/1", "18/1", "18/1"]);
    for (const move of ["previousTurn", "nextTurn"]) await stage.play(combat[move]());
    expect(state()).toEqual(["Hero", "20/0", "18/1", "18/1", "18/1"]);
    gm.dice(1, 1, 1);
    await stage.play(combat.nextTurn());
    await stage.play(combat.turns[1].delete());
    expect([combat.round, ...state()]).toEqual([2, "Rat 1", "20/0", "17/0", "17/1", "17/1"]);
  });

  test("with the house rule off, each rolls and acts alone", async () => {
    const { stage, gm, battle } = await pack();
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { squads: false }));
    const combat = await battle(9, 1, 9, 8, 7);
    await stage.play(combat.startCombat());
    await stage.play(combat.nextTurn());
    expect([gm.game.messages.size, combat.turn]).toEqual([5, 1]);
  });

  test.each(["bar", "sheet", "hotbar macro"])(
    "one click on the %s has each attack the nearer target and pay for itself, on one card",
    async (route) => {
      const { stage, table, gm, hero, friend, rats, bar, rounds } = await pack();
      select(gm, ...rats);
      target(gm, hero, friend);
      await table.settle();
      gm.dice(19, 1, 19, 2, 19, 3, 2, 4);
      const actor = rats[0].actor(gm);
      if (route === "bar") await bar().click("Gun");
      else if (route === "sheet") await (await sheetOf(stage, gm, actor)).click("Attack with Gun");
      else await stage.play(gm.globals.armorGrade.attack(actor.items.getName("Gun").uuid, { selected: true }));
      expect([friend.health, hero.health, rounds(), cardsOf(gm).length]).toEqual([17, 17, [1, 1, 1, 1], 1]);
      expect(cardText(gm, cardsOf(gm)[0])).toMatch(/^Rat Gun.*Friend 3 in all #1Rat 1.*#2.*Hero 3 in all #3.*#4.*Miss/);
    },
  );

  test("those who are down or out of rounds are left out by name, and a plain call fires one alone", async () => {
    const { stage, gm, hero, rats, volley, rounds } = await pack();
    await stage.play(rats[0].actor(gm).modifyTokenAttribute("health", 0));
    await stage.play(rats[1].actor(gm).items.getName("Shells").update({ "system.quantity": 0 }));
    await volley("Gun", [19, 1, 19, 1]);
    expect([hero.health, lastNotice(gm)]).toEqual([18, expect.stringMatching(/Rat 1\. Down.*Rat 2\. Gun cannot fire/)]);
    await expect(volley("Gun", [], [])).rejects.toThrow("Target those whom they attack");
    select(gm, ...rats);
    await stage.play(
      rats[2]
        .actor(gm)
        .items.getName("Gun")
        .use({ targets: [hero.token(gm)] }),
    );
    expect(rounds()).toEqual([2, 0, 0, 1]);
  });

  test("a selected token that has changed sides does not join the attack", async () => {
    const { stage, table, gm, hero, rats, bar, rounds } = await pack();
    await stage.play(rats[3].token(gm).update({ disposition: 1 }));
    select(gm, ...rats);
    target(gm, hero);
    await table.settle();
    await bar().click("Gun");
    await stage.play(gm.globals.armorGrade.attack(rats[0].actor(gm).items.getName("Gun").uuid, { selected: true }));
    expect(rounds()).toEqual([0, 0, 0, 2]);
  });

  test("a weapon given to each member is matched by its compendium source, and by name only if it has none", async () => {
    const { stage, gm, hero, rats, volley } = await pack();
    const gifts = [
      ["Club", "Compendium.world.arms.Item.club000000000000", 1],
      ["Keule", "Compendium.world.arms.Item.club000000000000", 2],
      ["Club", "Compendium.world.arms.Item.other00000000000", 4],
      ["Club", null, 8],
    ];
    for (const [index, [name, compendiumSource, flat]] of gifts.entries()) {
      const club = weapon(name, { dice: "", flat, type: "force" }, {}, { _stats: { compendiumSource } });
      await stage.play(rats[index].actor(gm).createEmbeddedDocuments("Item", [club]));
    }
    await volley("Club", [19, 19, 19, 19]);
    expect([20 - hero.health, lastNotice(gm)]).toEqual([1 + 2 + 8, expect.stringContaining("Rat 3")]);
  });

  test("each hit has its own Dodge and undo, and meets the stacks that the one before it left", async () => {
    const { player, hero, volley, click } = await pack({ armor: { class: "medium" } });
    const card = await volley("Spit", [15, 3, 15, 3, 15, 4, 2, 6]);
    expect([
      hero.health,
      hero.stacks,
      drawn(player, card).querySelectorAll("[data-card-action=defend]").length,
    ]).toEqual([13, { corroding: 3 }, 3]);
    player.dice(16);
    await click(player, card, "defend", 1);
    expect([hero.health, hero.stacks]).toEqual([16, { corroding: 2 }]);
    await click(player, card, "undo", 0);
    expect([hero.health, hero.stacks]).toEqual([16, { corroding: 1 }]);
  });

  test("one card takes one turn from a dying character, however many attacks it holds", async () => {
    const { stage, gm, hero, volley, battle } = await pack();
    await stage.play((await battle(15, 5)).startCombat());
    await volley("Gun", [19, 6, 19, 6, 20, 6, 6, 19, 6]);
    expect(hero.actor(gm).system.life).toEqual({ state: "dying", turns: 3 });
    await volley("Gun", Array(4).fill([19, 19, 1]).flat());
    expect(hero.actor(gm).system.life).toEqual({ state: "dying", turns: 2 });
  });

  test("a hidden member is not named to players", async () => {
    const { stage, gm, player, rats, volley } = await pack();
    await stage.play(rats[0].token(gm).update({ hidden: true, name: "Lurker" }));
    const card = await volley("Gun", Array(4).fill([19, 1]).flat());
    expect([
      drawn(player, card).outerHTML.includes("Lurker"),
      textOf(player.document.querySelector("#ag-defense-prompt")),
    ]).toEqual([false, expect.stringContaining("Someone unseen hits Hero")]);
  });

  test("a player's card that puts another's creature among its attackers waits", async () => {
    const { stage, player, hero, volley } = await pack();
    const { system, rolls } = (await volley("Gun", Array(4).fill([19, 1]).flat())).toObject();
    system.request.source.actor = hero.uuid;
    const forged = await stage.play(player.globals.ChatMessage.create({ type: "card", system, rolls }));
    expect([forged.system.pending, hero.health]).toEqual(["notOwner", 16]);
  });
});
