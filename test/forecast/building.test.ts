import { expect, test } from "vitest";
import { answerOf, readWishes } from "../../src/forecast/search/request.ts";
import { searchFights } from "../../src/forecast/search/search.ts";
import { finish } from "../../src/forecast/search/wishes.ts";
import { candidateNamed, fighterNamed, usualCandidates } from "../../src/packs/fighters.ts";
import { ACTOR_PACKS } from "../../src/packs/index.ts";
import { say } from "../../tools/words.ts";
import { use } from "../sheets/support.ts";
import { lastNotice, onBothVersions, openStage, select, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";
import { imported, openForecast, packed } from "./support.ts";

const plain = (answer) => JSON.parse(JSON.stringify(answer));
const ask = async (stage, request, options) =>
  plain(await stage.play(stage.gm.globals.armorGrade.forecast(request, options)));

const club = (dice) => weapon("Club", { dice, type: "bludgeoning" }, { attackBonus: 4 });

const npc = (stage, name, health, more = {}) => {
  const system = { health: { value: health, max: health }, ...more.system };
  return stage.play(stage.gm.globals.Actor.create({ name, type: "npc", items: [club("1d4")], ...more, system }));
};

/** One hero, and a folder of three weak enemies, one of them in a subfolder. The window is open on that folder. */
async function den(generation) {
  const stage = await openStage(generation);
  const { gm } = stage;
  const hero = await stage.creature({ name: "Hero", type: "character", health: 24, items: [club("2d8")] });
  const folderOf = (name, folder) => stage.play(gm.globals.Folder.create({ name, type: "Actor", folder }));
  const { id: folder } = await folderOf("Den", null);
  const { id: cellar } = await folderOf("Cellar", folder);
  const rat = await npc(stage, "Rat", 4, { folder });
  await npc(stage, "Bat", 6, { folder });
  await npc(stage, "Toad", 9, { folder: cellar });
  const window = await openForecast(stage);
  await window.click("Build a Fight");
  await window.type("want", "hard");
  await window.type("from", `Folder.${folder}`);
  const fights = () => window.all(".ag-fight").map((root) => use(stage, gm, root));
  return { stage, gm, hero, rat, folder, window, fights };
}

const rowsOf = (fight) => fight.all(".ag-line-name").map(({ textContent }) => textContent);

const sideOf = (window, side) =>
  window
    .all(`[data-side=${side}] li`)
    .map((row) => `${row.querySelector("strong").textContent} × ${row.querySelector(".ag-line-name").textContent}`);

/**
 * Starts a search, and acts once its bar has moved. The table's clock stands still while code runs, so the tab's is made
 * to run on, or else the search would never hand the page back. Resolves to how often the clock was read after the act.
 */
async function interrupt({ stage, gm, window }, act) {
  const { Date: clock, setTimeout: later } = gm.globals;
  const { now } = clock;
  let readings = 0;
  let readingsAtAct = 0;
  clock.now = () => now.call(clock) + readings++;
  function watch(resolve) {
    if (!(Number(window.all("progress")[0]?.getAttribute("value")) > 0.1)) return void later(() => watch(resolve), 0);
    readingsAtAct = readings;
    resolve(act());
  }
  window.all("[data-action=build]")[0].click();
  await stage.play(new Promise(watch));
  clock.now = now;
  return readings - readingsAtAct;
}

onBothVersions("Building a fight", (generation) => {
  test("a GM gets three fights from a folder, keeps a row, opens one, and places one once", async () => {
    const { stage, gm, folder, window, fights } = await den(generation);
    await npc(stage, "Friend", 5, { folder, system: { ally: true } });
    await window.click("Build Three Fights");
    const first = fights().map(rowsOf);
    expect(fights().map((fight) => fight.text("header > strong"))).toEqual(["Hard", "Hard", "Hard"]);
    expect(new Set(first.map(String)).size).toBe(3);
    for (const row of first.flat()) expect(row).toMatch(/ (Rat|Bat|Toad)$/);
    for (const fight of fights()) expect(fight.text()).toMatch(/Party wins ?\d+% ?Rounds ?\d\.\d.*\w\. Open/);

    const [kept] = first.find((rows) => rows.length > 1);
    await window.click(`Keep ${kept}`);
    await window.click("Ask Again");
    const second = fights().map(rowsOf);
    for (const rows of second) expect(rows).toContain(kept);
    expect(second.some((rows) => !first.map(String).includes(String(rows)))).toBe(true);

    await fights()[0].click("Open in Forecast");
    expect([sideOf(window, "foes"), fights()]).toEqual([second[0], []]);
    expect(window.text(".ag-forecast-result .ag-verdict > strong")).toBe("Hard");

    await window.click("Build a Fight");
    const { tokens } = gm.game.scenes.contents[0];
    const place = fights()[0].control("Place on Scene");
    for (const detail of [1, 1])
      place.dispatchEvent(Object.assign(new gm.globals.Event("click", { bubbles: true }), { button: 0, detail }));
    await stage.play(null);
    const names = second[0].flatMap((row) => Array(Number.parseInt(row)).fill(row.split(" × ")[1]));
    const rankedName = ({ actor, baseActor }) =>
      [actor.items.find(({ system }) => system.kind === "rank")?.name, baseActor.name].join(" ").trim();
    expect(tokens.contents.slice(1).map(rankedName)).toEqual(names);
    expect(fights()[0].control("Placed").disabled).toBe(true);
  });

  test("a friendly NPC and the party's turret are offered only if named, and are then placed as hostile", async () => {
    const stage = await openStage(generation);
    const { game, globals } = stage.gm;
    await stage.creature({ name: "Hero", type: "character", health: 24, items: [club("2d8")] });
    const { uuid } = game.packs.get("armor-grade.objects").index.getName("Tripod Turret");
    const turret = game.actors.fromCompendium(await stage.play(globals.fromUuid(uuid)));
    await stage.play(globals.Actor.create({ ...turret, prototypeToken: { disposition: -1 } }));
    const sheriff = await npc(stage, "Sheriff", 9, { prototypeToken: { disposition: 1 } });
    await npc(stage, "Rat", 4);
    const window = await openForecast(stage);
    const fights = () => window.all(".ag-fight").map((root) => use(stage, stage.gm, root));
    await window.click("Build a Fight");
    await window.type("want", "hard");
    await window.type("from", "world");
    await window.click("Build Three Fights");
    expect(fights().flatMap(rowsOf).join()).toMatch(/^([^,]+ Rat,?)+$/);
    await window.drop({ type: "Actor", uuid: sheriff.uuid }, ".ag-forecast-fights");
    await window.click("Ask Again");
    await fights()[0].click("Place on Scene");
    const placed = game.scenes.contents[0].tokens.filter(({ actorId }) => actorId === sheriff.id);
    expect([...new Set(placed.map(({ disposition }) => disposition))]).toEqual([-1]);
  });

  test("fights go out of date when the party or an enemy changes, and are then not placed", async () => {
    const { stage, gm, hero, rat, window, fights } = await den(generation);
    await window.drop({ type: "Actor", uuid: rat.uuid }, ".ag-forecast-fights");
    await window.click("Build Three Fights");
    expect(fights().flatMap(rowsOf).join()).toMatch(/^([^,]+ Rat,?)+$/);
    const setHealth = (value) => stage.play(hero.token(gm).actor.update({ "system.health.value": value }));
    await setHealth(5);
    expect(window.text(".ag-forecast-fights [role=alert]")).toMatch(/changed since you asked/);
    expect(fights()[0].text()).toMatch(/^Out of date[^%]*$/);
    expect(fights()[0].control("Place on Scene").disabled).toBe(true);
    await stage.play(gm.globals.armorGrade.heal(hero.token(gm), 100));
    expect(fights()[0].text("header > strong")).toBe("Hard");
    await stage.play(rat.delete());
    expect(fights()[0].text("header > strong")).toBe("Out of date");
  });

  slowTest("a world's enemy that differs from the compendium's takes its place, and an ally does not", async () => {
    const { stage, gm, window, fights } = await den(generation);
    const own = await npc(stage, "Scavenger", 7);
    await npc(stage, "Raider", 7, { system: { ally: true } });
    const drop = async (name, where) => window.drop({ type: "Actor", uuid: (await packed(stage, name)).uuid }, where);
    const lastPlaced = () => gm.game.scenes.contents[0].tokens.contents.at(-1).baseActor;
    await drop("Scavenger", ".ag-forecast-fights");
    await window.click("Build Three Fights");
    await fights()[0].click("Place on Scene");
    expect(lastPlaced()).toBe(own);
    expect(window.text(".ag-forecast-result .ag-verdict > strong")).toBe("Hard");
    expect(gm.notices.filter(({ text }) => /differs/.test(text))).toEqual([]);
    await drop("Raider", "[data-side=foes]");
    await window.click("Place 1 on Scene");
    expect([lastPlaced().name, lastPlaced().system.ally]).toEqual(["Raider", false]);
  });

  test("a search shows progress, and stops when it is cancelled or the window is closed", async () => {
    const table = await den(generation);
    const { stage, window, fights } = table;
    const list = window.control("length");
    // A search that went on would read the clock after each of its thousands of fights.
    expect(await interrupt(table, () => window.control("Cancel").click())).toBeLessThan(1000);
    expect([fights(), window.all("progress"), window.control("length") === list]).toEqual([[], [], true]);
    expect(await interrupt(table, () => window.root.querySelector("[data-action=close]").click())).toBeLessThan(1000);
    expect((await openForecast(stage)).all(".ag-fight, progress")).toEqual([]);
  });

  test("it says why nothing fits, and refuses to draw on a character or to build for nobody", async () => {
    const { stage, gm, hero, window } = await den(generation);
    await window.type("from", "chosen");
    await window.click("Build Three Fights");
    expect(window.text("[role=alert]")).toMatch(/none of the enemies to draw on/);
    await window.drop({ type: "Actor", uuid: hero.token(gm).actor.uuid }, ".ag-forecast-request");
    expect(lastNotice(gm)).toMatch(/Hero is on the party's side/);
    await window.type("choose", (await npc(stage, "Dragon", 900, { items: [club("9d12")] })).uuid);
    await window.type("want", "easy");
    await window.click("Ask Again");
    expect(window.text("[role=alert]")).toMatch(/^Nothing fits: .*too hard/);
    await window.click("One Hero fewer");
    await window.click("Ask Again");
    expect(lastNotice(gm)).toMatch(/Add a character to the party first/);
  });

  test("the search is told the limit on enemies, and whose moment it should be", async () => {
    const { stage, gm, window } = await den(generation);
    const moth = await npc(stage, "Moth", 1, {
      items: [weapon("Wing", { flat: 1, type: "force" }, { attackBonus: -20 })],
    });
    await window.drop({ type: "Actor", uuid: moth.uuid }, ".ag-forecast-fights");
    await window.type("mostEnemies", "2");
    await window.click("Build Three Fights");
    expect(window.text("[role=alert]")).toMatch(/up to 2 enemies, was too easy/);
    const { actor } = (await stage.creature({ name: "Sleeper", type: "character" })).token(gm);
    await stage.play(actor.update({ "system.health.value": 0 }));
    await window.type("add-party", actor.uuid);
    await window.type("moment", actor.uuid);
    await window.click("Ask Again");
    expect(window.text("[role=alert]")).toMatch(/Sleeper is not standing/);
  });

  test("the folders on offer are the compendium's, and the world's that hold an enemy", async () => {
    const { stage, gm, window } = await den(generation);
    const { id: folder } = await stage.play(gm.globals.Folder.create({ name: "Town", type: "Actor" }));
    await npc(stage, "Friend", 5, { folder, system: { ally: true } });
    await npc(stage, "Trader", 5, { folder, system: { merchant: { sells: true } } });
    await npc(stage, "Pet", 5, { folder, ownership: { default: 3 } });
    await stage.play(gm.globals.Actor.create({ name: "Crate", type: "object", folder }));
    const names = (group) => window.all(`[name=from] [label="${group}"] option`).map(({ text }) => text);
    expect(names("This world")).toEqual(["All of this world", "Den", "Den / Cellar"]);
    expect(names("Compendium").slice(1)).toEqual(ACTOR_PACKS.enemies.folders.map(({ name }) => name));
  });

  test("an ally is in the first party, and on its side whatever its token's disposition", async () => {
    const stage = await openStage(generation);
    const hero = await stage.creature({ name: "Hero", type: "character" });
    const guide = await stage.creature({ name: "Guide", system: { ally: true }, token: { disposition: -1 } });
    const raider = await stage.creature({ token: { disposition: -1 } });
    const window = await openForecast(stage);
    expect(sideOf(window, "party")).toEqual(["1 × Hero", "1 × Guide"]);
    await window.click("One Guide fewer");
    select(stage.gm, hero, guide, raider);
    await window.click("From Selected");
    expect([sideOf(window, "party"), sideOf(window, "foes")]).toEqual([["1 × Hero", "1 × Guide"], ["1 × Raider"]]);
  });

  test("the API names a world's enemy by UUID if its name means the compendium's, and reads that back", async () => {
    const stage = await openStage(generation);
    const raider = await npc(stage, "Raider", 4);
    const party = ["Outrider"];
    const request = { party, want: "hard", from: [raider], keep: [`Veteran ${raider.uuid}`], mostKinds: 1 };
    await expect(ask(stage, { ...request, want: "tough" })).rejects.toThrow(/want is wrong/);
    await expect(ask(stage, { ...request, keep: [`Grand ${raider.uuid}`] })).rejects.toThrow(/keep.0/);
    const built = await ask(stage, { ...request, keep: [] }, { fights: 100 });
    expect(built.chosen).toEqual([expect.stringContaining(raider.uuid)]);
    const again = await ask(stage, { party, foes: built.chosen }, { fights: 100 });
    expect(built).toMatchObject({ ...again, verdict: "hard" });
    const ranked = await ask(stage, { party, foes: [`2 Veteran ${raider.uuid}`] }, { fights: 1 });
    expect(ranked.foes.map(({ name }) => name)).toEqual(["Veteran Raider", "Veteran Raider"]);
  });

  slowTest("the API builds the command's fights, though the world has twins of the compendium's enemies", async () => {
    const stage = await openStage(generation);
    await imported(stage, "Raider");
    await imported(stage, "Scavenger", { name: "Scavenger (Copy)" });
    await npc(stage, "Friend", 5, { system: { ally: true } });
    const request = { party: ["Outrider, level 4", "Vanguard, level 4"], want: "hard" };
    const options = { fights: 100, seed: 3 };
    const lookups = { fighter: fighterNamed, candidate: candidateNamed, pool: usualCandidates };
    const found = finish(searchFights({ ...(await readWishes(request, lookups)), ...options }));
    expect(found.offers).toHaveLength(3);
    expect(await ask(stage, request, options)).toEqual({ name: "", ...plain(answerOf(found, say)) });
  });
});
