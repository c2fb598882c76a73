import { expect, test } from "vitest";
import { COLOUR, colourOf } from "../../src/animation/colours.ts";
import { onBothVersions, setMode, shotgun, skirmish, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const ART = { texture: { src: "systems/armor-grade/icons/types/npc.svg" } };
const GRENADE = weapon("Grenade", { dice: "1d6", type: "force" }, { blast: 10, range: 60 });
const DODGE = { name: "Dodge", type: "feature", system: { defense: { ability: "dex" } } };

const shown = (object) => (object.visible ? [object, ...object.children.flatMap(shown)] : []);
const partsOn = (tab, creature) => creature.token(tab).object.children.flatMap(shown);
const gradeOn = (tab, creature) => partsOn(tab, creature).find((part) => "text" in part)?.text;
const coloursOn = (tab, creature) =>
  partsOn(tab, creature).flatMap((part) => ("_colours" in part ? part._colours : []));
const floatsOf = (tab) => tab.floats.splice(0).map(({ text }) => text);

/** Gives a set that gains each colour with which a tab fills a shape. */
function watchCanvas(tab) {
  const colours = new Set();
  const { Graphics } = tab.globals.PIXI;
  const { beginFill } = Graphics.prototype;
  Graphics.prototype.beginFill = function (colour) {
    colours.add(colour);
    return beginFill.call(this, colour);
  };
  return colours;
}

const range = (generation, options) =>
  skirmish(generation, {
    items: [shotgun(), GRENADE, DODGE],
    raider: { armor: { class: "medium" }, items: [shotgun()], token: ART },
    ...options,
  });

onBothVersions("Shields and rims", (generation) => {
  test("a player sees a foe's present grade, until either switch or a secret disposition takes it away", async () => {
    const { stage, gm, player, hero, raider, hit } = await range(generation);
    const grades = () => [gradeOn(gm, raider), gradeOn(player, raider)];
    expect([grades(), gradeOn(player, hero)]).toEqual([["3", "3"], undefined]);
    await hit(1, "acid");
    expect([grades(), coloursOn(player, raider).includes(colourOf("acid"))]).toEqual([["2", "2"], true]);
    await stage.play(raider.actor(gm).system.armor.update({ "system.class": "heavy" }));
    expect(grades()).toEqual(["4", "4"]);

    await stage.play(player.game.settings.set("armor-grade", "shields", false));
    expect(grades()).toEqual(["4", undefined]);
    await stage.play(player.game.settings.set("armor-grade", "shields", true));
    await stage.play(raider.token(gm).update({ disposition: -2 }));
    expect([grades(), coloursOn(player, raider)]).toEqual([["4", undefined], []]);
    await stage.play(raider.token(gm).update({ disposition: 1 }));
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { armorInSight: false }));
    expect([grades(), coloursOn(player, raider).includes(COLOUR.friend)]).toEqual([[undefined, undefined], true]);
  });

  test("a rank puts stars on a token, but shows a player none on a disguised or a secret one", async () => {
    const { stage, gm, player, raider } = await range(generation);
    const starred = () => [gm, player].map((tab) => coloursOn(tab, raider).includes(COLOUR.raised));
    const rank = { name: "Veteran", type: "feature", system: { kind: "rank", level: 4 } };
    const [held] = await stage.play(raider.actor(gm).createEmbeddedDocuments("Item", [rank]));
    expect(starred()).toEqual([true, true]);
    await stage.play(raider.token(gm).update({ name: "Villager" }));
    expect(starred()).toEqual([true, false]);
    await stage.play(raider.token(gm).update({ name: "Raider", disposition: -2 }));
    expect(starred()).toEqual([true, false]);
    await stage.play(held.delete());
    expect([starred(), raider.token(gm).name]).toEqual([[false, false], "Raider"]);
  });

  test("a shield that core destroys is made again, and a user's own art gets no rim", async () => {
    const { stage, gm, raider } = await range(generation);
    const token = raider.token(gm).object;
    expect(coloursOn(gm, raider)).toContain(COLOUR.foe);
    await token.draw();
    expect([gradeOn(gm, raider), token.children.at(-1) === token.effects]).toEqual(["3", true]);
    await stage.play(raider.token(gm).update({ texture: { src: "worlds/ours/raider.webp" } }));
    expect([gradeOn(gm, raider), coloursOn(gm, raider).includes(COLOUR.foe)]).toEqual(["3", false]);
  });

  test("a Burning token burns until it is put out, and not in photosensitive mode", async () => {
    const { stage, table, gm, player, raider, hit } = await range(generation);
    const burns = async () => {
      await table.advance(100);
      player.globals.canvas.app.ticker.update();
      return coloursOn(player, raider).includes(colourOf("fire"));
    };
    await hit(1, "fire");
    const seen = [await burns()];
    for (const isOn of [true, false]) {
      await player.game.settings.set("core", "photosensitiveMode", isOn);
      seen.push(await burns());
    }
    await stage.play(raider.actor(gm).toggleStatusEffect("burning"));
    expect([...seen, await burns()]).toEqual([true, false, true, false]);
  });

  slowTest("among 100 tokens, an idle frame rebuilds no shield, and a hit only its target's", async () => {
    const { stage, table, gm, player, raider, hit } = await range(generation);
    const { actorId } = raider.token(gm);
    const crowd = Array.from({ length: 98 }, (_, index) => ({ name: "Raider", actorId, x: index * 100, y: 500 }));
    await stage.play(gm.game.scenes.contents[0].createEmbeddedDocuments("Token", crowd));
    await hit(1, "fire");
    const { placeables } = player.globals.canvas.tokens;
    // Painting gives a Graphics a new list of colours, and rebuilding gives a new Graphics.
    const paintOf = (token) => token.children.at(-2).children.at(0)?._colours;
    const rebuiltBy = async (action) => {
      const before = placeables.map(paintOf);
      await action();
      await table.advance(100);
      player.globals.canvas.app.ticker.update();
      for (const token of placeables) player.globals.Hooks.callAll("refreshToken", token, {});
      return placeables.filter((token, index) => paintOf(token) !== before[index]).map(({ document }) => document.uuid);
    };
    expect(placeables.filter(paintOf)).toHaveLength(99);
    expect(await rebuiltBy(() => {})).toEqual([]);
    expect(await rebuiltBy(() => hit(1, "acid"))).toEqual([raider.tokenUuid]);
  });
});

