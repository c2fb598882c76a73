import { expect, type PracticePage, test } from "./table.ts";
import { REST } from "./variants.ts";

declare const game: any, Actor: any, Item: any, armorGrade: any, foundry: any;

/** Closes what is open, and shows one sheet: of a compendium's entry, its first effect, or a settings page. */
async function show({ gm }: PracticePage, name: string, effect = false) {
  const id = await gm.frame.evaluate(
    async ([wanted, ofEffect]) => {
      for (const app of foundry.applications.instances.values()) {
        if (app.element.matches(".ag-sheet")) await app.close();
      }
      const imported = async () => {
        const entries = (await Promise.all(game.packs.map((pack) => pack.getDocuments()))).flat();
        const entry = entries.find((candidate) => candidate.name === wanted);
        return (entry.documentName === "Actor" ? Actor : Item).create(game.items.fromCompendium(entry));
      };
      const menu = game.settings.menus.get(`armor-grade.${wanted}`);
      const found = menu ? null : (game.actors.getName(wanted) ?? game.items.getName(wanted) ?? (await imported()));
      const app = menu ? new menu.type() : (ofEffect ? found.effects.contents[0] : found).sheet;
      return (await app.render({ force: true })).id;
    },
    [name, effect] as const,
  );
  return gm.frame.locator(`[id="${id}"]`);
}

const SHEETS = {
  npc: ["Iron Tyrant"],
  weapon: ["Flamethrower"],
  armor: ["Heavy Armor"],
  mod: ["Fire Ward"],
  ammunition: ["Incendiary Shells"],
  consumable: ["Stim Shot"],
  feature: ["Dodge"],
  gear: ["Canteen"],
  effect: ["Bite", true],
  "house-rules": ["houseRulesPage"],
  skills: ["skillsPage"],
} as const;

const PICTURED = new Set([...Object.keys(SHEETS), "character", "character-skills", "character-gear", "limited"]);

for (const { theme, v } of [
  { theme: "dark", v: 14 },
  { theme: "light", v: 13 },
] as const) {
  test(`every sheet fits its window, and passes axe, in the ${theme} theme, as v${v}${REST}`, async ({ table }) => {
    test.slow();
    await table.open({ v, theme, seat: "gm" });
    const check = async (sheet, name: string) => {
      const image =
        name === "character" && theme === "light" ? "character-light" : theme === "dark" && PICTURED.has(name) && name;
      await table.page.mouse.move(0, 0);
      expect(await table.accessibilityFindings(), name).toEqual([]);
      const boxes = sheet.locator(".window-content, .ag-panel, .ag-banner");
      const tooWide = (all) => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
      expect(await boxes.evaluateAll(tooWide), name).toEqual([]);
      if (image && process.env.UPDATE_IMAGES) await sheet.screenshot({ path: `docs/images/sheet-${image}.png` });
    };
    const fit = async (sheet, slot: string, mod: string) => {
      await sheet
        .getByRole("button", { name: `Fit ${slot} mod` })
        .first()
        .click();
      await table.gm.frame.locator("dialog select").selectOption({ label: mod });
      await table.gm.frame.locator("dialog").getByRole("button", { name: "Fit" }).click();
      await expect(sheet.locator(".ag-socket", { hasText: mod })).toBeVisible();
    };
    await table.gm.frame.addStyleTag({ content: "#notifications, #tooltip { display: none }" });

    const hero = await show(table, "Outrider");
    await fit(hero, "an elemental", "Fire Ward");
    await table.gm.frame.evaluate(async () => {
      const actor = game.actors.getName("Outrider");
      await actor.update({ "system.health": { value: 16, necrotic: 3 } });
      await armorGrade.stacks(actor, "chilled", 2);
    });
    await expect(hero.getByRole("img", { name: "Health 16 of 24, with 3 marked N" })).toBeVisible();
    await check(hero, "character");
    for (const tab of ["Skills", "Traits", "Gear", "Features", "Effects", "Notes"]) {
      await hero.getByRole("button", { name: tab, exact: true }).click();
      await check(hero, `character-${tab.toLowerCase()}`);
    }

    for (const [image, [name, effect]] of Object.entries(SHEETS)) {
      const sheet = await show(table, name, effect);
      if (image === "armor")
        await fit(sheet, "an elemental", "Cold Ward").then(() => fit(sheet, "a utility", "Targeting Visor"));
      if (image === "effect") {
        await sheet.getByRole("button", { name: "Add a change" }).click();
        await sheet.getByLabel("Subject of change 1").selectOption({ label: "Evasion bonus" });
        await sheet.getByLabel("Value of change 1").fill("-2");
        await sheet.getByLabel("Value of change 1").blur();
      }
      await check(sheet, image);
      if (image !== "npc") continue;
      for (const fold of await sheet.locator("summary").all()) await fold.click();
      await check(sheet, "npc-unfolded");
    }

    await table.gm.frame.evaluate(async () => {
      await game.actors.getName("Raider").update({ ownership: { default: 1 } });
    });
    await table.player.sit();
    await table.player.window("Outrider").getByRole("button", { name: "Close Window" }).click();
    await table.player.sidebar("actors");
    await table.player.entry("Raider").click();
    await expect(table.player.frame.locator(".ag-limited")).toContainText("Raider");
    await check(table.player.window("Raider"), "limited");
  });
}

