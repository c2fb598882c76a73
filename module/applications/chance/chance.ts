/**
 * Shows a GM the party's chance to win, above the combatants in the tracker. Nothing is worked out, and the simulator is
 * not fetched, until that line can be seen.
 */
import { t } from "../../utils/i18n.ts";
import { attempt } from "../../utils/notices.ts";
import { registerSwitch } from "../../utils/settings.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import type { Follower, Shown } from "./follower.ts";

interface Line {
  element: HTMLElement;
  observer: IntersectionObserver;
  isInView: boolean;
}

/** By tracker: the sidebar's, and its pop-out. Both show the same combat. */
const lines = new Map<object, Line>();
let combat: Combat.Implementation | null = null;
let follower: Follower | undefined;
let shown: Shown = { chance: null, isStale: true };

const isSeen = () => [...lines.values()].some(({ element, isInView }) => isInView && !element.ownerDocument.hidden);

function draw({ element }: Line): void {
  const { chance, isStale } = shown;
  const part = (tag: string, text: string) =>
    Object.assign(element.ownerDocument.createElement(tag), { textContent: text });
  element.replaceChildren(
    part("span", t("Chance.label")),
    part("em", isStale ? t(chance ? "Chance.stale" : "Chance.working") : ""),
    part("strong", chance?.figure ?? ""),
    Object.assign(part("span", chance?.hint ?? ""), { className: "ag-spoken" }),
  );
  element.classList.toggle("ag-stale", isStale);
  element.dataset.tooltipText = chance?.hint ?? t("Switch.chance.hint");
}

function show(next: Shown): void {
  shown = next;
  for (const line of lines.values()) draw(line);
}

async function followIfSeen(): Promise<void> {
  if (!follower && isSeen()) {
    const { Follower } = await import("./follower.ts");
    if (combat) follower ??= new Follower(combat, isSeen, show);
  }
  await follower?.catchUp();
}

const onSightChange = () => attempt(followIfSeen);

function remove(tracker: object): void {
  lines.get(tracker)?.observer.disconnect();
  lines.get(tracker)?.element.remove();
  lines.delete(tracker);
}

/** Forgets the last combat's chance, unless this is the same combat. */
function turnTo(next: Combat.Implementation | null): void {
  if (next === combat) return;
  combat = next;
  follower?.stop();
  follower = undefined;
  for (const tracker of lines.keys()) if (!next) remove(tracker);
  show({ chance: null, isStale: true });
  onSightChange();
}

function newLine(page: Document): Line {
  const element = Object.assign(page.createElement("div"), { className: `${SYSTEM_ID} ag-tracker-chance` });
  // On v14 a pop-out can be in a browser window of its own.
  const observer = new (page.defaultView ?? window).IntersectionObserver((entries) => {
    line.isInView = entries.at(-1)?.isIntersecting ?? false;
    onSightChange();
  });
  const line = { element, observer, isInView: false };
  observer.observe(element);
  draw(line);
  return line;
}

export function registerChance(): void {
  registerSwitch("chance", () => attempt(() => ui.combat?.render()));
  Hooks.on("renderCombatTracker", (tracker, root) => {
    const { viewed } = tracker;
    turnTo(game.user.isGM && viewed?.started && game.settings.get(SYSTEM_ID, "chance") ? viewed : null);
    if (!combat) return;
    const line = lines.get(tracker) ?? newLine(root.ownerDocument);
    lines.set(tracker, line);
    // Core replaces the tracker's parts one by one, and leaves what lies between them.
    if (!root.contains(line.element)) root.querySelector(".combat-tracker")?.before(line.element);
    root.ownerDocument.addEventListener("visibilitychange", onSightChange);
  });
  Hooks.on("closeCombatTracker", remove);
}
