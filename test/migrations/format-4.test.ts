/**
 * The files in format-3/ were saved by world format 3 in mid-fight, with no GM online. Wren, a level-7 Vanguard with Quick
 * Hands, had 4 added to her grade, and a baton was on its way to a friend. `seen` has what that version showed once a GM
 * came back, and what its Undo gave.
 */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openStage } from "../support/table.ts";
import { seenBy } from "./support.ts";

const saved = (name) => JSON.parse(readFileSync(new URL(`format-3/${name}.json`, import.meta.url), "utf8"));

test.each([
  [13, 13],
  [13, 14],
  [14, 14],
])("a format 3 world saved on v%i opens whole on v%i, and plays on", async (savedOn, generation) => {
  const { values, undone, hit } = saved(`seen-v${savedOn}`);
  const stage = await openStage(generation, { world: saved(`campaign-v${savedOn}`) });
  const { game, globals } = stage.gm;
  expect(seenBy(stage.gm)).toEqual(values);
  await stage.play(globals.armorGrade.undo(game.messages.get(hit)));
  expect(seenBy(stage.gm)).toEqual(undone);
  expect(undone).not.toEqual(values);

  const grade = () => game.actors.getName("Wren").system.derived.grade.total;
  const before = grade();
  await stage.play(game.settings.set("armor-grade", "houseRules", {}));
  expect([before, grade()]).toEqual([9, 7]);
});