test(`a sheet works by keyboard, and keeps the user's place as it is redrawn${REST}`, async ({ table }) => {
  await table.open();
  const { player, gm, page } = table;
  const sheet = player.window("Outrider");
  const field = (name: string) => sheet.getByRole("textbox", { name, exact: true });
  const button = (name: string) => sheet.getByRole("button", { name, exact: true }).first();

  await sheet.getByRole("switch").press("Enter");
  await expect(field("Strength")).toBeEditable();
  await field("Strength").focus();
  for (const typed of ["4", "2"]) {
    await page.keyboard.press("Control+a");
    await page.keyboard.type(typed);
    for (const _ of [1, 2]) await page.keyboard.press("Tab");
  }
  await expect(field("Strength")).toHaveValue("+4");
  await expect(field("Dexterity")).toHaveValue("+2");
  await expect(field("Constitution")).toBeFocused();

  // A hit is applied while a number is half typed.
  await page.keyboard.type("-");
  await gm.frame.evaluate(() => armorGrade.stacks(game.actors.getName("Outrider"), "chilled", 1));
  await expect(button("Take a stack of Chilled")).toBeVisible();
  await page.keyboard.type("1\n");
  await expect(field("Constitution")).toHaveValue("−1");
  await expect(sheet.getByRole("group", { name: "Speed" })).toContainText("Chilled −5 = 30");

  await page.keyboard.type("many");
  await page.keyboard.press("Tab");
  await expect(field("Constitution")).toHaveValue("−1");
  await expect(button("Intelligence check")).toBeFocused();

  await gm.frame.evaluate(async () => (await game.actors.getName("Outrider").update({ "system.money": 220 })).id);
  await button("Fit a utility mod").press("Enter");
  await expect(player.frame.locator("dialog select")).toBeFocused();
  await page.keyboard.type("Targ");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await button("Take out Targeting Visor").press("Enter");
  await button("Gear").press("Enter");
  await expect(field("Quantity of Targeting Visor")).toHaveValue("1");
});

test("a slow click on a button counts, though it ends an edit and so redraws the sheet", async ({ table }) => {
  await table.open();
  const sheet = table.player.window("Outrider");
  await sheet.getByRole("switch").click();
  await sheet.getByRole("textbox", { name: "Level" }).fill("2");
  await sheet.getByRole("button", { name: "Wisdom check" }).click({ delay: 150 });
  await expect(table.player.cards.last()).toContainText("Wisdom check");
  await expect(sheet.getByRole("textbox", { name: "Level" })).toHaveAttribute("value", "2");
});

test("notes are saved from their editor", async ({ table }) => {
  await table.open();
  const sheet = table.player.window("Outrider");
  await sheet.getByRole("button", { name: "Notes" }).click();
  const notes = sheet.getByRole("group", { name: "Notes" });
  await notes.getByRole("button", { name: "Edit" }).click();
  await notes.getByRole("textbox").fill("<p>Owes the <b>Warlord</b> money.</p>");
  await notes.getByRole("button", { name: "Save" }).click();
  await expect(notes.locator("b")).toHaveText("Warlord");
});

test("a weapon dragged to the hotbar attacks from there", async ({ table }) => {
  await table.open();
  const { player } = table;
  const slot = player.frame.locator("#hotbar [data-slot='9']");
  await player.window("Outrider").getByRole("button", { name: "Attack with Frost Lance" }).dragTo(slot);
  await slot.getByRole("button", { name: "Frost Lance" }).click();
  await expect(player.cards.last()).toContainText("Frost Lance");
});
