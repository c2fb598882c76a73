import { expect, test } from "vitest";
import { castOf } from "../../src/packs/adventure/plan.ts";
import { SCENES } from "../../src/packs/adventure/scenes.ts";
import { readyCharacter } from "../../src/packs/fighters.ts";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { ADVENTURE } from "../../src/packs/starters.ts";
import { topWindow } from "../sheets/support.ts";
import { lastNotice, onBothVersions, openStage } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const READY = ["outrider", "vanguard", "sharpshooter", "mystic"];

/** A world that has imported the adventure and nothing else, with its journal open. */
async function openAdventure(generation) {
  const stage = await openStage(generation);
  const { gm } = stage;
  const { game, globals } = gm;
  const adventure = await stage.play(game.packs.get("armor-grade.adventure").getDocument(ADVENTURE.id));
  await stage.play(adventure.import({ dialog: false }));
  await stage.play(game.journal.get(ADVENTURE.journal).sheet.render(true));
  const links = topWindow(stage, gm).all(".ag-link-adjust");
  const sceneOf = (key) => game.scenes.getName(SCENES[key].name);
  const enemiesOn = (key) =>
    sceneOf(key).tokens.filter(({ actor, disposition }) => disposition < 0 && actor.type === "npc");
  const stored = (key) => JSON.stringify(stage.table.server.read(sceneOf(key).uuid).tokens);

  async function setParty(keys, level) {
    const old = game.actors.filter(({ type }) => type === "character").map(({ id }) => id);
    await stage.play(globals.Actor.deleteDocuments(old));
    await stage.play(globals.Actor.createDocuments(keys.map((key) => readyCharacter(key, ARCHETYPES[key], level))));
  }

  /** Clicks a scene's button, and gives what the GM is told. */
  async function adjust(key) {
    const told = gm.notices.length;
    links[Object.keys(SCENES).indexOf(key)].onclick();
    const isTold = () => gm.notices.length > told && !lastNotice(gm).startsWith("Adjusting");
    await expect.poll(() => stage.table.settle().then(isTold), { timeout: 60_000, interval: 5 }).toBe(true);
    return lastNotice(gm);
  }

  /** The verdict of the scene's tokens as they stand, by another seed. */
  async function verdictOn(key) {
    const encounter = { party: game.actors.filter(({ type }) => type === "character"), foes: enemiesOn(key) };
    return (await stage.play(globals.armorGrade.forecast(encounter, { fights: 400, seed: "again" }))).verdict;
  }
  return { stage, game, globals, sceneOf, enemiesOn, stored, setParty, adjust, verdictOn };
}

