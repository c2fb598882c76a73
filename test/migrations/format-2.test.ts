/**
 * The files in format-2/ were saved by world format 2 in mid-fight, as its GM's tab closed. A stim and some money were
 * on their way from Wren to the Vanguard. `seen` has what that version showed once a GM came back, and what its Undo gave.
 */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sheetOf, topWindow } from "../sheets/support.ts";
import { cardText, openStage } from "../support/table.ts";
import { seenBy } from "./support.ts";

const saved = (name) => JSON.parse(readFileSync(new URL(`format-2/${name}.json`, import.meta.url), "utf8"));

test.each([
  [13, 13],
  [13, 14],
  [14, 14],
])("a format 2 world saved on v%i opens whole on v%i, and plays on", async (savedOn, generation) => {
  const { values, undone, blast } = saved(`seen-v${savedOn}`);
  const stage = await openStage(generation, { world: saved(`campaign-v${savedOn}`) });
  const { gm } = stage;
  const [wren, vanguard] = ["Wren", "Vanguard"].map((name) => gm.game.actors.getName(name));
  expect(seenBy(gm)).toEqual(values);
  expect([wren.system.money, vanguard.system.money, vanguard.system.life]).toMatchObject([
    8,
    8,
    { state: "dying", turns: 3 },
  ]);
  expect(gm.game.messages.map((message) => cardText(gm, message)).join()).toMatch(
    /Frag Grenade.*Scrap Pistol.*Perception check/,
  );

  await stage.play(gm.globals.armorGrade.undo(gm.game.messages.get(blast)));
  expect(seenBy(gm)).toEqual(undone);
  await (await sheetOf(stage, gm, wren, "play")).click("Level Up");
  await topWindow(stage, gm).click("Take Back Level 3");
  expect([wren.system.level, wren.system.health.max, wren.items.getName("Hard to Kill")]).toEqual([2, 29, undefined]);
});
