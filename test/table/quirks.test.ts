/** Core's bugs and habits that the stand-in models, and the system's way round each. docs/foundry.md has the sources. */
import { expect, test } from "vitest";
import { adding, sheetOf } from "../sheets/support.ts";
import { builtWith } from "../support/build.ts";
import { drawn, onBothVersions, openStage, setMode, skirmish } from "../support/table.ts";

const hardened = { name: "Hardened", type: "feature", effects: [adding("bonuses.toughness", 2)] };

const EFFECT_WRITES = {
  "switched off": [0, (item) => item.effects.contents[0].update({ disabled: true })],
  deleted: [0, (item) => item.effects.contents[0].delete()],
  added: [3, (item) => item.createEmbeddedDocuments("ActiveEffect", [adding("bonuses.toughness", 1)])],
};

async function toughnessAfter(generation, write, options) {
  const { stage, gm, raider, hit } = await skirmish(generation, { raider: { items: [hardened] }, ...options });
  await stage.play(write(raider.actor(gm).items.getName("Hardened")));
  await hit(5);
  return [raider.actor(gm), raider.token(gm).baseActor].map(({ system }) => system.defense.toughness);
}

test("Q1, Q2: v13 forgets an effect on a token's inherited item, unless the token is first given the item", async () => {
  const code = await builtWith([["module/documents/effect.ts", "await adoptForEffects(this.parent)", "{}"]]);
  expect(await toughnessAfter(13, EFFECT_WRITES["switched off"][1], { patch: () => code })).toEqual([2, 2]);
});

onBothVersions("Core's quirks", (generation) => {
  test.each(Object.keys(EFFECT_WRITES))(
    "Q1, Q2: an effect that is %s on a token's item stays so after a hit",
    async (name) => {
      const [toughness, write] = EFFECT_WRITES[name];
      expect(await toughnessAfter(generation, write)).toEqual([toughness, 2]);
    },
  );

  test("a batch of updates, which shares one set of options, changes every creature's health", async () => {
    const { stage, gm, hero, raider, hit } = await skirmish(generation, { raider: { type: "character" } });
    const twins = [await stage.creature(), await stage.creature()];
    for (const creature of [hero, raider, ...twins]) await hit(9, "force", { at: [creature] });
    const system = { health: { value: 18 } };
    await stage.play(
      gm.globals.Actor.updateDocuments([hero, raider].map((each) => ({ _id: each.actor(gm).id, system }))),
    );
    await stage.play(
      gm.game.scenes.contents[0].updateEmbeddedDocuments(
        "Token",
        twins.map((each) => ({ _id: each.token(gm).id, delta: { system } })),
      ),
    );
    expect([hero, raider, ...twins].map((each) => [each.health, each.actor(gm).system.health.value])).toEqual(
      Array(4).fill([18, 18]),
    );
  });

  test("Q5: a deleted token's sheets close", async () => {
    const { stage, gm, raider } = await skirmish(generation, { raider: { items: [hardened] } });
    const item = raider.actor(gm).items.contents[0];
    for (const document of [raider.actor(gm), item, item.effects.contents[0]]) await sheetOf(stage, gm, document);
    await stage.play(raider.token(gm).delete());
    expect(gm.document.querySelectorAll(".application")).toHaveLength(0);
  });

  test("Q8: a change to its target puts no card in the log of a player who may not see it", async () => {
    const { stage, gm, player, raider, click } = await skirmish(generation);
    await setMode(gm, "gm");
    const card = await stage.play(raider.actor(gm).applyDamage({ dice: "3", type: "force" }));
    await click(gm, card, "undo");
    expect(drawn(player, card)).toBeNull();
  });

  test("Q12: Tab moves on from a card's buttons and a sheet's folds, since they count as focused", async () => {
    const { stage, gm, raider, hit } = await skirmish(generation);
    const roots = [
      drawn(gm, await hit(1)).querySelector(".ag-card"),
      (await sheetOf(stage, gm, raider.actor(gm))).root,
    ];
    const marks = roots.flatMap((root) =>
      [...root.querySelectorAll("button, summary")].map(({ dataset }) => dataset.keyboardFocus),
    );
    expect(new Set(marks)).toEqual(new Set(["true"]));
  });

  test("Q15: a new character can see, unless its data says otherwise", async () => {
    const { stage, gm } = await openStage(generation).then((opened) => ({ stage: opened, gm: opened.gm }));
    const made = [
      { type: "character" },
      { type: "npc" },
      { type: "character", prototypeToken: { sight: { enabled: false } } },
    ];
    const actors = await stage.play(gm.globals.Actor.createDocuments(made.map((data) => ({ name: "New", ...data }))));
    expect(actors.map(({ prototypeToken }) => prototypeToken.sight.enabled)).toEqual([true, false, false]);
  });

  test("Q16: an effect that gains a marker is drawn on its token", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const [effect] = await stage.play(
      raider.actor(gm).createEmbeddedDocuments("ActiveEffect", [{ name: "Tripped", img: "icons/tripped.svg" }]),
    );
    await stage.play(effect.update({ statuses: ["prone"] }));
    expect(
      gm.document.querySelectorAll(`.token[data-token-id="${raider.token(gm).id}"] img[alt*=Tripped]`),
    ).toHaveLength(1);
  });

  test("the system's sheet serves its own effects, and core's serves a module's", async () => {
    const { stage, gm, raider } = await skirmish(generation);
    const data = [{}, { flags: { dae: { stackable: true } } }, { duration: { rounds: 2 } }].map((more) => ({
      name: "Boon",
      ...more,
    }));
    const effects = await stage.play(raider.actor(gm).createEmbeddedDocuments("ActiveEffect", data));
    expect(effects.map(({ sheet }) => sheet.constructor.name)).toEqual(["EffectSheet", "ReadingSheet", "ReadingSheet"]);
    const served = Object.entries(gm.globals.CONFIG.ActiveEffect.sheetClasses).filter(
      ([, sheets]) => "armor-grade.EffectSheet" in sheets,
    );
    expect(served.map(([type]) => type).sort()).toEqual(["base", "onHit"]);
  });
});
