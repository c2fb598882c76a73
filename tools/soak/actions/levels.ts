/** Taking a level, taking one back, and giving one to the whole party. */
import type { Tab } from "../../../practice/headless/tab.ts";
import type { Loose } from "../../../practice/shared/objects.ts";
import type { Party } from "../party.ts";
import { windowButton } from "../protocol.ts";
import { type Actions, inWindow, onPartyPage, owned, pressInWindow, pressOnSheet } from "./controls.ts";

/** The last choice is the one talent, or a modifier on which nothing in the model depends. */
const chooseLast = (page: Loose) =>
  page.querySelectorAll(".ag-choices label:last-child input").forEach((input: Loose) => input.click());

function changeLevel(party: Party, tab: Tab): unknown {
  const actor = party.pick(owned(party, tab).filter(({ type }) => type === "character"));
  const open = () => pressOnSheet(tab, actor, "levelUp");
  return inWindow(tab, "LevelUp", open, chooseLast, (page) => {
    const goesBack = page.querySelector(windowButton("takeBack")) && party.random() < actor.system.level / 6;
    pressInWindow(page, goesBack ? "takeBack" : "levelUp");
  });
}

export const LEVELS: Actions = { changeLevel: [3, changeLevel] };

export const GMS_LEVELS: Actions = {
  giveLevel: [0.5, (_party, tab) => onPartyPage(tab, (page) => pressInWindow(page, "level"))],
};
