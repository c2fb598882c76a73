/**
 * The files in format-3/ and format-4/ were saved by those world formats in mid-fight. `seen` has what that version showed,
 * and what its Undo gave.
 * - Format 3 had no GM online. Wren, a level-7 Vanguard with Quick Hands, had 4 added to her grade, and a baton was on its
 *   way to a friend.
 * - In format 4 Wren Braced, in a suit with a mod that grants a power, beside a Veteran Raider, a dying ally, and a
 *   merchant who had sold her a round.
 */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { openStage } from "../support/table.ts";
import { seenBy, tokensIn } from "./support.ts";

const saved = (format, name) =>
  JSON.parse(readFileSync(new URL(`format-${format}/${name}.json`, import.meta.url), "utf8"));

describe.each([
  [13, 13],
  [13, 14],
  [14, 14],
])("Saved on v%i and opened on v%i", (savedOn, generation) => {
  /** Opens the world, and holds it to what it showed before and after an Undo. */
  async function reopened(format) {
    const { values, undone, hit } = saved(format, `seen-v${savedOn}`);
    const stage = await openStage(generation, { world: saved(format, `campaign-v${savedOn}`) });
    const { game, globals } = stage.gm;
    expect(seenBy(stage.gm)).toEqual(values);
    await stage.play(globals.armorGrade.undo(game.messages.get(hit)));
    expect(seenBy(stage.gm)).toEqual(undone);
    expect(undone).not.toEqual(values);
    return { stage, game, wren: game.actors.getName("Wren") };
  }

  test("a format 3 world is whole, and keeps a high grade until its GM asks for the limit", async () => {
    const { stage, game, wren } = await reopened(3);
    const before = wren.system.derived.grade.total;
    await stage.play(game.settings.set("armor-grade", "houseRules", {}));
    expect([before, wren.system.derived.grade.total]).toEqual([9, 7]);
  });

  test("a format 4 world is whole, and its round plays on", async () => {
    const { stage, game, wren } = await reopened(4);
    for (let turn = 0; turn < 3; turn++) await stage.play(game.combat.nextTurn());
    expect({
      manoeuvres: wren.effects.size,
      allyTurns: tokensIn(stage.gm).getName("Guide").actor.system.life.turns,
      merchant: { ...game.actors.getName("Tinker").system.merchant },
      catalogue: game.settings.get("armor-grade", "houseRules").catalogue,
    }).toEqual({ manoeuvres: 0, allyTurns: 2, merchant: { sells: true, markup: 25 }, catalogue: false });
  });
});
