/** The first adventure, from its import to its last loot, by pointer and keyboard. */
import { expect, test } from "./table.ts";
import { REST } from "./variants.ts";

const PARTY = ["Outrider", "Vanguard", "Sharpshooter", "Mystic"];

/** In squares: where the Outrider is put down, where she walks to, and the enemy that she then stands beside. */
const ROAD = { name: "The Toll Road", start: [2, 6], post: [12, 6], enemy: [13, 6] };
const PUMP = { name: "The Pump House", start: [2, 6], post: [14, 6], enemy: [15, 6] };
const YARD = { name: "The Fuel Yard", start: [2, 7], post: [11, 7], enemy: [12, 6] };
const GATE = { name: "The Town Gate", start: [2, 7], post: [13, 7], enemy: [14, 6] };

const sceneOf = ({ frame }) => frame.evaluate(() => canvas.scene.name);

const creatureAt = ({ frame }, square) =>
  frame.evaluate(([column, row]) => {
    const token = canvas.scene.tokens.find(({ x, y }) => x === column * 100 && y === row * 100);
    return token && { name: token.actor.name, health: token.actor.system.health.value };
  }, square);

async function clickOn(seat, square) {
  await seat.pointAt(...square);
  await seat.page.mouse.down();
  await seat.page.mouse.up();
}

async function walk(seat, from, to) {
  await seat.pointAt(...from);
  await seat.page.mouse.down();
  await seat.pointAt(...to);
  await seat.page.mouse.up();
}

async function activate({ gm, player }, { name }) {
  await (await gm.sidebar("scenes")).getByRole("button", { name: `Activate ${name}` }).click();
  await expect.poll(() => sceneOf(player)).toBe(name);
  expect(await sceneOf(gm)).toBe(name);
}

/** The GM drags the party onto the left edge, adds everyone to a combat, and begins it with the Outrider. */
async function beginFight({ gm }, { start: [column, row] }) {
  await gm.sidebar("actors");
  for (const [index, name] of PARTY.entries()) {
    const centre = { x: column * 100 + 50, y: (row - index) * 100 + 50 };
    const targetPosition = await gm.frame.evaluate((point) => canvas.stage.toGlobal(point), centre);
    await gm.entry(name).dragTo(gm.frame.locator("#board"), { targetPosition });
    await expect(gm.token(name)).toBeVisible();
  }
  const tracker = await gm.sidebar("combat");
  await tracker.getByRole("button", { name: "Add Every Token" }).click();
  await gm.dice(20);
  await tracker.getByRole("button", { name: "Roll initiative for Outrider" }).click();
  await expect(tracker.locator(".combatant").first()).toContainText("Outrider");
  await tracker.getByRole("button", { name: "Begin Combat" }).click();
  await gm.sidebar("chat");
}

async function playerAttacks({ player }, { start, post, enemy }, face = 2) {
  await walk(player, start, post);
  await expect.poll(() => creatureAt(player, post)).toMatchObject({ name: "Outrider" });
  const { health } = await creatureAt(player, enemy);
  await clickOn(player, post);
  await clickOn(player, enemy);
  await player.dice(19, face);
  const bar = player.frame.locator("#ag-action-bar");
  await bar.getByRole("button", { name: "Frost Lance" }).click();
  await expect.poll(async () => (await creatureAt(player, enemy)).health).toBeLessThan(health);
  await bar.getByRole("button", { name: "End turn" }).click();
  await expect(bar.getByRole("button", { name: "End turn" })).toHaveCount(0);
}

/** The enemy hits back, and the player dodges it. */
async function enemyAttacks({ gm, player, page }, { post, enemy }) {
  await gm.sit();
  const { health } = await creatureAt(gm, post);
  await gm.pointAt(...post);
  await page.keyboard.press("t");
  await clickOn(gm, enemy);
  const bar = gm.frame.locator("#ag-action-bar");
  await expect(bar.locator(".ag-bar-who")).toContainText((await creatureAt(gm, enemy)).name);
  await gm.dice(14, 4, 4, 4, 4);
  await bar.locator(".ag-tile").first().click();
  await expect.poll(async () => (await creatureAt(gm, post)).health).toBeLessThan(health);
  await player.sit();
  await player.dice(20);
  await player.frame.locator("#ag-defense-prompt").getByRole("button", { name: /Dodge/ }).first().click();
  await expect.poll(async () => (await creatureAt(gm, post)).health).toBe(health);
}

const pursesOf = ({ frame }) =>
  frame.evaluate((names) => names.map((name) => game.actors.getName(name).system.money), PARTY);

/** A macro fells the rest of the gang. The GM ends the combat, and all four get a share of the loot. */
async function endFight({ gm, player }) {
  await gm.sit();
  const before = await pursesOf(player);
  await gm.frame.evaluate(async () => {
    const gang = canvas.scene.tokens.filter(({ disposition }) => disposition < 0);
    await armorGrade.damage(gang, { flat: 99, type: "force" });
  });
  await gm.frame.waitForFunction(() => game.combat.turns.every((one) => one.token.disposition >= 0 || one.isDefeated));
  await (await gm.sidebar("combat")).getByRole("button", { name: "End Combat" }).click();
  await gm.frame.getByRole("button", { name: "Yes" }).click();
  await gm.window("Loot").getByRole("button", { name: "Deal Out" }).click();
  await expect(gm.window("Loot")).toHaveCount(0);
  for (const question of await gm.window("The fight is over").all())
    await question.getByRole("button", { name: "Yes" }).click();
  await expect
    .poll(async () => (await pursesOf(player)).map((money, index) => money > before[index]))
    .toEqual([true, true, true, true]);
}

