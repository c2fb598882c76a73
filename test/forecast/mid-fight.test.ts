/** The forecast of creatures that are already on the table. */
import { expect, test } from "vitest";
import { shells } from "../sheets/support.ts";
import { lastNotice, onBothVersions, select, shotgun, skirmish, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";
import { openForecast } from "./support.ts";

const club = (dice) => weapon("Club", { dice, type: "force" });
const ask = (stage, party, foes) => stage.play(stage.gm.globals.armorGrade.forecast({ party, foes }, { fights: 200 }));

/** A hero with only these items, and the forecast's window with the tokens of some raiders who have a club. */
async function facing(generation, count, { items = [club("1d12")], raider: spec } = {}) {
  const scene = await skirmish(generation, { hero: { items }, raider: { items: [club("1d6")], health: 12, ...spec } });
  const { stage, gm, hero, raider } = scene;
  const raiders = [raider];
  while (raiders.length < count) raiders.push(await stage.place(raider.token(gm).actorId));
  const window = await openForecast(stage);
  async function take() {
    select(gm, hero, ...raiders);
    await window.click("From Selected");
  }
  const setHealth = (creature, value) => creature.actor(gm).update({ "system.health.value": value });
  return { ...scene, raiders, window, take, setHealth };
}

onBothVersions("In mid-fight", (generation) => {
  slowTest.each([
    ["fewer", 3, /(One Raider fewer) makes this (\w+)/],
    ["more", 1, /(One more Raider) makes this (\w+)/],
  ])("one enemy %s gives the verdict that was promised, though one is wounded", async (_, count, promise) => {
    const { stage, raider, window, take, setHealth } = await facing(generation, count);
    await stage.play(setHealth(raider, 1));
    await take();
    expect(window.text(".ag-advice")).not.toContain("comes from");
    const [, button, verdict] = promise.exec(window.text(".ag-advice"));
    await window.click(button);
    expect(window.text(".ag-verdict > strong").toLowerCase()).toBe(verdict);
  });

  test("the advice to load AP rounds ends when any stack of them is loaded", async () => {
    const piercing = { ...shells(5, { ap: 3, price: 9 }), name: "AP Shells" };
    const items = [shotgun({ kind: "ranged", ammo: { kind: "shell" } }), shells(30), piercing, piercing];
    const { stage, gm, hero, raider } = await facing(generation, 1, { items, raider: { armor: { class: "heavy" } } });
    const actor = hero.actor(gm);
    const advice = async () => (await ask(stage, [actor], [raider.token(gm)])).advice.join();
    expect(await advice()).toContain("load AP Shells");
    for (const { id } of actor.items.filter(({ name }) => name === "AP Shells")) {
      await stage.play(actor.items.getName("Shotgun").update({ "system.ammo.loaded": id }));
      expect(await advice()).not.toContain("Only a critical");
    }
  });

  test("a Prone character stands up, and then fights as well as ever", async () => {
    const { stage, gm, hero } = await facing(generation, 1);
    const duel = () => ask(stage, [hero.actor(gm)], [{ kind: "npc", weapon: { parts: [] } }]);
    const standing = await duel();
    await stage.play(hero.actor(gm).toggleStatusEffect("prone"));
    expect(await duel()).toEqual(standing);
  });

  test("a combatant that is marked defeated does not fight, until the mark is taken off", async () => {
    const { stage, gm, hero, raiders, window } = await facing(generation, 2, { raider: { health: 1 } });
    const combat = gm.game.combats.get(await stage.combat([hero, ...raiders]));
    const mark = (defeated) => stage.play(combat.combatants.contents[2].update({ defeated }));
    const ranks = "No rankVeteranEliteChampion";
    const shown = () => [window.text("[data-side=foes] li"), window.text(".ag-verdict")];
    await mark(true);
    await window.click("From Combat");
    const [row, verdict] = shown();
    expect(row).toBe(`Raider ${ranks} − 1 +`);
    const tokens = raiders.map((raider) => raider.token(gm));
    expect((await ask(stage, [hero.actor(gm)], tokens)).foes[1]).toMatchObject({ health: 0, dealt: 0, dead: 1 });
    await window.drop({ type: "Actor", uuid: raiders[1].uuid }, ".ag-forecast-result");
    expect(lastNotice(gm)).toMatch(/^Raider.* is dead or defeated, and cannot fight.$/);
    await mark(false);
    expect(shown()).toEqual([`Raider ${ranks} − 2 +`, expect.not.stringContaining(verdict)]);
  });

  test("a character who is dead before the fight does not count as someone going down in it", async () => {
    const { stage, gm, hero } = await facing(generation, 1);
    await stage.play(hero.actor(gm).toggleStatusEffect("dead"));
    const { someoneDown, party } = await ask(stage, ["Vanguard", hero.actor(gm)], [{ weapon: { parts: [] } }]);
    expect([someoneDown, party[1].dealt, party[1].dead]).toEqual([0, 0, 1]);
  });

  test("hits start a new forecast only when play pauses, and a token's move draws nothing", async () => {
    const { stage, table, gm, raider, window, take, setHealth } = await facing(generation, 1, {
      raider: { health: 5 },
    });
    await take();
    const verdict = window.text(".ag-verdict");
    const parts = () => window.all(".ag-forecast-sides, .ag-forecast-result");
    const before = parts();
    const areKept = () => parts().map((part, index) => part === before[index]);
    await stage.play(raider.token(gm).update({ x: 900 }));
    expect(areKept()).toEqual([true, true]);
    for (const health of [4, 3, 2, 1]) {
      await table.run(setHealth(raider, health));
      await table.advance(1000);
    }
    expect([areKept(), window.text(".ag-verdict")]).toEqual([[true, true], verdict]);
    await table.settle();
    expect([areKept(), window.text(".ag-verdict") === verdict]).toEqual([[true, false], false]);
  });

  test("the window and the API name what is too large to forecast, and the window recovers", async () => {
    const { stage, gm, hero, raider, window, take } = await facing(generation, 1, {
      items: [club("200d100")],
      raider: { health: 999_999 },
    });
    const dice = "Hero's Club rolls 200 dice, and a forecast takes at most 50 to an attack.";
    await take();
    expect(window.text(".ag-forecast-result")).toBe(dice);
    await expect(ask(stage, [hero.actor(gm)], [raider.token(gm)])).rejects.toThrow(dice);
    await stage.play(hero.actor(gm).items.contents[0].update({ "system.parts": [{ dice: "2d100", type: "force" }] }));
    expect(window.text(".ag-forecast-result")).toBe("Raider has 999999 health, and a forecast takes at most 5000.");
    await stage.play(raider.token(gm).baseActor.update({ "system.health": { max: 5, value: 5 } }));
    expect(window.text(".ag-verdict > strong")).toMatch(/Trivial|Easy/);
  });
});
