import { expect, test } from "vitest";
import { standardAttacker } from "../../src/odds/worth.ts";
import { itemUuid } from "../../src/packs/ids.ts";
import { ALL_ITEMS } from "../../src/packs/index.ts";
import { PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { underChanges } from "../../src/schema/under-changes.ts";
import { Creature } from "../../tools/stage.ts";
import { adding, sheetOf, use } from "../sheets/support.ts";
import {
  answer,
  cardsOf,
  cardText,
  drawn,
  effectNames,
  lastNotice,
  onBothVersions,
  question,
  select,
  setMode,
  skirmish,
  target,
  textOf,
  weapon,
} from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const square = (column, row = 0) => ({ x: column * 100, y: row * 100 });
const rifle = weapon("Rifle", { dice: "2d6", type: "piercing" });
const gives = (key, value, system = {}) => ({ effects: [{ ...adding(key, value), type: "onHit", system }] });
const move = (name, system, more) =>
  weapon(name, [], { kind: "power", action: "effect", manoeuvre: true, ...system }, more);

let usual;
/** The compendium's six manoeuvres. */
async function usualOnes({ stage, gm }) {
  const keys = ["aim", "brace", "guard", "hide", "shove", "standUp"];
  usual ??= await stage.play(Promise.all(keys.map((key) => gm.globals.fromUuid(itemUuid("weapons", key)))));
  return usual.map((item) => JSON.parse(JSON.stringify(item.toObject())));
}

onBothVersions("Manoeuvres", (generation) => {
  /** A hero in medium armor at column 0, and a raider in light armor at column 5. */
  async function field({ items = [], hero: heroSpec, raider: raiderSpec } = {}) {
    const scene = await skirmish(generation, {
      items: [rifle, ...items],
      hero: { armor: { class: "medium" }, token: { disposition: 1 }, ...heroSpec },
      raider: { health: 99, armor: { class: "light" }, items: [rifle], token: square(5), ...raiderSpec },
    });
    const { stage, gm, player, hero } = scene;
    const six = await usualOnes(scene);
    const teach = (creature) => stage.play(creature.actor(gm).createEmbeddedDocuments("Item", six));
    await teach(hero);
    await stage.play(select(player, hero));
    const bar = (tab = player) => use(stage, tab, tab.document.querySelector("#ag-action-bar"));
    const make = (name, options, tab = player, by = hero) => stage.play(by.actor(tab).items.getName(name).use(options));
    async function point(name, tab = player) {
      const button = bar(tab)
        .all(".ag-manoeuvre-name")
        .find((each) => textOf(each) === name).parentElement;
      await stage.play(button.dispatchEvent(new tab.globals.PointerEvent("pointerenter")));
      return textOf(tab.document.querySelector("#tooltip"));
    }
    async function begin(...creatures) {
      const combat = gm.game.combats.get(await stage.combat(creatures));
      await stage.play(combat.startCombat());
      return combat;
    }
    const on = (tab = player) => bar(tab).all(".ag-on").map(textOf);
    const isProne = (creature = hero) => creature.actor(gm).system.conditions.has("prone");
    return { ...scene, six, teach, bar, make, point, begin, on, isProne };
  }

  test("one click aims, whoever is targeted and though hits wait for a GM; another ends it, and Undo brings it back", async () => {
    const { stage, gm, player, hero, raider, bar, on, click } = await field();
    await stage.play(gm.game.settings.set("armor-grade", "confirmation", "all"));
    await stage.play(target(player, raider));
    await bar().click("Aim");
    expect([effectNames(hero), effectNames(raider), on()]).toEqual([["Aim"], [], ["Aim"]]);
    expect(cardsOf(player).map((card) => cardText(player, card))).toEqual([expect.stringMatching(/Aim Hero Undo$/)]);
    expect(bar().all(".ag-tile").map(textOf).join()).not.toContain("Aim");
    await bar().click("Brace");
    expect([on(), hero.actor(gm).system.defense.grade]).toEqual([["Brace"], 4]);
    await click(player, cardsOf(player).at(-1), "undo");
    expect([on(), hero.actor(gm).system.defense.grade]).toEqual([["Aim"], 3]);
  });

  test("one lasts until its bearer's next turn starts, and ends with the combat or at a rest", async () => {
    const { stage, gm, player, hero, raider, make, begin } = await field();
    const combat = await begin(hero, raider);
    await make("Brace");
    await stage.play(combat.nextTurn());
    expect(effectNames(hero)).toEqual(["Brace"]);
    await stage.play(combat.nextTurn());
    expect(effectNames(hero)).toEqual([]);
    await make("Brace");
    await stage.play(combat.delete());
    expect([effectNames(hero), question(gm)]).toEqual([[], null]);
    await make("Brace");
    await stage.play(hero.actor(player).rest("short"));
    expect(effectNames(hero)).toEqual([]);
  });

  test("one made in the first instant of a turn outlasts that turn's start, and its statuses tick once", async () => {
    const { stage, gm, player, hero, raider, begin } = await field({ hero: { system: { stacks: { burning: 1 } } } });
    const combat = await begin(raider, hero);
    gm.dice(2);
    player.globals.Hooks.once("updateCombat", () => void hero.actor(player).items.getName("Aim").use());
    await stage.play(combat.nextTurn());
    expect([effectNames(hero), hero.health]).toEqual([["Aim", "Burning"], 18]);
  });

  test("with no GM online one takes effect, and outlasts a start that nobody had recorded", async () => {
    const { stage, table, gm, player, hero, raider, make, begin } = await field();
    const combat = await begin(raider, hero);
    // The tracker moves with no turn events, as if the GM's tab had closed before it could write the start.
    await stage.play(combat.update({ turn: 1 }, { turnEvents: false }));
    await stage.play(gm.close());
    await make("Aim");
    expect([effectNames(hero), cardText(player, cardsOf(player).at(-1))]).toEqual([
      ["Aim"],
      expect.not.stringContaining("Waiting"),
    ]);
    await stage.join("gm");
    await table.settle();
    expect(effectNames(hero)).toEqual(["Aim"]);
  });

  test("Hide asks first in the open, and rolls Stealth at once, with disadvantage in heavy armor", async () => {
    const { stage, player, hero, bar } = await field({ hero: { armor: { class: "heavy" } } });
    await bar().click("Hide");
    expect(question(player)).toContain("Hide needs cover or a cloud, and none is touching Hero.");
    await answer(stage, player, "no");
    expect(cardsOf(player)).toEqual([]);
    await stage.creature({ name: "Crate", type: "object", token: square(1) });
    for (const [faces, text, effects] of [
      [[20, 11], /Stealth, difficulty 12 11 .*heavy armor.* Failed/, []],
      [[20, 12], /12 .* Passed/, ["Hide"]],
    ]) {
      player.dice(...faces);
      await stage.play(hero.actor(player).items.getName("Hide").use());
      expect([cardText(player, cardsOf(player).at(-1)), effectNames(hero)]).toEqual([
        expect.stringMatching(text),
        effects,
      ]);
    }
  });

  slowTest("a blind Hide keeps its result from its player, and waits for the GM", async () => {
    const { stage, gm, player, hero, make, click } = await field();
    await stage.play(setMode(player, "blind"));
    player.dice(17);
    const card = await make("Hide", { targets: [] });
    expect([cardText(player, card), effectNames(hero)]).toEqual([expect.not.stringMatching(/17|Passed/), []]);
    await click(gm, card, "apply");
    expect(effectNames(hero)).toEqual(["Hide"]);
  });

  test("Shove needs a target, asks about a far or larger one, and is no attack; Stand Up ends any Prone", async () => {
    const scene = await field({
      hero: { system: { attacks: 2 } },
      raider: { token: { ...square(2), width: 2, height: 2, displayName: 50 } },
    });
    const { stage, gm, player, hero, raider, bar, make, teach, begin, attack, click, isProne } = scene;
    await begin(hero, raider);
    await bar().click("Shove");
    expect(lastNotice(player)).toBe("Target a creature before you use Shove.");
    await stage.play(target(player, raider));
    await stage.play(void hero.actor(player).items.getName("Shove").use());
    expect(question(player)).toMatch(/not for a larger target: Raider.*does not reach Raider/);
    gm.dice(1);
    await answer(stage, player, "yes");
    expect([isProne(raider), cardText(player, await attack("Rifle", [2, 2, 1, 1]))]).toEqual([
      true,
      expect.stringContaining("Attack 1 of 2"),
    ]);
    await teach(raider);
    await make("Stand Up", {}, gm, raider);
    expect([isProne(raider), effectNames(raider)]).toEqual([false, []]);

    await bar().click("Stand Up");
    expect(lastNotice(player)).toBe("Hero is not Prone.");
    await stage.play(hero.actor(player).toggleStatusEffect("prone"));
    expect(bar().all("[data-action=standUp]")).toEqual([]);
    const card = await make("Stand Up");
    expect([isProne(), effectNames(hero)]).toEqual([false, []]);
    await click(player, card, "undo");
    expect([isProne(), effectNames(hero)]).toEqual([true, ["Prone"]]);
  });

  slowTest("an item that ends a friend's condition ends the whole of the effect that gave it", async () => {
    const { stage, gm, player, raider, make, isProne } = await field({ items: [move("Lift", { ends: "prone" })] });
    const effect = { ...adding("bonuses.speed", -5), type: "onHit", statuses: ["prone"], system: { turns: 2 } };
    await stage.play(raider.actor(gm).createEmbeddedDocuments("ActiveEffect", [effect]));
    const card = await make("Lift", { targets: [raider.token(player)] });
    expect([isProne(raider), raider.actor(gm).system.derived.speed.total]).toEqual([false, 30]);
    expect(cardText(player, card).match(/Raider|No longer Prone/g)).toEqual(["Raider", "No longer Prone"]);
  });

  test("a squad braces on one card, which says nothing of its hidden member, and one Undo is for all", async () => {
    const { stage, table, gm, player, six, bar, click } = await field();
    const { id: actorId } = await stage.play(gm.globals.Actor.create({ name: "Rat", type: "npc", items: six }));
    const data = [0, 1, 2].map((index) => ({ name: "Rat", actorId, ...square(index, 5), hidden: index === 0 }));
    const tokens = await stage.play(gm.game.scenes.contents[0].createEmbeddedDocuments("Token", data));
    const rats = tokens.map((token) => new Creature(table, token.actor.uuid, token.uuid));
    await stage.play(select(gm, ...rats));
    await bar(gm).click("Brace");
    const [card, ...more] = cardsOf(gm);
    expect([rats.map(effectNames), more]).toEqual([[["Brace"], ["Brace"], ["Brace"]], []]);
    expect([cardText(gm, card), cardText(player, card)]).toEqual([
      expect.stringMatching(/Brace Rat ×3 Undo$/),
      expect.stringMatching(/Brace Rat ×2$/),
    ]);
    await click(gm, card, "undo");
    expect(rats.flatMap(effectNames)).toEqual([]);

    await stage.play(rats[0].actor(gm).items.getName("Hide").use({ targets: [] }));
    const secret = player.game.messages.contents.at(-1);
    expect([secret.visible, secret.rolls]).toEqual([false, []]);
  });

  test("a guard is cover for its own side, with its suit's grade, while it is seen and can act", async () => {
    const { stage, gm, player, hero, raider, teach, make, attack, bar } = await field();
    const guard = await stage.creature({
      name: "Brute",
      armor: { class: "heavy" },
      token: square(4),
      system: { bonuses: { grade: 1 } },
    });
    await teach(guard);
    const behind = async () => (await attack("Rifle", [18, 5, 6])).system.request.targets[0].behind;
    expect(await behind()).toBeUndefined();
    await make("Guard", {}, gm, guard);
    expect(await behind()).toMatchObject({ name: "Guard", grade: 5 });
    expect(raider.health).toBe(99 - 11 - 6);
    await stage.play(target(player, raider));
    const tile = () => textOf(bar().control("Rifle"));
    expect(tile()).toContain("Behind Guard 5");
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { armorInSight: false }));
    await stage.play(select(player, hero));
    expect(tile()).toMatch(/Behind Guard(?! \d)/);
    for (const [change, restore] of [
      [{ hidden: true }, { hidden: false }],
      [{ disposition: 1 }, { disposition: -1 }],
    ]) {
      await stage.play(guard.token(gm).update(change));
      expect(await behind()).toBeUndefined();
      await stage.play(guard.token(gm).update(restore));
    }
    await stage.play(guard.actor(gm).toggleStatusEffect("paralyzed"));
    expect(await behind()).toBeUndefined();
  });

  test("pointing at one gives the odds that it then brings, and none of a target's secrets", async () => {
    const sunder = move("Sunder", {}, gives("bonuses.grade", -1, { turns: 1 }));
    const { stage, gm, player, hero, raider, point, make } = await field({ items: [sunder] });
    await stage.play(
      hero.actor(gm).deleteEmbeddedDocuments(
        "Item",
        hero
          .actor(gm)
          .items.filter(({ system }) => system.parts?.[0]?.dice === "1d12")
          .map(({ id }) => id),
      ),
    );
    await stage.play([target(player, raider), target(gm, raider), select(gm, hero)]);
    const mean = async () => {
      const odds = gm.globals.armorGrade.odds(hero.actor(gm).items.getName("Rifle"), raider.token(gm));
      return (await stage.play(odds)).mean.toFixed(1);
    };
    const before = await mean();
    const foretold = { Aim: await point("Aim", gm), Sunder: await point("Sunder", gm) };
    expect(foretold.Aim).toMatch(/Raider's Rifle against Hero 50% → 75%cost/);
    for (const name of ["Aim", "Sunder"]) {
      const card = await make(name);
      expect(foretold[name]).toContain(`${before} → ${await mean()}gain`);
      if (name === "Aim") expect(await point("Aim", gm)).toContain(`${before} → ${await mean()}gain`);
      await stage.play(drawn(gm, card).querySelector("[data-card-action=undo]").click());
    }
    const estimates = [await point("Aim"), await point("Shove")];
    await stage.play(raider.actor(gm).update({ system: { toughness: 3, abilities: { dex: 4, str: 4 } } }));
    expect([await point("Aim"), await point("Shove")]).toEqual(estimates);
    expect(await point("Aim", gm)).not.toEqual(foretold.Aim);
  });

  slowTest(
    "one for a neighbour goes to its user if nobody is targeted, and asks before it helps an enemy",
    async () => {
      const jab = move("Jab", { range: 5 }, gives("bonuses.toughness", 2, { turns: null }));
      const { stage, player, hero, raider, bar, point, make } = await field({
        items: [jab],
        raider: { token: { ...square(1), disposition: -1 } },
      });
      expect(await point("Jab")).toMatch(/against Hero.*gain/);
      await bar().click("Jab");
      expect(effectNames(hero)).toEqual(["Boon"]);
      await expect(make("Jab")).rejects.toThrow("Jab is already on.");
      await stage.play(target(player, raider));
      await bar().click("Jab");
      expect([question(player), effectNames(raider)]).toEqual([expect.stringContaining("Jab"), []]);
    },
  );

  slowTest("a limited one is spent, and a power whose mod is not worn is hidden and refused", async () => {
    const surge = move("Surge", { onSelf: true, uses: { max: 1 } }, gives("bonuses.fuse", true));
    const smoke = move("Smoke", { onSelf: true }, { flags: { "armor-grade": { fromMod: "Item.gone" } } });
    const { stage, player, hero, bar, make } = await field({ items: [surge, smoke] });
    await make("Surge");
    await expect(make("Surge")).rejects.toThrow(/Surge/);
    await expect(make("Smoke")).rejects.toThrow(/Smoke comes from a mod/);
    const sheet = await sheetOf(stage, player, hero.actor(player), "play");
    expect([bar().text(), sheet.text()].join()).not.toContain("Smoke");
    expect(sheet.all(".ag-manoeuvre.ag-on.ag-spent").map(textOf)).toEqual([expect.stringContaining("Surge")]);
  });

  slowTest("every manoeuvre of the compendia says what it would do, and can be made", async () => {
    const others = ALL_ITEMS.filter(({ system }) => system.manoeuvre && !system.ends);
    const { stage, gm, player, hero, raider, point, make } = await field({
      raider: { token: { ...square(1), displayName: 50 } },
    });
    for (const { name, type, system, effects } of others) {
      if (!hero.actor(gm).items.getName(name))
        await stage.play(hero.actor(gm).createEmbeddedDocuments("Item", [{ name, type, system, effects }]));
      await stage.play(target(player, raider));
      expect(await point(name), name).toContain(name);
      const card = await make(name, { targets: [raider.token(player)] });
      expect(cardText(player, card), name).not.toMatch(/Waiting|cannot be read/);
    }
  });

  slowTest("an item's sheet and its effect's have the fields of a manoeuvre, and say how long it lasts", async () => {
    const { stage, player, hero } = await field();
    const aim = hero.actor(player).items.getName("Aim");
    const sheet = await sheetOf(stage, player, aim);
    await sheet.type("Ends", "blinded");
    await sheet.type("Needs", "cover");
    expect(aim.system.tags.map(({ text }) => text)).toEqual(
      expect.arrayContaining(["Manoeuvre", "On its user", "Ends Blinded", "Touching cover or a cloud"]),
    );
    expect(sheet.text()).toMatch(/Until its next turn.*Ends others of the group manoeuvre/);
    const effect = await sheetOf(stage, player, aim.effects.contents[0]);
    await effect.type("system.group", "stance");
    await effect.click("system.untilTurnStart");
    expect(aim.effects.contents[0].system).toMatchObject({ group: "stance", untilTurnStart: false });
  });

  slowTest("a creature with none gets the usual ones at one click, and once", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const sheet = await sheetOf(stage, gm, raider.actor(gm), "play");
    await sheet.click("Add the manoeuvres");
    expect(sheet.all(".ag-manoeuvre").map(textOf)).toEqual(["Aim", "Brace", "Guard", "Hide", "Shove", "Stand Up"]);
    expect(sheet.all("[data-action=giveManoeuvres]")).toEqual([]);
  });

  test("one that is on spends and posts nothing, unless renewing it gains time", async () => {
    const limited = { onSelf: true, uses: { max: 3 } };
    const load = move("Load", limited, gives("bonuses.fuse", true, { turns: null, untilTurnStart: true }));
    const rage = move("Rage", limited, gives("bonuses.attack", 1, { turns: 2 }));
    const { player, hero, bar, make } = await field({ items: [load, rage] });
    const spent = () =>
      bar()
        .all(".ag-manoeuvre small [aria-hidden]")
        .map((each) => parseInt(textOf(each)));
    await make("Load");
    await expect(make("Load")).rejects.toThrow("Load is already on.");
    expect([spent(), cardsOf(player).length, effectNames(hero)]).toEqual([[2, 3], 1, ["Boon"]]);
    await make("Rage");
    await make("Rage");
    expect([spent(), cardsOf(player).length]).toEqual([[2, 1], 3]);
  });

  test("manoeuvres added on one token serve its squad, and only those who lack one make it", async () => {
    const { stage, table, gm, bar, make } = await field();
    const { id: actorId } = await stage.play(gm.globals.Actor.create({ name: "Rat", type: "npc" }));
    const data = [0, 1, 2].map((index) => ({ name: "Rat", actorId, ...square(index, 5) }));
    const tokens = await stage.play(gm.game.scenes.contents[0].createEmbeddedDocuments("Token", data));
    const rats = tokens.map((token) => new Creature(table, token.actor.uuid, token.uuid));
    await (await sheetOf(stage, gm, rats[0].actor(gm), "play")).click("Add the manoeuvres");
    expect(rats.map((rat) => rat.actor(gm).items.size)).toEqual([7, 7, 7]);
    await make("Brace", {}, gm, rats[0]);
    await stage.play(select(gm, ...rats));
    await bar(gm).click("Brace");
    expect(rats.map(effectNames)).toEqual([["Brace"], ["Brace"], ["Brace"]]);
    expect(cardText(gm, cardsOf(gm).at(-1))).toMatch(/Brace Rat ×2 Undo$/);
    await expect(make("Brace", { attackers: tokens }, gm, rats[0])).rejects.toThrow("It is already on.");
    expect(cardsOf(gm)).toHaveLength(2);
  });

  test.each([1, 2])(
    "a player adds the manoeuvres to an older character, once, with %i tabs clicking",
    async (count) => {
      const { stage, gm, player, hero } = await skirmish(generation);
      await stage.play(hero.actor(gm).setFlag("armor-grade", "built", true));
      const usual = hero.actor(gm).items.filter(({ name, system }) => system.manoeuvre || name === "Manoeuvres");
      await stage.play(
        hero.actor(gm).deleteEmbeddedDocuments(
          "Item",
          usual.map(({ id }) => id),
        ),
      );
      const before = hero.actor(gm).items.size;
      const sheets = [];
      for (const tab of [player, gm].slice(0, count)) sheets.push(await sheetOf(stage, tab, hero.actor(tab), "play"));
      await stage.play(sheets.map((sheet) => sheet.control("Add the manoeuvres").click()));
      expect(hero.actor(gm).items.size).toBe(before + 7);
      // The server refuses the later tab's batch.
      expect(stage.table.errors.splice(0).map(({ kind }) => kind)).toEqual(count === 1 ? [] : ["duplicate"]);
      if (count === 1) expect(lastNotice(player)).toBeFalsy();
    },
  );

  test("a character is made though a compendium cannot be loaded", async () => {
    const { stage, gm } = await skirmish(generation);
    gm.game.packs.get("armor-grade.weapons").getDocuments = () => Promise.reject(new Error("Unreadable"));
    const actor = await stage.play(gm.globals.Actor.create({ name: "New", type: "character" }));
    expect([gm.game.actors.has(actor.id), actor.items.size]).toEqual([true, 0]);
  });

  test("pointing weighs an observed enemy's own attacks, and otherwise standard ones for the level", async () => {
    const { stage, gm, player, hero, raider, point, make } = await field({ hero: { system: { level: 10 } } });
    await stage.play([target(player, raider), target(gm, raider), select(gm, hero)]);
    const guessed = await point("Brace");
    expect(guessed).toContain("Standard level 10 attacks at +7 against Hero 85%");
    expect(guessed).not.toContain("Rifle");
    const mean = async () => {
      const odds = gm.globals.armorGrade.odds(raider.actor(gm).items.getName("Rifle"), hero.token(gm));
      return (await stage.play(odds)).mean.toFixed(1);
    };
    const [before, foretold] = [await mean(), await point("Brace", gm)];
    await make("Brace");
    expect(foretold).toContain(`Raider's Rifle against Hero 50% ${before} → ${await mean()}gain`);
    expect(foretold).not.toContain("Standard");
    await stage.creature({ name: "Pal", type: "character", token: { ...square(0, 1), disposition: 1 } });
    expect(await point("Guard", gm)).toMatch(/Raider's Rifle against Pal, past Hero .*gain/);
  });
});

test("standard attacks grow with the level as the compendium's ranks do", () => {
  const ranks = ALL_ITEMS.filter(({ system }) => system.kind === "rank");
  const attacking = ({ bonuses: { attack, ap }, extraDamage }) => ({ attack, ap, extraDamage });
  expect(ranks).toHaveLength(3);
  for (const { system, effects } of ranks) {
    const changes = effects.flatMap((effect) => effect.changes).map((change) => ({ ...change, type: "add" }));
    const ranked = attacking(underChanges(PLAIN_CREATURE, changes));
    expect(attacking(standardAttacker(system.level))).toEqual(ranked);
    expect(attacking(standardAttacker(system.level - 1))).not.toEqual(ranked);
  }
});
