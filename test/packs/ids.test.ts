import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { idOf } from "../../src/packs/ids.ts";
import { ACTOR_PACKS, ITEM_PACKS } from "../../src/packs/index.ts";
import { ITEMS, itemOf } from "../../src/packs/items.ts";
import { journalOf } from "../../src/packs/journal.ts";

const journal = journalOf(readFileSync("docs/rules.md", "utf8"));
const packs = { ...ACTOR_PACKS, ...ITEM_PACKS, rules: { folders: [], documents: [journal] } };

const listed = (document, parent) => [
  `${parent}.${document._id} ${document.name}`,
  ...Object.entries(document.system?.mods ?? {}).map(([id, { name }]) => `${parent}.${document._id}.${id} ${name}`),
  ...[document.items, document.effects, document.pages].flatMap((children = []) =>
    children.flatMap((child) => listed(child, `${parent}.${document._id}`)),
  ),
];
const lines = Object.entries(packs).flatMap(([name, { folders, documents }]) =>
  [...folders, ...documents].flatMap((document) => listed(document, name)),
);

test("an id is the FNV-1a hash of its key", () => {
  expect(idOf("foobar")).toBe("85944171f73967e8");
});

test("any key gives an id that Foundry accepts", () => {
  fc.assert(
    fc.property(fc.string(), (key) => /^[a-zA-Z0-9]{16}$/.test(idOf(key))),
    { seed: 1 },
  );
});

test("renaming an entry keeps its id", () => {
  expect(itemOf("dodge", { ...ITEMS.dodge, name: "Esquive" })._id).toBe(itemOf("dodge", ITEMS.dodge)._id);
});

test("no two documents share an id", () => {
  const ids = lines.map((line) => line.split(" ")[0].split(".").at(-1));
  expect(new Set(ids).size).toBe(ids.length);
});

// Worlds and translations refer to these. Add lines and change names freely, but never change or drop an id.
test("the ids are those that were published", async () => {
  await expect(`${lines.map(String).toSorted().join("\n")}\n`).toMatchFileSnapshot("ids.txt");
});