/** Each enemy is alone on an open square of the enemies' side, within three squares of a post of its kind. */
function expectWellPlaced({ sceneOf, enemiesOn }, key) {
  const spec = SCENES[key];
  const front = Math.min(...castOf(spec).flatMap((member) => (member.key === "trader" ? [] : member.x)));
  const { cast } = sceneOf(key).getFlag("armor-grade", "fight");
  const enemies = enemiesOn(key);
  const misplaced = enemies.filter(({ actorId, x, y }) => {
    const isNear = cast.some(
      (post) => post.actorId === actorId && Math.max(Math.abs(post.x - x), Math.abs(post.y - y)) <= 300,
    );
    const isOpen = /[^#+xosw]/.test(spec.plan[y / 100][x / 100]) && spec.plan[y / 100][x / 100 - 1] !== "w";
    return !isNear || !isOpen || x < 100 * front;
  });
  expect(misplaced.map(({ name, x, y }) => [name, x, y])).toEqual([]);
  expect(new Set(enemies.map(({ x, y }) => `${x} ${y}`)).size).toBe(enemies.length);
}

const placesOf = (tokens) => tokens.map(({ baseActor, x, y }) => `${baseActor.name} ${x} ${y}`).sort();

onBothVersions("Adjusting the adventure", (generation) => {
  test("a fight grows for a stronger party, stays on a second click, and returns to its written cast", async () => {
    const world = await openAdventure(generation);
    const { sceneOf, enemiesOn, stored, setParty, adjust, verdictOn } = world;
    const written = placesOf(enemiesOn("road"));
    await setParty(READY, 4);
    expect(await adjust("road")).toMatch(
      /^The Toll Road now has .+, in place of .*Scavenger.+\. Forecast for Outrider, .+: Easy\. The party wins \d+%/,
    );
    expect(await verdictOn("road")).toBe("easy");
    expectWellPlaced(world, "road");
    const once = stored("road");
    expect(await adjust("road")).toMatch(/^Nothing changed in The Toll Road/);
    expect(stored("road")).toBe(once);

    await setParty(READY, 1);
    await adjust("road");
    expect(placesOf(enemiesOn("road"))).toEqual(written);
    expect(enemiesOn("road").filter(({ name }) => /Veteran|Elite|Champion/.test(name))).toEqual([]);
    expect(sceneOf("road").tokens.getName("Tinker").hidden).toBe(true);
  }, 90_000);

  test("a linked enemy and one that carries the GM's loot stay, and neither is doubled", async () => {
    const { stage, enemiesOn, setParty, adjust } = await openAdventure(generation);
    const written = placesOf(enemiesOn("road"));
    const [linked, ...others] = enemiesOn("road");
    await stage.play(linked.update({ actorLink: true }));
    for (const { actor } of others)
      await stage.play(actor.createEmbeddedDocuments("Item", [{ name: "Key", type: "gear" }]));
    await setParty(["outrider", "vanguard"], 1);
    await adjust("road");
    expect(placesOf(enemiesOn("road"))).toEqual(written);
  }, 90_000);

  test("an enemy that the GM has added stays, though the fight has others of its kind", async () => {
    const { stage, sceneOf, enemiesOn, setParty, adjust } = await openAdventure(generation);
    const written = enemiesOn("road");
    const copy = { ...written.at(-1).toObject(), x: 0, y: 0 };
    const [added] = await stage.play(sceneOf("road").createEmbeddedDocuments("Token", [copy]));
    await setParty(["outrider", "vanguard"], 1);
    await adjust("road");
    expect(enemiesOn("road")).toContain(added);
    expect(enemiesOn("road").length).toBeLessThan(written.length);
  }, 90_000);

  test("it explains why it does nothing with no party, in a combat, after the fight, or with its scene gone", async () => {
    const { stage, game, globals, sceneOf, enemiesOn, stored, setParty, adjust } = await openAdventure(generation);
    const before = stored("pump");
    expect(await adjust("pump")).toMatch(/^There is no party/);
    await setParty(["outrider"], 1);
    const combat = await stage.play(globals.Combat.create({ scene: sceneOf("pump").id }));
    await stage.play(combat.startCombat());
    expect(await adjust("pump")).toMatch(/^A combat is running on The Pump House/);
    expect(stored("pump")).toBe(before);
    await stage.play(globals.armorGrade.damage([enemiesOn("road")[0]], { flat: 99, type: "force" }));
    expect(await adjust("road")).toMatch(/^Road Bandit 1 has been defeated/);
    await stage.play(game.actors.getName("Husk").delete());
    expect(await adjust("yard")).toMatch(/^An enemy of The Fuel Yard has been deleted/);
    await stage.play(sceneOf("gate").delete());
    expect(await adjust("gate")).toMatch(/^This world does not have that scene/);
  });

  test("a player who reads the journal has no button, and the Warlord calls the adventure's own Raider", async () => {
    const { stage, game, globals, sceneOf, enemiesOn } = await openAdventure(generation);
    const player = await stage.join("player");
    await stage.play(game.journal.get(ADVENTURE.journal).update({ "ownership.default": 2 }));
    await stage.play(player.game.journal.get(ADVENTURE.journal).sheet.render(true));
    const journal = topWindow(stage, player);
    expect(journal.text()).toContain("Forecast: fair");
    expect([journal.all(".ag-link-adjust"), journal.text().match(/\[\[/)]).toEqual([[], null]);

    const warlord = sceneOf("gate").tokens.getName("Warlord");
    const actors = game.actors.size;
    const combat = await stage.play(globals.Combat.create({ scene: sceneOf("gate").id }));
    const { id: tokenId, actorId } = warlord;
    await stage.play(combat.createEmbeddedDocuments("Combatant", [{ tokenId, actorId, sceneId: sceneOf("gate").id }]));
    await stage.play(combat.startCombat());
    await stage.play(globals.armorGrade.damage([warlord], { flat: 39, type: "force" }));
    const raiders = enemiesOn("gate").filter(({ baseActor }) => baseActor === game.actors.getName("Raider"));
    expect([raiders.length, combat.combatants.size, game.actors.size]).toEqual([3, 2, actors]);
    expect(warlord.actor.effects.map(({ name }) => name)).toEqual(["Shed the Plate"]);
  });

  for (const [key, { name, level, verdict }] of Object.entries(SCENES)) {
    slowTest(
      `${name} stays for the ready party, and is ${verdict} for three, and for five of level 7`,
      async () => {
        const world = await openAdventure(generation);
        const { sceneOf, setParty, adjust, verdictOn } = world;
        const lasting = () =>
          sceneOf(key).tokens.filter(({ actor }) => actor.system.boss || actor.system.merchant?.sells);
        const before = lasting();
        await setParty(READY, level);
        expect(await adjust(key)).toMatch(/^Nothing changed/);
        for (const [keys, at] of [
          [READY.slice(0, 3), level],
          [[...READY, "medic"], 7],
        ]) {
          await setParty(keys, at);
          expect(await adjust(key)).toMatch(new RegExp(`now has .+: ${verdict}\\. The party wins`, "i"));
          expect(await verdictOn(key)).toBe(verdict);
          expect(lasting()).toEqual(before);
          expectWellPlaced(world, key);
        }
      },
      180_000,
    );
  }

  slowTest(
    "a token that the GM has changed stays and counts, and two GMs' clicks make one change",
    async () => {
      const { stage, sceneOf, enemiesOn, stored, setParty, adjust, verdictOn } = await openAdventure(generation);
      const warlord = sceneOf("gate").tokens.getName("Warlord");
      const raider = sceneOf("gate").tokens.getName("Raider 1");
      await stage.play(warlord.actor.update({ "system.toughness": 2 }));
      await stage.play(raider.actor.update({ "system.health.value": 5 }));
      await setParty(READY, 4);
      const other = await stage.join("gm");
      await stage.play(other.game.journal.get(ADVENTURE.journal).sheet.render(true));
      topWindow(stage, other).all(".ag-link-adjust")[3].click();
      await adjust("gate");
      await stage.table.settle();
      const once = stored("gate");
      expect(await adjust("gate")).toMatch(/^Nothing changed/);
      expect([stored("gate"), await verdictOn("gate")]).toEqual([once, "fair"]);
      expect(enemiesOn("gate").filter(({ actor }) => actor.system.boss)).toEqual([warlord]);
      expect([raider.name, raider.actor.system.health.value]).toEqual(["Raider 1", 5]);
      // The server refuses the second of two tokens with one id, which is how only one is made.
      const { errors } = stage.table;
      errors.splice(0, Infinity, ...errors.filter(({ kind }) => kind !== "duplicate"));
    },
    180_000,
  );
});
