/** What the tests of transfers share. */
import { sheetOf, topWindow } from "../sheets/support.ts";
import { choose } from "./support.ts";

export const SLOW = { latency: () => 50 };
export const rope = { name: "Rope", type: "gear", system: { price: 3, quantity: 2 } };
export const ward = { name: "Ward", price: 60, slot: "elemental", element: "fire" };

/** Opens Hand Over and fills it in. The returned function clicks its button, and leaves the clock alone. */
export async function prepareGift(stage, tab, giver, what, count, to = "Friend") {
  await (await sheetOf(stage, tab, giver.actor(tab), "play")).click(`Hand over ${what}`);
  const dialog = topWindow(stage, tab);
  await choose(dialog, "to", to);
  dialog.control("count").value = count;
  return () => dialog.control("Hand Over").click();
}

export async function dropAndReturn(stage, tab) {
  await stage.play(tab.disconnect());
  await stage.play(tab.reconnect());
}

/** Drops a tab's socket while something happens, after which its user chooses to play on without a reload. */
export async function miss(stage, tab, meanwhile = async () => {}) {
  await stage.play(tab.disconnect());
  await meanwhile();
  await stage.play(tab.reconnect());
  await topWindow(stage, tab).click("Play on");
}
