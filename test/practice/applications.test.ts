import { expect, test } from "vitest";
import { seatedTable } from "./probe.ts";

test("a dialog gives its form's values, or null when it is dismissed", async () => {
  const { table, gm } = await seatedTable(14);
  const { DialogV2 } = gm.globals.foundry.applications.api;
  const inputs = gm.globals.Handlebars.compile(
    `<input type="number" name="system.health.max" value="7"><input name="system.size" value="large">
    <select name="pick">{{selectOptions letters selected="c"}}</select>
    <input type="checkbox" name="ticked" checked><input name="off" disabled>`,
  );
  const content = inputs({ letters: { a: "A", b: "B", c: "C", d: "D" } });
  const answer = async (selector) => {
    const result = DialogV2.input({ content });
    await table.settle();
    gm.document.querySelector(`dialog ${selector}`).click();
    return table.run(result);
  };
  expect(await answer("[data-action=ok]")).toEqual({
    "system.health.max": 7,
    "system.size": "large",
    pick: "c",
    ticked: true,
  });
  expect(await answer("[data-action=close]")).toBeNull();
  expect([gm.document.querySelector("dialog"), table.errors]).toEqual([null, []]);
});

test("a sheet follows its document, and is read-only to an observer", async () => {
  const { table, gm, player, actor, settled } = await seatedTable(13);
  await settled(actor.update({ "ownership.default": 2 }));
  const inputOn = async ({ globals, game }) => {
    class Sheet extends globals.foundry.applications.sheets.ActorSheetV2 {
      _renderHTML = async () => `<input name="system.size" value="${this.actor.system.size}">`;
      _replaceHTML = (html, content) => (content.innerHTML = html);
    }
    const sheet = await settled(new Sheet({ document: game.actors.get(actor.id) }).render({ force: true }));
    return () => sheet.element.querySelector("input");
  };
  const [own, observed] = [await inputOn(gm), await inputOn(player)];
  await settled(actor.update({ "system.size": "large" }));
  expect([own().disabled, observed().value, observed().disabled]).toEqual([false, "large", true]);
  expect(table.errors).toEqual([]);
});

test("a player's macro runs from the hotbar, and a world setting reaches every tab", async () => {
  const { table, gm, player, settled } = await seatedTable(14);
  const heard = [];
  for (const { game, name } of [gm, player]) {
    game.settings.register("armor-grade", "word", {
      scope: "world",
      type: String,
      default: "",
      onChange: () => heard.push(name),
    });
  }
  for (const hook of ["createSetting", "updateSetting"]) player.globals.Hooks.on(hook, () => heard.push(hook));
  const command = `ui.notifications.info(game.settings.get("armor-grade", "word"))`;
  const macro = await settled(player.globals.Macro.create({ name: "Say", type: "script", command }));
  await settled(player.game.user.assignHotbarMacro(macro, 3));
  await settled(gm.game.settings.set("armor-grade", "word", "hello"));
  player.document.querySelector("#hotbar [data-slot='3'] button").click();
  await table.settle();
  expect([heard, player.notices, table.errors]).toEqual([
    [gm.name, player.name, "createSetting"],
    [{ type: "info", text: "hello" }],
    [],
  ]);
});
