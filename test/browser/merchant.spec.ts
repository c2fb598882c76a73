import { expect, test } from "./table.ts";
import { variants } from "./variants.ts";

test.use({ viewport: { width: 1366, height: 768 } });

const ROUND = "AP Rifle Rounds";

/** Shows the adventure's Tinker on the table's scene, with one such round left, and gives the player's character 100. */
const placeTinker = ({ frame }) =>
  frame.evaluate(async (round) => {
    const [adventure] = await game.packs.find(({ documentName }) => documentName === "Adventure").getDocuments();
    const { actors, scenes } = adventure.toObject();
    const tinker = await Actor.create({ ...actors.find(({ name }) => name === "Tinker"), folder: null });
    await tinker.items.getName(round).update({ "system.quantity": 1 });
    const { _id, ...token } = scenes.flatMap(({ tokens }) => tokens).find(({ name }) => name === "Tinker");
    await canvas.scene.createEmbeddedDocuments("Token", [
      { ...token, actorId: tinker.id, hidden: false, x: 100, y: 100 },
    ]);
    const customer = game.users.find(({ isGM, character }) => !isGM && character).character;
    await customer.update({ "system.money": 100 });
    return { name: customer.name, price: 1.25 * tinker.items.getName(round).system.price };
  }, ROUND);

/** The money of each, and how many of those rounds each has. */
const holdings = ({ frame }, customer) =>
  frame.evaluate(
    ([name, round]) =>
      [game.actors.getName(name), canvas.scene.tokens.getName("Tinker").actor].map(({ system, items }) => [
        system.money,
        items.getName(round)?.system.quantity ?? 0,
      ]),
    [customer, ROUND],
  );

for (const { tag, ...opening } of variants({ v: 14, theme: "dark" }, { v: 13, theme: "light" })) {
  test(`a player buys the Tinker's last AP round, on v${opening.v}${tag}`, async ({ table }) => {
    const { gm, player } = table;
    await table.open(opening);
    const { name, price } = await placeTinker(gm);
    const [[, owned], [purse]] = await holdings(gm, name);
    await player.window(name).getByRole("button", { name: "Gear", exact: true }).click();
    await player.window(name).getByRole("button", { name: "Buy and Sell" }).click();
    const shop = player.window("Catalogue");
    await shop.getByLabel("Trade with").selectOption({ label: "Tinker" });
    const row = shop.locator(".ag-wares > li", { hasText: ROUND });
    await expect(row).toContainText("1 left");
    await expect(row.locator("> strong")).toHaveText(String(price));
    await table.screenshot("stock");
    await row.getByRole("button", { name: `Buy ${ROUND}` }).click();
    await expect(row).toHaveCount(0);
    await expect
      .poll(() => holdings(gm, name))
      .toEqual([
        [100 - price, owned + 1],
        [purse + price, 0],
      ]);
    await expect(player.cards.last()).toContainText(new RegExp(`Bought.*${ROUND}.*Tinker`, "s"));
  });
}
