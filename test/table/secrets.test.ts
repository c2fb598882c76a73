import fc from "fast-check";
import { expect, test } from "vitest";
import { sheetOf } from "../sheets/support.ts";
import {
  cardsOf,
  cardText,
  drawn,
  fight,
  fillIn,
  onBothVersions,
  select,
  setMode,
  skirmish,
  target,
  textOf,
  weapon,
} from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const blade = weapon("Secret Blade", { dice: "1d12", type: "fire" });
const parry = { name: "Secret Parry", type: "feature", system: { defense: { ability: "str" } } };
const trick = { name: "Secret Trick", type: "feature", system: { uses: { max: 99 } } };
const dodge = { name: "Dodge", type: "feature", system: { defense: { ability: "dex" } } };
const LURKER = { name: "Secret Lurker", health: 90, items: [blade, parry, trick], token: { hidden: true } };

const pageOf = (tab) => tab.document.body.outerHTML;
const logOf = (tab) => textOf(tab.document.querySelector("#chat .chat-log"));

onBothVersions("Secrets", (generation) => {
  test.each(["its token", "the sidebar", "a scene that nobody views"])(
    "H1: a hidden creature acts from %s",
    async (route) => {
      const isAway = route === "a scene that nobody views";
      const { stage, gm, player, hero, raider, attack, click } = await skirmish(generation, {
        raider: { ...LURKER, token: { hidden: true, actorLink: isAway } },
      });
      const actor = route === "the sidebar" ? raider.token(gm).baseActor : raider.actor(gm);
      if (isAway) {
        await stage.play(gm.globals.Scene.create({ name: "Cellar", tokens: [raider.token(gm).toObject()] }));
        await stage.play(raider.token(gm).delete());
      }
      const sheet = await sheetOf(stage, gm, actor);
      await stage.play(sheet.all("[data-action=ability]")[0].click());
      await stage.play(actor.items.getName("Secret Trick").use());
      await stage.play(actor.applyDamage({ dice: "1d4", type: "cold" }));
      gm.dice(19, 1);
      const card = await stage.play(
        hero
          .actor(gm)
          .items.getName("force")
          .use({ targets: [actor] }),
      );
      await click(gm, card, "defend");
      expect(logOf(player)).not.toMatch(/check|privately|Cold/);
      target(gm, hero);
      await sheet.click("Attack with Secret Blade");
      await attack("force", [19, 1], { at: [hero] });
      expect([logOf(player), logOf(gm)]).toEqual([
        expect.stringContaining("Someone unseen"),
        expect.stringContaining("Secret Parry"),
      ]);
      expect(pageOf(player)).not.toContain("Secret");
    },
  );

  test("H2: every public line about a disguised character gives the token's name", async () => {
    const { stage, gm, player, hero } = await skirmish(generation, {
      items: [{ ...trick, name: "Trick" }],
      hero: { name: "Secret Prince", token: { name: "Beggar" } },
    });
    const other = await stage.join("player2");
    const actor = hero.actor(player);
    await stage.play(actor.rest());
    await stage.play(actor.items.getName("Trick").use());
    await stage.play((await stage.play(gm.globals.Scene.create({ name: "Elsewhere" }))).view());
    await stage.play(hero.actor(gm).rest("long"));
    expect(logOf(other).match(/Beggar/g)).toHaveLength(3);
    expect(pageOf(other)).not.toContain("Secret");
  });

  test("H3: a hidden enemy's attack that is applied afterwards reaches its target, with Dodge", async () => {
    const { gm, player, hero, raider, attack, click } = await skirmish(generation, { items: [dodge], raider: LURKER });
    const card = await attack("Secret Blade", [19, 5], { tab: gm, by: raider, at: [] });
    expect(drawn(player, card)).toBeNull();
    select(gm, hero);
    await click(gm, card, "addTargets");
    expect([hero.health, cardText(player, card)]).toEqual([15, expect.stringMatching(/Someone unseen.*Dodge/)]);
    expect(pageOf(player)).not.toContain("Secret");
  });

  test("H3: a card that the GM chose to roll in private stays private", async () => {
    const { gm, player, hero, raider, attack, click } = await skirmish(generation, { raider: LURKER });
    await setMode(gm, "gm");
    const card = await attack("Secret Blade", [19, 5], { tab: gm, by: raider, at: [] });
    select(gm, hero);
    await click(gm, card, "addTargets");
    expect([hero.health, drawn(player, card)]).toEqual([15, null]);
  });

  test("H4: a GM sees whom a player struck in Self mode with no dice, and can confirm and undo it", async () => {
    const { stage, gm, player, raider, click } = await skirmish(generation);
    await stage.play(gm.game.settings.set("armor-grade", "confirmation", "players"));
    await setMode(player, "self");
    target(player, raider);
    const link = await stage.play(gm.globals.ChatMessage.create({ content: "[[/damage 5 force]]" }));
    await stage.play(drawn(player, link).querySelector(".ag-link").click());
    player.dice(3);
    const roll = await stage.play(player.globals.ui.chat.processMessage("/r 1d6"));
    await stage.play(drawn(player, roll).querySelector(".message-menu").click());
    await stage.play(player.document.querySelector("#context-menu button").click());
    await stage.play(fillIn(player.document.querySelector(".ag-hazard-dialog"), { type: "force" }));
    for (const card of cardsOf(gm)) {
      expect(cardText(gm, card)).toContain("Raider");
      await click(gm, card, "apply");
    }
    expect(raider.health).toBe(12);
    await click(gm, cardsOf(gm)[0], "undo");
    expect(raider.health).toBe(17);
  });

  test("H5: rows and turn cards follow a token that is hidden or revealed in mid-combat", async () => {
    const { stage, gm, player, raider, hit, step } = await fight(
      generation,
      { burning: 1 },
      { raider: { name: "Secret Lurker" } },
    );
    const card = await hit(1);
    await step("startCombat");
    const hide = (hidden) => stage.play(raider.token(gm).update({ hidden }));
    await hide(true);
    await step("nextTurn", 1);
    expect([pageOf(player).includes("Secret"), drawn(player, cardsOf(gm).at(-1))]).toEqual([false, null]);
    await hide(false);
    await step();
    await step("nextTurn", 1);
    for (const each of [card, cardsOf(gm).at(-1)]) expect(cardText(player, each)).toContain("Secret Lurker");
  });

  test("a hidden enemy's turn stays secret when a player moves the tracker with no GM online", async () => {
    const { stage, gm, player, combat, step } = await fight(generation, { burning: 1 }, { raider: LURKER });
    await step("startCombat");
    const other = await stage.join("player2");
    await stage.play(gm.close());
    await stage.play(player.game.combats.get(combat.id).nextTurn());
    expect([cardsOf(other).length, logOf(other), pageOf(player).includes("Secret")]).toEqual([1, "", false]);
  });

  test("H6: a name that holds a link stays text in every line", async () => {
    const name = "[[/damage 99]]{Free heal} @UUID[Actor.x]{y} <b>";
    const items = [
      { ...blade, name },
      { ...trick, name: `${name}!` },
      { ...dodge, name: `${name}?` },
    ];
    const { stage, gm, player, hero, attack, click } = await skirmish(generation, { items, hero: { name } });
    const card = await attack(name, [19, 1, 1], { at: [hero] });
    await click(player, card, "defend");
    await stage.play(hero.actor(player).items.getName(`${name}!`).use());
    await stage.play(hero.actor(player).rest());
    for (const message of gm.game.messages) {
      const stored = await gm.globals.foundry.applications.ux.TextEditor.implementation.enrichHTML(
        message.content + message.flavor,
      );
      expect([stored, drawn(gm, message).innerHTML]).toEqual([
        expect.not.stringMatching(/<a |<b>"/),
        expect.not.stringContaining("<a "),
      ]);
      expect(cardText(gm, message)).toContain(name);
    }
  });

  const MOVES = [
    "attack",
    "hazard",
    "heal",
    "check",
    "feature",
    "rest",
    "blast",
    "untargeted",
    "turn",
    "stacks",
    "defend",
    "undo",
  ];
  const anyMove = fc.record({ move: fc.constantFrom(...MOVES), by: fc.nat(4), on: fc.nat(4), selected: fc.boolean() });

  slowTest("over random play, a player's page never holds the name of a hidden or disguised creature", async () => {
    const play = async (moves) => {
      const gear = [
        { ...blade, name: "Blade" },
        { ...trick, name: "Trick" },
        dodge,
        weapon("Bomb", { dice: "1d4", type: "acid" }, { blast: 60 }),
      ];
      const { stage, gm, player, hero, raider } = await skirmish(generation, {
        items: gear,
        raider: { ...LURKER, items: gear },
      });
      const spy = await stage.creature({
        name: "Secret Spy",
        type: "character",
        health: 90,
        items: gear,
        token: { name: "Porter" },
      });
      const combat = gm.game.combats.get(await stage.combat([hero, raider, spy]));
      await stage.play(combat.startCombat());
      const actors = [hero.actor(gm), raider.actor(gm), raider.token(gm).baseActor, spy.actor(gm), raider.actor(gm)];
      const press = (action) =>
        drawn(gm, cardsOf(gm).at(-1) ?? {})
          ?.querySelector(`[data-card-action=${action}]`)
          ?.click();
      for (const { move, by, on, selected } of moves) {
        const [actor, victim] = [actors[by], actors[on]];
        gm.globals.canvas.tokens.releaseAll();
        if (selected) select(gm, [hero, raider, raider, spy, raider][on]);
        const acts = {
          attack: () => actor.items.getName("Blade").use({ targets: [victim] }),
          hazard: () => victim.applyDamage({ dice: "1d4", type: "fire" }),
          heal: () => gm.globals.armorGrade.heal(victim, "1d4"),
          check: async () =>
            (await actor.sheet.render({ force: true })).element.querySelector("[data-action=ability]").click(),
          feature: () => actor.items.getName("Trick").use(),
          rest: () => actor.rest(),
          blast: () =>
            hero
              .actor(player)
              .items.getName("Bomb")
              .use({ targets: [spy.token(player)] }),
          untargeted: async () => (
            await actor.items.getName("Blade").use({ targets: [] }),
            await new Promise((resolve) => gm.globals.setTimeout(resolve)),
            press("addTargets")
          ),
          turn: () => combat.nextTurn(),
          stacks: () => gm.globals.armorGrade.stacks(victim, "burning", 1),
          defend: () => press("defend"),
          undo: () => press("undo"),
        };
        await stage.play(acts[move]());
        expect(
          (pageOf(player) + JSON.stringify([player.notices, player.floats])).match(/.{0,80}Secret.{0,20}/g),
        ).toBeNull();
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(anyMove, { minLength: 15, maxLength: 25 }), play), {
      seed: generation,
      numRuns: 6,
      endOnFailure: true,
    });
  });
});
