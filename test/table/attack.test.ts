import { expect, test } from "vitest";
import {
  cardsOf,
  cardText,
  drawn,
  effectNames,
  fillIn,
  lastNotice,
  onBothVersions,
  select,
  shotgun,
  skirmish,
  target,
  textOf,
  weapon,
} from "../support/table.ts";

const shells = (quantity, name = "Shells", more = {}) => ({
  name,
  type: "ammunition",
  system: { kind: "shells", quantity, ...more },
});
const loadedShotgun = shotgun({ ammo: { kind: "shells" } });
const stock = (hero, name) => hero.stored.items.find((item) => item.name === name).system.quantity;

onBothVersions("An attack", (generation) => {
  test("G1: a player's hit on an NPC is applied with no click by the GM", async () => {
    const { attack, raider, player } = await skirmish(generation, {
      items: [shotgun()],
      raider: { armor: { class: "medium" } },
    });
    const card = await attack("Shotgun", [15, 4, 4, 3, 1]);
    expect(raider.health).toBe(12);
    expect([...drawn(player, card).querySelectorAll(".ag-die")].map(textOf)).toEqual([
      "4",
      "4",
      "3 stopped by armor",
      "1 stopped by armor",
    ]);
    expect(card.rolls.map((roll) => roll.constructor.name)).toEqual(["Roll", "DamageRoll"]);
    expect(card.rolls[1].options).toMatchObject({ type: "piercing", delivery: "kinetic", ap: 0 });
    expect(player.floats.map(({ text }) => text)).toEqual(["−8"]);
  });

  test("the card gives the reason for each step", async () => {
    const parts = [
      { dice: "2d6", type: "slashing" },
      { dice: "1d6", type: "fire" },
    ];
    const { attack, gm } = await skirmish(generation, {
      items: [weapon("Brand", parts, { ap: 2, magic: 1 })],
      raider: { armor: { class: "heavy" }, system: { resist: ["fire"], toughness: 1 } },
    });
    const text = cardText(gm, await attack("Brand", [15, 3, 6, 5, 9]));
    for (const line of [
      "Grade 5 − AP II = 3",
      "Direct: armor does not apply",
      "Resists Fire: 5 → 2",
      "Toughness: 8 → 7",
      "Magic +1: 7 → 8",
      "Ignition 9, needs 9: catches fire",
      "Burning",
      "8 damage",
    ]) {
      expect(text).toContain(line);
    }
  });

  test("a hit that armor stops whole says so", async () => {
    const { attack, player, raider } = await skirmish(generation, {
      items: [shotgun()],
      raider: { armor: { class: "heavy" } },
    });
    expect(cardText(player, await attack("Shotgun", [15, 4, 4, 4, 4]))).toContain("Armor stops every die");
    expect(raider.health).toBe(20);
  });

  test("G2: a hit on one unlinked token leaves its siblings and the sidebar actor alone", async () => {
    const { stage, gm, raider, hit } = await skirmish(generation);
    const { actorId } = raider.token(gm);
    const siblings = [await stage.place(actorId), await stage.place(actorId)];
    await hit(8, "cold");
    expect([raider, ...siblings].map(({ health }) => health)).toEqual([12, 20, 20]);
    expect([raider, ...siblings].map(effectNames)).toEqual([["Chilled 1"], [], []]);
    expect(gm.game.actors.get(actorId).system.health.value).toBe(20);
  });

  test("a token that inherits its actor's entries is hit, and undone, on its own", async () => {
    const { stage, gm, raider, click } = await skirmish(generation);
    const base = gm.game.actors.get(raider.token(gm).actorId);
    const card = await stage.play(gm.globals.armorGrade.damage(base, { dice: "5", type: "force" }));
    const own = await stage.play(gm.globals.armorGrade.damage(raider.token(gm), { dice: "3", type: "cold" }));
    expect([base.system.health.value, raider.health]).toEqual([15, 12]);
    await click(gm, card, "undo");
    await stage.play(gm.globals.armorGrade.stacks(base, "stunned", 1));
    expect([base.system.health.value, raider.health, effectNames(raider)]).toEqual([20, 12, ["Chilled 1"]]);
    await click(gm, own, "undo");
    expect(raider.health).toBe(15);
  });

  test("G3: two linked tokens of one actor are hit once", async () => {
    const { stage, gm, raider, hit } = await skirmish(generation, { raider: { token: { actorLink: true } } });
    const twin = await stage.place(raider.token(gm).actorId, { actorLink: true });
    const card = await hit(8, "force", { at: [raider, twin] });
    expect(raider.health).toBe(12);
    expect(drawn(gm, card).querySelectorAll(".ag-row")).toHaveLength(1);
  });

  test("G4: closing the dialog rolls nothing, posts nothing and spends nothing", async () => {
    const { stage, player, hero, fire } = await skirmish(generation, { items: [loadedShotgun, shells(3)] });
    await stage.play(fire("Shotgun", [15], { dialog: true }));
    await stage.play(player.document.querySelector(".ag-attack-dialog [data-action=close]").click());
    expect(player.document.querySelector(".ag-attack-dialog")).toBeNull();
    expect([player.clearDice(), cardsOf(player), stock(hero, "Shells")]).toEqual([[15], [], 3]);
  });

  test("the dialog's choices all count, and a bad one keeps it open", async () => {
    const items = [loadedShotgun, shells(3), shells(2, "Dragon", { ap: 1, element: "fire", price: 9 })];
    const { stage, gm, player, hero, raider, fire } = await skirmish(generation, {
      items,
      raider: { armor: { class: "medium" } },
    });
    target(player, raider);
    await stage.play(fire("Shotgun", [2, 12, 1, 2, 3, 4, 6, 3], { dialog: true }));
    const form = player.document.querySelector(".ag-attack-dialog");
    await stage.play(fillIn(form, { extra: "2x6" }));
    expect(lastNotice(player)).toContain('"2x6" is not dice and whole numbers');
    await stage.play(fillIn(form, { extra: "d6", bonus: "1.5" }));
    expect(lastNotice(player)).toContain("Bonus to hit must be a whole number");

    const ammunition = hero.actor(player).items.getName("Dragon").id;
    const cover = `cover-${raider.token(player).id}`;
    await stage.play(
      fillIn(form, { bonus: "+1", mode: "advantage", ammunition, flammability: "extremely", [cover]: "half" }),
    );
    expect(cardText(gm, cardsOf(gm)[0])).toContain("Evasion 13");
    expect([raider.health, raider.stacks, stock(hero, "Shells"), stock(hero, "Dragon")]).toEqual([
      7,
      { burning: 1 },
      3,
      1,
    ]);
  });

  test("G5: two quick clicks with one round left make one attack, and dearer rounds are kept", async () => {
    const items = [loadedShotgun, shells(1), shells(5, "Slugs", { price: 9 })];
    const { stage, player, hero, fire } = await skirmish(generation, { items, latency: () => 40 });
    const clicks = await stage.play(Promise.allSettled([fire("Shotgun", []), fire("Shotgun", [])]));
    expect(clicks[1].reason.message).toBe("Shotgun cannot fire: not enough Shells.");
    expect([cardsOf(player).length, stock(hero, "Shells"), stock(hero, "Slugs")]).toEqual([1, 0, 5]);
  });

  test("G7: names stay text on cards, in dialogs and in notices", async () => {
    const name = `<img src=x onerror=alert(1)> "Ol' Bess"`;
    const items = [weapon(name, { dice: "1d4", type: "force" }, { cone: 5 })];
    const named = { name, token: { displayName: 50 } };
    const { stage, gm, raider, attack, fire, player } = await skirmish(generation, { items, raider: named });
    await attack(name, [19, 2]);
    expect(lastNotice(player)).toBe(`The area of ${name} leaves out ${name}.`);
    await stage.play(raider.token(gm).update({ x: 100 }));
    const card = await attack(name, [19, 2]);
    expect(textOf(drawn(player, card).querySelector(".ag-card-title"))).toBe(name);
    expect(textOf(drawn(player, card).querySelector(".ag-row-name"))).toBe(name);
    await stage.play(fire(name, [], { dialog: true }));
    expect(textOf(player.document.querySelector(".ag-attack-dialog .window-title"))).toBe(`Attack: ${name}`);
    expect(player.document.querySelector("img[src=x]")).toBeNull();
    expect(card.content).not.toContain("<img");
  });

  test("G8: a card outlives its weapon, its attacker's token and its target", async () => {
    const { stage, gm, hero, raider, hit, click } = await skirmish(generation);
    const card = await hit(8);
    await stage.play(hero.actor(gm).items.getName("force").delete());
    await stage.play(hero.token(gm).delete());
    await click(gm, card, "half");
    expect(raider.health).toBe(16);
    expect(cardText(gm, card)).toContain("The item that was used, or its owner, is gone.");
    await stage.play(raider.token(gm).delete());
    await click(gm, card, "undo");
    expect(lastNotice(gm)).toBe("The target is gone.");
    expect(cardText(await stage.join("player2"), card)).toMatch(/Raider Hit.*4 damage The target is gone\./);
  });

  test("G12: the last grenade's blast catches those nearby, and its card still works", async () => {
    const grenade = weapon(
      "Grenade",
      { dice: "2d6", type: "piercing" },
      { action: "attack", blast: 10 },
      { type: "consumable" },
    );
    const { stage, gm, hero, raider, attack, click } = await skirmish(generation, { items: [grenade] });
    const near = await stage.creature({ token: { x: 500, y: 200 } });
    const far = await stage.creature({ token: { x: 600, y: 0 } });
    const card = await attack("Grenade", [19, 19, 3, 4]);
    expect([hero, raider, near, far].map(({ health }) => health)).toEqual([20, 13, 13, 20]);
    expect(stock(hero, "Grenade")).toBe(0);
    await click(gm, card, "undo", 1);
    expect(near.health).toBe(20);
    await expect(attack("Grenade", [])).rejects.toThrow("Grenade has no uses left.");
  });

  test("G13: an attack with no target, or no canvas, shows its rolls and is applied afterwards", async () => {
    const { stage, gm, hero, raider, click } = await skirmish(generation, {
      items: [shotgun()],
      raider: { armor: { class: "medium" } },
    });
    const blind = await stage.join("player", { noCanvas: true });
    blind.dice(15, 4, 4, 3, 1);
    const card = await stage.play(blind.globals.armorGrade.attack(hero.actor(blind).items.getName("Shotgun")));
    expect([...drawn(blind, card).querySelectorAll(".ag-total, .ag-die")].map(textOf)).toEqual([
      "Attack roll 15",
      "4",
      "4",
      "3",
      "1",
    ]);
    select(gm, raider);
    await click(gm, card, "addTargets");
    await click(gm, card, "addTargets");
    expect(raider.health).toBe(12);
  });

  test("a player may give their card its first targets, and no more", async () => {
    const { stage, player, raider, hit, click } = await skirmish(generation);
    const other = await stage.creature();
    const card = await hit(8, "force", { at: [] });
    target(player, raider);
    await click(player, card, "addTargets");
    const [first] = card.system.added;
    await stage.play(card.update({ system: { added: [first, { ...first, actor: other.uuid }] } }));
    await stage.play(card.update({ system: { added: [{ ...first, actor: other.uuid }], results: [] } }));
    expect([raider.health, other.health]).toEqual([12, 20]);
  });

  test("effects grant grade, wards, AP and Ignores Armor", async () => {
    const granting = (name, ...pairs) => ({
      name,
      type: "feature",
      effects: [{ name, transfer: true, changes: pairs.map(([key, value, mode = 2]) => ({ key, value, mode })) }],
    });
    const { stage, gm, hero, raider, hit } = await skirmish(generation, {
      items: [granting("Keen", ["system.bonuses.ap", "1"])],
      raider: {
        health: 40,
        armor: { class: "heavy" },
        // Of the 4 that is added only 2 counts, and the penalty comes off afterwards.
        items: [
          granting("Hide", ["system.bonuses.grade", "4"], ["system.bonuses.grade", "-1"], ["system.wards", "force"]),
        ],
      },
    });
    await hit(5);
    expect(raider.health).toBe(40);
    await hit(6);
    expect(raider.health).toBe(34);
    await stage.play(
      hero.actor(gm).createEmbeddedDocuments("Item", [granting("Ghost", ["system.bonuses.ignoresArmor", "true", 5])]),
    );
    await hit(1);
    expect(raider.health).toBe(33);
  });

  test("a medkit heals its user in Hits, and each in the stack has all its uses", async () => {
    const medkit = {
      name: "Medkit",
      type: "consumable",
      system: { healing: "1d4 + 1", quantity: 2, uses: { max: 2 } },
    };
    const { hero, attack, hit } = await skirmish(generation, { items: [medkit] });
    await hit(6, "necrotic", { at: [hero] });
    await attack("Medkit", [4], { at: [] });
    expect(hero.stored.system.health).toEqual({ value: 16, max: 20, necrotic: 4, mended: 1 });
    const stocks = [];
    for (let use = 0; use < 3; use++)
      stocks.push(await attack("Medkit", [1], { at: [] }).then(() => stock(hero, "Medkit")));
    expect(stocks).toEqual([1, 1, 0]);
  });

  test("what passes a limit is refused before anything is rolled", async () => {
    const { stage, gm, raider, player, attack } = await skirmish(generation, { ui: false });
    const extra = (count, dice) => ({ extra: Array.from({ length: count }, () => ({ dice, type: "force" })) });
    await expect(attack("force", [], extra(20, "1d4"))).rejects.toThrow("at most 20 damage parts");
    await expect(attack("force", [], extra(2, "100d4"))).rejects.toThrow("at most 200 dice in all");
    const scene = gm.game.scenes.contents[0];
    const crowd = Array.from({ length: 100 }, () => ({ name: "Rat", actorId: raider.token(gm).actorId }));
    await stage.play(scene.createEmbeddedDocuments("Token", crowd));
    const damage = (tokens) => stage.play(gm.globals.armorGrade.damage(tokens, { dice: "3", type: "force" }));
    await expect(damage(scene.tokens.contents.slice(1))).rejects.toThrow("at most 100 targets");
    expect(cardsOf(player)).toEqual([]);
    await damage(scene.tokens.contents.slice(2));
    expect(scene.tokens.filter(({ actor }) => actor.system.health.value === 17)).toHaveLength(100);
  });
});
