import { expect, test } from "vitest";
import { openingWorld } from "../../practice/opening-world.ts";
import { ACTOR_PACKS, ITEM_PACKS } from "../../src/packs/index.ts";
import manifest from "../../system.json" with { type: "json" };
import { EVERY_ITEM, named, ofType } from "./support.ts";

const objects = ofType(ACTOR_PACKS.objects.documents, "object");

test.each([
  ["Crate", { form: "solid", grade: 3, health: { max: 10 }, flammability: "flammable", immune: [] }],
  ["Sandbags", { form: "solid", grade: 4, immune: ["fire"] }],
  ["Wreck", { form: "solid", grade: 5, immune: ["fire"] }],
  ["Barricade", { form: "solid", grade: 5, immune: ["fire"] }],
  ["Fuel Barrel", { form: "solid", grade: 2, health: { max: 5 }, flammability: "very", immune: [] }],
  ["Fuel Pool", { form: "underfoot", health: { max: 12 }, flammability: "extremely", immune: [] }],
  ["Smoke", { form: "cloud" }],
  ["Gas Cloud", { form: "cloud" }],
])("%s has the rules' figures, and an unlinked, neutral token with no sight", (name, figures) => {
  const { system, prototypeToken, img } = named(objects, name);
  expect(system).toMatchObject(figures);
  expect(prototypeToken).toMatchObject({
    actorLink: false,
    disposition: 0,
    lockRotation: true,
    sight: { enabled: false },
    texture: { src: img },
  });
});

test("a barrel bursts at 0 health, and gas poisons as each round ends", () => {
  const powersOf = (name) => named(objects, name).items.map(({ system }) => system);
  expect(powersOf("Fuel Barrel")).toMatchObject([
    { trigger: "down", blast: 5, parts: [{ dice: "2d6", type: "fire", delivery: "kinetic" }] },
  ]);
  expect(powersOf("Gas Cloud")).toMatchObject([{ trigger: "turnStart", blast: 5, parts: [{ type: "poison" }] }]);
});

test("each item places an actor that exists, and all that is for sale places from a compendium that players see", () => {
  const placed = EVERY_ITEM.flatMap(({ name, system }) =>
    (system.places ?? []).map(({ uuid }) => {
      const [, pack, id] = uuid.match(/^Compendium\.armor-grade\.(\w+)\.Actor\.(\w+)$/);
      const isSeen = named(manifest.packs, pack).ownership?.PLAYER !== "NONE";
      expect(isSeen || system.price === 0, name).toBe(true);
      return [name, ACTOR_PACKS[pack].documents.find(({ _id }) => _id === id)?.name];
    }),
  );
  expect(Object.fromEntries(placed)).toEqual({
    "Fuel Flask": "Fuel Pool",
    "Smoke Grenade": "Smoke",
    "Barricade Kit": "Barricade",
    "Turret Kit": "Tripod Turret",
    "Kick Up Dust": "Smoke",
    "Launch Smoke": "Smoke",
    "Pitch Aid Station": "Aid Station",
    "Rig a Sentry": "Tripod Turret",
    "Roll Out a Barrel": "Fuel Barrel",
    "Wall of Dust": "Sandbags",
    "Call the Faithful": "Cinder Acolyte",
    "Lay Brood": "Broodling",
    "Raise Turrets": "Throne Turret",
    Reinforcements: "Raider",
  });
  expect(named(named(ACTOR_PACKS.enemies.documents, "Warlord").items, "Reinforcements").system.trigger).toBe(
    "halfHealth",
  );
});

test("each token of the practice ground has an id of its own and an actor, and the objects lie lowest", async () => {
  const world = await openingWorld(async (name) => ({ ...ACTOR_PACKS, ...ITEM_PACKS })[name].documents);
  const [{ tokens }] = world.Scene;
  const typeOf = ({ actorId }) => world.Actor.find(({ _id }) => _id === actorId).type;
  expect(new Set(tokens.map(({ _id }) => _id)).size).toBe(tokens.length);
  expect(tokens.map(({ sort }) => sort < 0)).toEqual(tokens.map((token) => typeOf(token) === "object"));
  expect(tokens.toSorted((one, other) => one.sort - other.sort)[0].name).toBe("Fuel Pool");
});