onBothVersions("A hit on the map", (generation) => {
  test("it plays once for each user, and not again on an undo, a redo, a reload or Import Data", async () => {
    const { stage, gm, player, raider, attack, click } = await range(generation, {
      raider: { armor: { class: "medium" }, token: { actorLink: true } },
    });
    const second = await stage.join("gm2");
    const card = await attack("Shotgun", [15, 4, 4, 3, 1]);
    expect([gm, second, player].map(floatsOf)).toEqual([["−8"], ["−8"], ["−8"]]);
    await attack("Shotgun", [15, 1, 1, 1, 1]);
    await attack("Shotgun", [2, 1, 1, 1, 1]);
    expect(floatsOf(player)).toEqual(["Stopped", "Miss"]);
    await click(gm, card, "undo");
    await click(gm, card, "redo");
    const reloaded = await stage.join("player");
    await stage.play(raider.actor(gm).importFromJSON(JSON.stringify(raider.actor(gm).toObject())));
    expect([floatsOf(player), floatsOf(reloaded)]).toEqual([[], []]);
  });

  test("a Dodge says so, and a whispered hit or a hidden target plays only for those who may see it", async () => {
    const { stage, gm, player, hero, raider, attack, click } = await range(generation);
    const card = await attack("Shotgun", [15, 1, 1, 1, 1], { tab: gm, by: raider, at: [hero] });
    player.dice(20);
    await click(player, card, "defend");
    expect([gm, player].map(floatsOf)).toEqual([
      ["−4", "Dodged"],
      ["−4", "Dodged"],
    ]);
    const outsider = await stage.join("player2");
    await setMode(player, "gm");
    await attack("Shotgun", [15, 4, 1, 1, 1]);
    expect([gm, player, outsider].map(floatsOf)).toEqual([["−4"], ["−4"], []]);
    await setMode(player, "public");
    await stage.play(raider.token(gm).update({ hidden: true }));
    await attack("Shotgun", [15, 4, 1, 1, 1]);
    expect([gm, player].map(floatsOf)).toEqual([["−4"], []]);
  });

  test("a blast plays though it catches nobody, or only a hidden token while no GM is online", async () => {
    const { stage, gm, player, hero, raider } = await range(generation);
    const colours = watchCanvas(player);
    const isDrawnAt = async (at) => {
      colours.clear();
      await stage.play(hero.actor(player).items.getName("Grenade").use({ at }));
      return colours.has(colourOf("force"));
    };
    const empty = await isDrawnAt({ x: 50, y: 850 });
    await stage.play(raider.token(gm).update({ hidden: true }));
    await stage.play(gm.close());
    expect([empty, await isDrawnAt({ x: 450, y: 50 })]).toEqual([true, true]);
  });

  test("if the canvas cannot draw, the hit still applies", async () => {
    const { table, gm, raider, attack } = await range(generation);
    gm.globals.PIXI.Graphics.prototype.beginFill = () => {
      throw new Error("No graphics");
    };
    await attack("Shotgun", [15, 4, 4, 3, 1]);
    expect([raider.health, floatsOf(gm)]).toEqual([12, ["−8"]]);
    const causes = new Set(table.errors.splice(0).map(({ message }) => message.split("\n")[0]));
    expect([...causes]).toEqual(["armor-grade | A drawing failed. Error: No graphics"]);
  });

  test("Automated Animations is given the hits and misses once, and no area or secret", async () => {
    const { stage, gm, player, hero, raider, attack } = await range(generation);
    const other = await stage.creature({ name: "Other" });
    const calls = [];
    const names = (tokens) => tokens.map(({ name }) => name);
    for (const tab of [gm, player, await stage.join("player")]) {
      tab.game.modules.set("autoanimations", { id: "autoanimations", active: true });
      tab.globals.AutomatedAnimations = {
        playAnimation: async (token, item, { targets, hitTargets, playOnMiss }) =>
          calls.push([token.name, item.name, names(targets), names(hitTargets), playOnMiss]),
      };
    }
    const card = await attack("Shotgun", [15, 2, 4, 4, 3, 1], { at: [raider, other] });
    expect(calls.splice(0)).toEqual([["Hero", "Shotgun", ["Raider", "Other"], ["Raider"], true]]);
    expect([card.content.includes("data-item-id"), card.flags["armor-grade"]]).toEqual([false, {}]);
    expect(floatsOf(player).sort()).toEqual(["Miss", "−8"]);

    const colours = watchCanvas(player);
    await attack("Grenade", [15, 1]);
    expect(colours).toContain(colourOf("force"));
    for (const secret of [{ disposition: -2 }, { disposition: -1, hidden: true }]) {
      await stage.play(raider.token(gm).update(secret));
      await attack("Shotgun", [15, 1, 1, 1, 1], { tab: gm, by: raider, at: [hero] });
      await attack("Shotgun", [15, 1, 1, 1, 1], { tab: gm });
    }
    await setMode(player, "gm");
    await attack("Shotgun", [15, 1, 1, 1, 1], { at: [other] });
    expect(calls).toEqual([]);
  });
});
