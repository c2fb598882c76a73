/** The files in format-1/ were saved by world format 1. `seen` has what that version showed, and what its Undo gave. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openTable } from "../../practice/headless/table.ts";
import { readGear } from "../../src/spreadsheet/read.ts";
import { dragOf, dropOnToken } from "../sheets/support.ts";
import { cardText, drawn, lastNotice, openStage, target } from "../support/table.ts";
import { seenBy, tokensIn, valuesOf } from "./support.ts";
import { slowTest } from "../support/versions.ts";

const file = (name) => readFileSync(new URL(`format-1/${name}`, import.meta.url), "utf8");

const formatOf = ({ game }) => game.settings.get("armor-grade", "format");
const OLD_SHAPES =
  /"(receipts|blows|gifts|receipt)":|"type":"mod","(system":\{"(changes|slot)":[^}]*"item"|disabled)|"item":"\{/;

describe.each([
  [13, 13],
  [13, 14],
  [14, 14],
])("A format 1 world saved on v%i and opened on v%i", (savedOn, generation) => {
  const world = () => JSON.parse(file(`campaign-v${savedOn}.json`));
  const { cards, values, undone } = JSON.parse(file(`seen-v${savedOn}.json`));
  const open = (options) => openStage(generation, { world: world(), ...options });
  const cardOf = ({ game }, key) => game.messages.get(cards[key]);

  test("has every value as it was, and nothing in the old shapes; the GM sees progress", async () => {
    const stage = await open();
    const { gm, table } = stage;
    expect([seenBy(gm), seenBy(await stage.join("player"))]).toEqual([values, values]);
    expect(gm.notices.map(({ text }) => text)).toEqual([
      expect.stringContaining("Updating this world"),
      "This world is up to date.",
    ]);
    expect(JSON.stringify(world())).toMatch(OLD_SHAPES);
    expect(JSON.stringify(table.server.snapshot())).not.toMatch(OLD_SHAPES);
    const [vest] = await gm.game.packs.get("world.stash").getDocuments();
    expect([formatOf(gm), Object.keys(vest.toObject().system.mods).length]).toEqual([4, 3]);
    expect(tokensIn(gm).getName("Heir").toObject().delta.items ?? []).toEqual([]);
  });

  slowTest("can be migrated twice, or by two GMs at once", async () => {
    const table = await openTable({ generation, world: world(), latency: (random) => 5 + random() * 50 });
    const tabs = [table.open("gm"), table.open("gm2")];
    await table.settle();
    expect([...tabs.map(seenBy), formatOf(tabs[0])]).toEqual([values, values, 4]);
    await table.run(tabs[0].game.settings.set("armor-grade", "format", 1));
    const again = await openStage(generation, { world: table.server.snapshot() });
    expect(seenBy(again.gm)).toEqual(values);
    expect(table.errors).toEqual([]);
    table.close();
  });

  test("undoes each old card as format 1 did", async () => {
    const stage = await open({ ui: false });
    const { armorGrade } = stage.gm.globals;
    for (const [key, changed] of Object.entries(undone)) {
      const [first, second] = key === "undone" ? ["redo", "undo"] : ["undo", "redo"];
      await stage.play(armorGrade[first](cardOf(stage.gm, key)));
      expect([key, seenBy(stage.gm)]).toEqual([key, { ...values, ...changed }]);
      await stage.play(armorGrade[second](cardOf(stage.gm, key)));
    }
    expect(seenBy(stage.gm)).toEqual(values);
    await expect(stage.play(armorGrade.undo(cardOf(stage.gm, "folded")))).rejects.toThrow("last 50 changes");
  });

  test("keeps rulings, Dodges, waiting cards, the turn and hotbar macros", async () => {
    const stage = await open();
    const { gm } = stage;
    const health = (name) => tokensIn(gm).getName(name).actor.system.health.value;
    const press = (key, action) =>
      stage.play(drawn(gm, cardOf(gm, key)).querySelector(`[data-card-action=${action}]`).click());
    const said = ["halved", "dodged", "confirm", "dismissed", "tick"].map((key) => cardText(gm, cardOf(gm, key)));
    expect(said).toEqual(
      [/Halved: 9 → 4.*Corrected by gm/, /Defended/, /GM to confirm/, /Dismissed/, /Burning 4/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
    expect(
      gm.game.messages.contents.slice(-20).filter((card) => /edited|cannot be read/.test(cardText(gm, card))),
    ).toEqual([]);

    await stage.play(gm.document.querySelector(".application [data-action=apply]").click());
    expect([health("Heir"), health("Missed")]).toEqual([14, 20]);
    await press("confirm", "apply");
    await press("missed", "hit");
    expect(health("Missed")).toBe(13);

    const [combat] = gm.game.combats;
    for (const move of ["previousTurn", "previousTurn", "nextTurn", "nextTurn"]) await stage.play(combat[move]());
    expect([seenBy(gm)["Actor Hero"], seenBy(gm)["Token Cursed"]]).toEqual([
      values["Actor Hero"],
      values["Token Cursed"],
    ]);
    for (let turn = 0; turn < 2; turn++) await stage.play(combat.nextTurn());
    expect([seenBy(gm)["Token Cursed"].effects, seenBy(gm)["Actor Hero"].stacks.chilled]).toEqual([[], 1]);

    const player = await stage.join("player");
    const heir = health("Heir");
    target(player, { token: (tab) => tokensIn(tab).getName("Heir") });
    player.dice(19, 3);
    await stage.play(player.game.macros.contents[0].execute());
    expect(health("Heir")).toBe(heir - 3);
  });

  test("gives a mod back as it went in, or as it was edited", async () => {
    const stage = await open();
    const { gm } = stage;
    const { actor } = tokensIn(gm).getName("Own mods");
    await stage.play(actor.sheet.render({ force: true }));
    for (const name of ["Servo", "Thick Plates"])
      await stage.play(actor.sheet.element.querySelector(`[aria-label="Take out ${name}"]`).click());
    const [servo, plates] = ["Servo", "Thick Plates"].map((name) => actor.items.getName(name));
    expect(servo.toObject().system).toEqual(gm.game.items.getName("Servo").toObject().system);
    expect([servo, plates].map(({ system }) => system.tags.at(-1).text)).toEqual(["Speed +5 ft", "Grade +2"]);
  });

  slowTest("names a document that fails, lets nobody write to it, and goes on at the next start", async () => {
    const table = await openTable({ generation, world: world() });
    const own = world().Scene[0].tokens.find(({ name }) => name === "Own mods")._id;
    const relent = table.server.refuse(
      ({ parentUuid, documentName }) => documentName === "ActiveEffect" && parentUuid.includes(own),
    );
    const gm = await table.join("gm");
    await table.settle();
    expect(gm.notices.map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/next start.*Own mods \(in Practice Ground\): The server refused/),
    );
    expect([formatOf(gm), seenBy(gm)]).toEqual([1, values]);

    const { actor } = tokensIn(gm).getName("Own mods");
    const before = JSON.stringify(table.server.read(actor.uuid));
    await table.run(actor.update({ "system.health.value": 1 }));
    await table.run(actor.system.armor.update({ name: "Rags" }));
    await expect(table.run(actor.rest("long"))).rejects.toThrow("saved by an older Armor Grade");
    const card = await table.run(actor.applyDamage({ dice: "3", type: "force" }));
    await table.settle();
    expect([JSON.stringify(table.server.read(actor.uuid)), cardText(gm, card)]).toEqual([
      before,
      expect.stringContaining("older Armor Grade"),
    ]);

    relent();
    gm.close();
    const next = await table.join("gm");
    await table.settle();
    expect([formatOf(next), seenBy(next), table.errors]).toEqual([4, values, []]);
    await table.run(next.globals.armorGrade.undo(cardOf(next, "halved")));
    expect(seenBy(next)["Token Own mods"].health).toEqual(undone.halved["Token Own mods"].health);
    table.close();
  });

  test("leaves the newer rules switched off, and nobody starts dying when they are switched on", async () => {
    const stage = await open();
    const { game } = stage.gm;
    expect(game.settings.get("armor-grade", "houseRules")).toMatchObject({
      conditionsWork: false,
      untrainedDisadvantage: false,
      poweredAdvantage: false,
      dyingTurns: 0,
      shortRests: null,
    });
    const hero = game.actors.getName("Hero");
    await stage.play(hero.applyDamage({ dice: "99", type: "force" }));
    await stage.play(game.settings.set("armor-grade", "houseRules", {}));
    for (let turn = 0; turn < 12; turn++) await stage.play(game.combat.nextTurn());
    expect(hero.system.life.state).toBe("down");
  });

  test("shows a player who comes before any GM the same values, and takes no write", async () => {
    const table = await openTable({ generation, world: world() });
    const player = await table.join("player");
    await table.run(player.game.actors.getName("Hero").update({ "system.health.value": 1 }));
    await table.settle();
    expect([seenBy(player), lastNotice(player)]).toEqual([
      values,
      expect.stringContaining("when a GM opens the world"),
    ]);
    expect(cardText(player, cardOf(player, "burn"))).toContain("3 damage");
    expect([table.server.snapshot(), table.errors]).toEqual([world(), []]);
    table.close();
  });

  test("gives its exports to a new world: an actor, Import Data, a suit and a scene", async () => {
    const stage = await openStage(generation);
    const { gm } = stage;
    await stage.play(gm.game.settings.set("armor-grade", "houseRules", { conditionsWork: false }));
    const {
      Actor: [hero, raider],
      Item: items,
      Scene: [scene],
    } = world();
    const made = await stage.play(gm.globals.Actor.create(hero));
    const replaced = await stage.play(gm.globals.Actor.create({ name: "Blank", type: "character" }));
    await stage.play(replaced.importFromJSON(JSON.stringify(hero)));
    expect([made, replaced].map(valuesOf)).toEqual(Array(2).fill(values["Actor Hero"]));
    for (const actor of [made, replaced]) await stage.play(actor.applyDamage({ dice: "5", type: "force" }));
    expect([made, replaced].map(({ system }) => system.health.value)).toEqual([15, 15]);

    const wearer = await stage.creature();
    await stage.play(
      dropOnToken(
        gm,
        wearer,
        dragOf(await stage.play(gm.globals.Item.create(items.find(({ name }) => name === "Vest")))),
      ),
    );
    expect(wearer.actor(gm).system.defense).toMatchObject({ grade: 5, wards: ["fire"] });

    await stage.play(gm.globals.Actor.create(raider, { keepId: true }));
    const { tokens } = await stage.play(gm.globals.Scene.create({ ...scene, active: false }));
    for (const name of ["Own mods", "Cursed", "Pasted", "Stripped"])
      expect(valuesOf(tokens.getName(name).actor)).toEqual(values[`Token ${name}`]);
    expect(JSON.stringify(stage.table.server.snapshot())).not.toMatch(OLD_SHAPES);
  });
});

test("a spreadsheet that format 1 exported gives a suit its mods", () => {
  const { gear } = readGear(file("gear.csv")).entries.find((entry) => entry.gear.name === "Vest");
  expect(gear.effects).toEqual([]);
  expect(Object.values(gear.system.mods)).toMatchObject([
    { name: "Fire Ward", slot: "elemental", element: "fire", price: 25, order: 0 },
    { name: "Thick Plates", effects: [{ changes: [{ key: "system.bonuses.grade", type: "add", value: "2" }] }] },
    { name: "Servo", disabled: true, rarity: "rare", effects: [{ name: "Boon" }] },
  ]);
});
