import { expect, test } from "vitest";
import { openParty } from "../campaign/support.ts";
import { dragOf, dropOnToken, sheetOf } from "../sheets/support.ts";
import { drawn, onBothVersions, openStage, textOf, weapon } from "../support/table.ts";

/** A made-up language with no Latin letters, so that any English that is left shows. */
const translate = (text) =>
  text.replace(/\{\w+\}|[a-z]/gi, (match) =>
    match.length > 1 ? match : String.fromCharCode(0x3cf + match.toLowerCase().charCodeAt(0)),
  );

/** What users type here is in Greek, for the same reason. Dice keep their `d`. */
const englishIn = (element) => {
  const labels = [...element.querySelectorAll("*")].flatMap((each) =>
    ["aria-label", "data-tooltip-text", "placeholder", "alt"].map((name) => each.getAttribute(name) ?? ""),
  );
  return [...new Set([textOf(element), ...labels].join(" ").match(/\b(?!(?:I|V|X)+\b|and\b)[a-z]{2,}\b/gi))];
};

onBothVersions("One file translates the interface", (generation) => {
  async function mixedTable() {
    const stage = await openStage(generation);
    const items = [
      weapon("Ξίφος", { dice: "2d6", type: "slashing", element: "fire" }),
      { name: "Σχοινί", type: "gear", system: { price: 4 } },
      { name: "Θυμός", type: "feature", system: { uses: { max: 2, recovery: "short" } } },
    ];
    const hero = await stage.creature({ name: "Ήρως", type: "character", owner: "player", items });
    const friend = await stage.creature({
      name: "Φίλος",
      type: "character",
      owner: "player2",
      token: { x: 100, y: 0 },
    });
    const raider = await stage.creature({ name: "Εχθρός", items, system: { stacks: { burning: 1, chilled: 2 } } });
    return { stage, gm: stage.gm, hero, friend, raider, reader: await stage.join("gm2", { translate }) };
  }

  test("every card that was posted in English is read in the reader's own language", async () => {
    const { stage, gm, hero, friend, raider, reader } = await mixedTable();
    const { armorGrade } = gm.globals;
    const actor = hero.actor(gm);
    await stage.play(gm.game.combats.get(await stage.combat([raider, hero, friend])).startCombat());
    await stage.play(armorGrade.attack(actor.items.getName("Ξίφος"), { targets: [raider.token(gm)] }));
    await stage.play(armorGrade.heal(raider.token(gm), "1d4"));
    await stage.play(armorGrade.check([hero.token(gm), raider.token(gm)], { name: "perception", difficulty: 12 }));
    await stage.play(
      armorGrade.damage(raider.token(gm), { flat: 1, type: "cold", check: { name: "dex", difficulty: 9 } }),
    );
    const fall = await stage.play(armorGrade.damage(friend.token(gm), { flat: 99, type: "force" }));
    await stage.play(drawn(gm, fall).querySelector("[data-card-action=stabilise]").click());
    await stage.play(actor.items.getName("Θυμός").use());
    await stage.play(actor.rest());
    await stage.play(dropOnToken(gm, friend, dragOf(actor.items.getName("Σχοινί"))));
    await stage.play((await sheetOf(stage, gm, actor)).root.querySelector("[data-key=stealth]").click());
    await stage.play(raider.token(gm).update({ hidden: true }));
    await stage.play((await sheetOf(stage, gm, raider.actor(gm))).root.querySelector("[data-key=dex]").click());
    await stage.play(
      raider
        .actor(gm)
        .items.getName("Ξίφος")
        .use({ targets: [hero.token(gm)] }),
    );

    const messages = reader.game.messages.contents;
    const kinds = new Set(messages.map(({ system }) => system.request.kind));
    expect([...kinds].map(String).sort()).toEqual([
      "attack",
      "check",
      "hazard",
      "heal",
      "item",
      "line",
      "rest",
      "roll",
      "stabilise",
      "transfer",
      "turn",
    ]);
    expect(messages.flatMap((message) => englishIn(drawn(reader, message).querySelector(".ag-card")))).toEqual([]);
    expect(messages.map(({ alias }) => alias).filter((alias) => alias !== "gm" && /[a-z]/.test(alias))).toEqual([]);
  });

  test("so are the statuses that another's tab drew, the sheets and the party's page", async () => {
    const { stage, gm, hero, raider, reader } = await mixedTable();
    await stage.play(gm.globals.armorGrade.damage(hero.token(gm), { flat: 99, type: "cold" }));
    await stage.play(hero.actor(gm).toggleStatusEffect("soaked"));
    const names = hero.actor(reader).effects.map(({ name }) => name);
    expect([names.length, names.filter((name) => /[a-z]/i.test(name))]).toEqual([3, []]);
    const documents = [hero.actor(reader), raider.actor(reader), ...hero.actor(reader).items];
    const windows = [];
    for (const document of documents) windows.push(await sheetOf(stage, reader, document));
    windows.push(await openParty(stage, reader));
    // The text editor is Foundry's own, and ranks are documents, which are translated with their compendium.
    const foreign = 'prose-mirror, [name=rank] option:not([value=""])';
    for (const element of windows.flatMap((each) => each.all(foreign))) element.remove();
    expect(windows.flatMap(({ root }) => englishIn(root.querySelector(".window-content")))).toEqual([]);
  });

  test("the rules work in it", async () => {
    const { stage, hero, raider, reader } = await mixedTable();
    reader.dice(20, 15, 3, 3);
    await stage.play(reader.globals.armorGrade.check(raider.token(reader), { name: "stealth", difficulty: 12 }));
    await stage.play(
      hero
        .actor(reader)
        .items.getName("Ξίφος")
        .use({ targets: [raider.token(reader)] }),
    );
    const [asked] = reader.game.messages.contents;
    expect([asked.system.results[0].check.passed, raider.health]).toEqual([true, 14]);
  });
});
