import { expect, test } from "vitest";
import { adding } from "../sheets/support.ts";
import {
  cardsOf,
  cardText,
  drawn,
  effectNames,
  onBothVersions,
  select,
  shotgun,
  skirmish,
  weapon,
} from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const knack = (...keys) => ({
  name: "Knack",
  type: "feature",
  effects: keys.map((key) => adding(`bonuses.${key}`, true)),
});
const pistol = weapon("Pistol", { dice: "1d4", type: "piercing" });
const tagsOn = (tab, card) =>
  [...drawn(tab, card).querySelectorAll(".ag-tags > *")].map((tag) => tag.textContent.trim());
const readsCritical = (tab, card) => drawn(tab, card).querySelector(".ag-total.ag-critical") !== null;

onBothVersions("Changed dice at the table", (generation) => {
  test("Fuse and then Grow change what is rolled, and the card and the odds say so", async () => {
    const { stage, gm, player, hero, raider, attack } = await skirmish(generation, {
      items: [shotgun(), knack("fuse", "grow")],
      raider: { armor: { class: "heavy" } },
    });
    const card = await attack("Shotgun", [15, 10, 5]);
    expect([tagsOn(player, card), raider.health]).toEqual([["2d10 Piercing", "Kinetic", "Fuse", "Grow"], 10]);
    const odds = await stage.play(
      gm.globals.armorGrade.odds(hero.actor(gm).items.getName("Shotgun"), raider.token(gm)),
    );
    // 10 to 19 hit, and each d10 keeps 6 to 10. A 20 rolls 4d10, of which armor stops none.
    expect(odds.mean).toBeCloseTo(0.5 * 2 * 4 + 0.05 * 22, 9);
  });

  test("a Keen 19 is critical where it hits: for each target, an added one, and by a GM's ruling", async () => {
    const { stage, gm, player, hero, raider, attack, click } = await skirmish(generation, {
      items: [pistol, knack("keen")],
      raider: { armor: { class: "heavy" } },
    });
    const ghost = await stage.creature({ name: "Ghost", system: { abilities: { dex: 9 } } });
    const oddsOn = (creature) =>
      stage.play(gm.globals.armorGrade.odds(hero.actor(gm).items.getName("Pistol"), creature.token(gm)));
    expect([(await oddsOn(raider)).critical, (await oddsOn(ghost)).critical]).toEqual([0.1, 0.05]);

    const missed = await attack("Pistol", [19, 2, 3], { at: [ghost] });
    expect([readsCritical(player, missed), ghost.health, tagsOn(player, missed).at(-1)]).toEqual([false, 20, "Keen"]);
    await click(gm, missed, "hit");
    expect([readsCritical(player, missed), ghost.health]).toEqual([true, 15]);
    await stage.play(select(gm, raider));
    gm.dice(19);
    await click(gm, missed, "addTargets");
    expect(raider.health).toBe(15);

    const both = await attack("Pistol", [19, 19, 1, 1], { at: [ghost, raider] });
    expect([ghost.health, raider.health, cardText(player, both)]).toEqual([
      15,
      13,
      expect.stringMatching(/Critical Raider.*Ghost Attack roll 19 Miss/),
    ]);
  });

  test("players learn that an NPC is Keen only from a 19 that hits, and never from what", async () => {
    const { gm, player, hero, raider, attack } = await skirmish(generation, {
      raider: { items: [pistol, knack("keen", "grow")] },
    });
    const shoot = (...faces) => attack("Pistol", faces, { tab: gm, by: raider, at: [hero] });
    const plain = await shoot(18, 6);
    expect([tagsOn(gm, plain).slice(2), tagsOn(player, plain).slice(2)]).toEqual([["Grow", "Keen"], ["Grow"]]);
    const critical = await shoot(19, 1, 1);
    expect([readsCritical(player, critical), tagsOn(player, critical).at(-1)]).toEqual([true, "Keen"]);
    expect(cardText(player, critical)).not.toContain("Knack");
  });
});

onBothVersions("A character's trigger that helps its owner", (generation) => {
  const helping = (name, trigger, system, more) => weapon(name, [], { kind: "power", trigger, ...system }, more);

  slowTest("is a button on the hit, and heals or gives its effect to its owner", async () => {
    const boon = { effects: [{ ...adding("bonuses.ap", 1), type: "onHit", system: { turns: 1 } }] };
    const items = [
      helping("Rally", "halfHealth", { action: "heal", healing: "3" }),
      helping("Grit", "hitInMelee", { action: "effect", check: { helps: true } }, boon),
      helping("Shrug", "stopped", { action: "heal", healing: "1" }),
    ];
    const club = weapon("Club", { dice: "1d12", type: "bludgeoning" }, { kind: "melee" });
    const { stage, gm, player, hero, raider, attack, click } = await skirmish(generation, {
      items,
      hero: { armor: { class: "medium" } },
      raider: { items: [club, pistol] },
    });
    await stage.play(gm.game.combats.get(await stage.combat([raider, hero])).startCombat());
    const strike = (name, face) => attack(name, [18, face], { tab: gm, by: raider, at: [hero] });
    const hit = await strike("Club", 12);
    await click(player, hit, "fireTrigger");
    await click(player, hit, "fireTrigger");
    await click(player, await strike("Pistol", 1), "fireTrigger");
    expect([hero.health, effectNames(hero), raider.health, effectNames(raider)]).toEqual([12, ["Boon"], 20, []]);
    expect(cardText(player, cardsOf(player).at(-1))).toMatch(
      /Shrug Hero · Its armor stops every die Heals 1 Hero 1 Hits healed/,
    );
  });
});
