import type { Loose } from "../practice/shared/objects.ts";
import { Stage } from "../tools/stage.ts";
import { ROUND_TRIP_MS, verdict } from "./timing.ts";

const FALLEN = {
  system: { money: 5, health: { value: 0, max: 9 } },
  armor: { class: "light", price: 40, mods: { a: { name: "Ward", price: 60, slot: "elemental", element: "fire" } } },
  items: [
    { name: "Pistol", type: "weapon", system: { price: 10 } },
    { name: "Shells", type: "ammunition", system: { kind: "shell", quantity: 4 } },
  ],
};

/** From Deal Out until the taker has all the gear, and until the card is done, in virtual time. */
async function deal(count: number) {
  const stage = await Stage.open({ generation: 14, latency: () => ROUND_TRIP_MS / 2 });
  const { gm, table } = stage;
  const hero = await stage.creature({ name: "Hero", type: "character", owner: "player" });
  const fallen = [await stage.creature(FALLEN)];
  while (fallen.length < count) fallen.push(await stage.place(fallen[0]!.token(gm).actorId));
  await stage.play(gm.game.combats.get(await stage.combat([hero, ...fallen])).delete());
  const all = gm.document.querySelector<HTMLSelectElement>(".ag-loot [name=all]")!;
  all.value = hero.uuid;
  await stage.play(all.dispatchEvent(new gm.globals.Event("change", { bubbles: true })));

  const clicked = table.now;
  const trips = { arrived: NaN, done: NaN };
  const elapsed = () => (table.now - clicked) / ROUND_TRIP_MS;
  gm.globals.Hooks.on("createItem", () => (trips.arrived = elapsed()));
  gm.globals.Hooks.on("updateChatMessage", ({ system }: Loose) => system.done && (trips.done = elapsed()));
  await stage.play(gm.document.querySelector<HTMLElement>(".ag-loot [data-action=deal]")!.click());
  const { items, system } = hero.stored;
  table.close();
  if (items.length !== 2 * count + 2 || system.money !== 5 * count) throw new Error("Not all of the loot arrived.");
  return trips;
}

export async function benchLoot(): Promise<void> {
  const few = await deal(8);
  const many = await deal(50);
  console.log(
    `Round trips to deal out the loot of 50 fallen: ${many.arrived} until the gear arrives, ${many.done} until all is done (of 8 fallen: ${few.arrived} and ${few.done}; goal no more, ${verdict(many.done <= few.done)})`,
  );
}
