import { expect, test } from "vitest";
import { lastNotice, onBothVersions, openStage, textOf, weapon } from "../support/table.ts";

const CLUB = [weapon("Club", { dice: "1d8", type: "force" })];

/** The headless page has no layout, so the test says when the tracker's line comes into view. */
function watchSight(tab) {
  const observers = new Set();
  tab.document.defaultView.IntersectionObserver = class {
    constructor(tell) {
      this.tell = tell;
    }
    observe() {
      observers.add(this);
    }
    disconnect() {
      observers.delete(this);
    }
  };
  return (isIntersecting) => observers.forEach(({ tell }) => tell([{ isIntersecting }]));
}

const lineIn = (tab) => tab.document.querySelector(".ag-tracker-chance");

async function duel(generation, others = []) {
  const stage = await openStage(generation);
  const { gm } = stage;
  const setInView = watchSight(gm);
  const hero = await stage.creature({ name: "Hero", type: "character", owner: "player", health: 8, items: CLUB });
  const raider = await stage.creature({ health: 8, items: CLUB, token: { disposition: -1 } });
  const more = [];
  for (const spec of others) more.push(await stage.creature({ health: 8, items: CLUB, ...spec }));
  const combat = gm.game.combats.get(await stage.combat([hero, raider, ...more]));
  const look = (isInView = true) => stage.play(setInView(isInView));
  const figure = () => textOf(lineIn(gm).querySelector("strong"));
  return {
    stage,
    gm,
    hero,
    raider,
    more,
    combat,
    look,
    figure,
    begin: () => stage.play(combat.startCombat()).then(() => look()),
    chance: () => Number.parseInt(figure(), 10),
    note: () => textOf(lineIn(gm).querySelector("em")),
    wound: (creature, value) => creature.actor(gm).update({ "system.health.value": value }),
  };
}

onBothVersions("The party's chance in the tracker", (generation) => {
  test("it is the forecast's, for GMs alone, writes nothing, and lasts as long as the combat", async () => {
    const { stage, gm, hero, raider, combat, look, chance } = await duel(generation);
    const player = await stage.join("player");
    expect(lineIn(gm)).toBeNull();
    await stage.play(combat.startCombat());
    const stored = () => JSON.stringify([hero.stored, raider.stored, combat, gm.game.messages.size]);
    const before = stored();
    expect(gm.imports).toEqual([]);
    await look();
    const sides = { party: [hero.actor(gm)], foes: [raider.actor(gm)] };
    const { win } = await stage.play(gm.globals.armorGrade.forecast(sides, { fights: 1000 }));
    expect(Math.abs(chance() - 100 * win)).toBeLessThanOrEqual(0.5);
    expect(stored()).toBe(before);
    expect([lineIn(player), player.imports]).toEqual([null, []]);
    await stage.play(combat.delete());
    expect(lineIn(gm)).toBeNull();
  });

  test("after a wound it is out of date until play pauses, and a move changes nothing", async () => {
    const { stage, gm, hero, raider, begin, chance, note, wound } = await duel(generation);
    await begin();
    const even = chance();
    await stage.table.run(raider.token(gm).update({ x: 900 }));
    expect(note()).toBe("");
    for (const value of [3, 2, 1]) {
      await stage.table.run(wound(hero, value));
      await stage.table.advance(1500);
      expect([chance(), note()]).toEqual([even, "out of date"]);
    }
    await stage.table.settle();
    expect(note()).toBe("");
    expect(chance()).toBeLessThan(even - 10);
  });

  test("nothing is worked out while it is out of view, or switched off", async () => {
    const { stage, gm, hero, begin, look, chance, note, wound } = await duel(generation);
    await begin();
    const even = chance();
    await look(false);
    await stage.play(wound(hero, 1));
    expect([chance(), note()]).toEqual([even, "out of date"]);
    await look();
    expect(chance()).toBeLessThan(even);
    await stage.play(gm.game.settings.set("armor-grade", "chance", false));
    expect(lineIn(gm)).toBeNull();
    await stage.play(wound(hero, 8));
    await stage.play(gm.game.settings.set("armor-grade", "chance", true));
    await look();
    expect(chance()).toBe(even);
  });

  test("neutrals, objects and the defeated are left out; the hidden count, and an ally helps", async () => {
    const others = [
      { name: "Stranger", token: { disposition: 0, hidden: true } },
      { name: "Crate", type: "object", items: [], token: { disposition: -1 } },
    ];
    const { stage, gm, more, combat, begin, chance } = await duel(generation, others);
    const [stranger] = more;
    await begin();
    const even = chance();
    expect(Math.abs(even - 50)).toBeLessThan(10);
    await stage.play(stranger.token(gm).update({ disposition: -1 }));
    expect(chance()).toBeLessThan(even - 20);
    const combatant = combat.combatants.find(({ token }) => token === stranger.token(gm));
    await stage.play(combatant.update({ defeated: true }));
    expect(chance()).toBe(even);
    await stage.play(combatant.update({ defeated: false }));
    await stage.play(stranger.actor(gm).update({ "system.ally": true }));
    await stage.play(stranger.token(gm).update({ disposition: 0 }));
    expect(chance()).toBeGreaterThan(even + 20);
  });

  test("with no enemy left, or one that a forecast refuses, it says why and raises no notice", async () => {
    const { stage, gm, raider, begin, figure, wound } = await duel(generation);
    await begin();
    const notice = lastNotice(gm);
    await stage.play(raider.actor(gm).update({ "system.health.max": 6000 }));
    expect([figure(), lineIn(gm).dataset.tooltipText]).toEqual(["—", expect.stringMatching(/has 6000 health/)]);
    await stage.play(raider.actor(gm).update({ "system.health.max": 8 }));
    expect(figure()).toMatch(/%/);
    await stage.play(wound(raider, 0));
    expect([figure(), lineIn(gm).dataset.tooltipText]).toEqual(["—", expect.stringMatching(/No enemy is left/)]);
    expect(lastNotice(gm)).toBe(notice);
  });
});