test(`the adventure's four scenes are played from both seats, with a reload in the middle${REST}`, async ({
  table,
}) => {
  test.setTimeout(300_000);
  const { gm, player } = table;
  await table.open({ seat: "gm", greeting: true });
  await gm.frame.getByRole("button", { name: "Start the first adventure" }).click();
  const journal = () => gm.window("The Water Toll");
  await expect(journal()).toContainText("Activate each scene");
  await journal().getByRole("button", { name: "Close Window" }).click();
  await expect.poll(() => sceneOf(player)).toBe(ROAD.name);

  await beginFight(table, ROAD);
  await player.sit();
  await playerAttacks(table, ROAD);
  await table.screenshot("road");
  await enemyAttacks(table, ROAD);
  await endFight(table);

  // The journal opens again, and its link shows the next scene to the GM alone.
  await (await gm.sidebar("journal")).getByRole("button", { name: "The Water Toll" }).click();
  await journal().getByRole("link", { name: PUMP.name }).first().click();
  await journal().getByRole("button", { name: "Close Window" }).click();
  expect([await sceneOf(gm), await sceneOf(player)]).toEqual([PUMP.name, ROAD.name]);
  await activate(table, PUMP);
  await table.screenshot("scenes");
  await beginFight(table, PUMP);

  await player.sit();
  const doors = () => player.frame.getByRole("button", { name: "Open the door" });
  for (const closed of [3, 2]) {
    await expect(doors()).toHaveCount(closed);
    await walk(player, PUMP.start, PUMP.post);
    expect(await creatureAt(player, PUMP.start)).toMatchObject({ name: "Outrider" });
    await doors().first().click();
  }
  await expect(doors()).toHaveCount(1);
  expect((await player.notices()).filter(({ text }) => text.includes("closed door"))).toHaveLength(2);

  await table.reload();
  expect([await sceneOf(gm), await sceneOf(player)]).toEqual([PUMP.name, PUMP.name]);
  await expect(doors()).toHaveCount(1);
  await playerAttacks(table, PUMP);
  await table.screenshot("pump");
  expect(await table.accessibilityFindings()).toEqual([]);
  await enemyAttacks(table, PUMP);
  await endFight(table);

  await activate(table, YARD);
  await beginFight(table, YARD);
  await player.sit();
  await playerAttacks(table, YARD);
  await enemyAttacks(table, YARD);
  await endFight(table);

  // The party comes to the last fight wounded, with no level and no rest, so the GM adjusts the fight to it.
  await gm.frame.evaluate(async (names) => {
    const party = names.map((name) => game.actors.getName(name));
    await armorGrade.damage(party, { flat: 8, type: "force" });
  }, PARTY);
  await activate(table, GATE);
  await (await gm.sidebar("journal")).getByRole("button", { name: "The Water Toll" }).click();
  await journal().getByRole("button", { name: "Adjust this fight to the party" }).last().click();
  await expect(gm.frame.getByText(/^The Town Gate now has .*Warlord.*, in place of/)).toBeVisible({ timeout: 60_000 });
  await table.screenshot("adjusted");
  await journal().getByRole("button", { name: "Close Window" }).click();
  await beginFight(table, GATE);
  await table.screenshot("gate");
  await player.sit();
  // Only a high die passes his cold ward.
  await playerAttacks(table, GATE, 6);

  // A macro brings the Warlord to half health. He sheds his plate, and one more Raider comes.
  await gm.sit();
  const countRaiders = () =>
    gm.frame.evaluate(() => canvas.scene.tokens.filter(({ actor }) => actor.name === "Raider").length);
  const raiders = await countRaiders();
  await gm.frame.evaluate(async () => {
    await armorGrade.damage([canvas.scene.tokens.getName("Warlord")], { flat: 38, type: "force" });
  });
  await expect(gm.cards.filter({ hasText: "Shed the Plate" })).toHaveCount(1);
  await expect.poll(countRaiders).toBe(raiders + 1);
  await table.screenshot("phase");
  await endFight(table);
});

test(`the adventure's import from Packs brings the four ready characters into the party${REST}`, async ({ table }) => {
  const { gm } = table;
  await table.open({ seat: "gm", v: 13, theme: "light" });
  await (await gm.sidebar("compendium")).getByRole("button", { name: /Adventure/ }).click();
  await gm
    .window(/Adventure/)
    .getByRole("button", { name: "The Water Toll" })
    .click();
  await gm.frame.getByRole("button", { name: "Yes" }).click();
  for (const title of [/^The Water Toll$/, /Adventure/])
    await gm.window(title).getByRole("button", { name: "Close Window" }).click();
  await activate(table, ROAD);
  await (await gm.sidebar("actors")).getByRole("button", { name: "Party" }).click();
  for (const name of PARTY) await expect(gm.window("Party").getByRole("row", { name })).toBeVisible();
  await table.screenshot("party");
});
