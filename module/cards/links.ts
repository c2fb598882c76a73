/** `[[/damage 2d6 direct fire]]`, `[[/heal 2d4]]` and `[[/check perception 14]]`, in journals and in chat. */
import { type Hazard, readCheckLink, readDamageLink } from "../../src/cards/link.ts";
import { checkLine } from "../../src/cards/parts.ts";
import { formatFormula } from "../../src/rules/dice.ts";
import { damageOf } from "../../src/rules/weapon.ts";
import type { AskedCheck } from "../../src/schema/values.ts";
import { rollOwnCheck } from "../attack/check.ts";
import { chosenTokens, creaturesAmong } from "../canvas/selection.ts";
import { claimKeyboard, tameClicks } from "../utils/clicks.ts";
import { damageTags } from "../utils/describe.ts";
import { say, t } from "../utils/i18n.ts";
import { party, selectedTokens } from "../utils/lookup.ts";
import { attempt, messageOf, Refusal } from "../utils/notices.ts";
import { askedCheck } from "../utils/subjects.ts";
import { askForCheck } from "./checks.ts";
import { dealDamage, healChosen, readAmount } from "./hazard.ts";

function requireFormula(text: string) {
  if (!text.trim()) throw new Refusal("Formula.blank");
  return readAmount(text);
}

function hazardIn(text: string): Hazard {
  const hazard = readDamageLink(text);
  if ("unknown" in hazard) throw new Refusal("linkWord", { word: hazard.unknown });
  requireFormula(hazard.dice ?? "");
  return hazard;
}

function checkIn(text: string): AskedCheck {
  const check = readCheckLink(text);
  if (!check || check.success) throw new Refusal("checkLink");
  return askedCheck(check);
}

/** A GM asks the chosen tokens, or else the party. A player rolls for their own. */
async function followCheck(check: AskedCheck, label?: string): Promise<unknown> {
  const chosen = creaturesAmong(chosenTokens());
  if (game.user.isGM) return askForCheck(chosen.length > 0 ? chosen : party(), check, label);
  const actor = creaturesAmong(selectedTokens())[0]?.actor ?? game.user.character;
  if (!actor) throw new Refusal("nobodyChosen");
  return rollOwnCheck(actor as Actor.Implementation, check, {}, check);
}

function describe(command: string, text: string): string {
  if (command === "check") return say(checkLine(checkIn(text), game.user.isGM));
  if (command === "heal") return t("Card.hits", { amount: formatFormula(requireFormula(text)) });
  const hazard = hazardIn(text);
  const tags = damageTags(damageOf({ ...hazard, kind: "power", parts: [hazard] })).map((tag) => tag.text);
  const check = hazard.check && say(checkLine(askedCheck({ success: "half", ...hazard.check }), game.user.isGM));
  return [...tags, ...(check ? [check] : [])].join(" · ");
}

/** A link, not a button: a sheet that cannot be edited disables its buttons. */
export function linkFor(command: string): HTMLElement {
  const link = document.createElement("a");
  link.className = `ag-link ag-link-${command}`;
  link.tabIndex = 0;
  link.setAttribute("role", "button");
  return link;
}

function enrich([written, name = "", text = "", label = ""]: RegExpMatchArray): HTMLElement {
  const command = name.toLowerCase();
  const link = linkFor(command);
  Object.assign(link.dataset, { command, text, label });
  try {
    const description = describe(command, text);
    link.textContent = label || description;
    link.dataset.tooltipText = description;
  } catch (error) {
    link.classList.add("ag-broken");
    link.textContent = written;
    link.dataset.tooltipText = messageOf(error);
  }
  return link;
}

async function follow({ command = "", text = "", label }: DOMStringMap): Promise<void> {
  describe(command, text);
  if (command === "check") await followCheck(checkIn(text), label);
  else if (command === "heal") await healChosen(chosenTokens(), text, label);
  else await dealDamage(chosenTokens(), { ...hazardIn(text), title: label });
}

export function bindLink(element: HTMLElement, run: (data: DOMStringMap) => unknown): void {
  const link = element.querySelector<HTMLElement>(".ag-link");
  // Core calls `onRender` again each time that the element is moved in the DOM.
  if (!link || link.onclick) return;
  tameClicks(element);
  claimKeyboard(link);
  link.onclick = () => attempt(() => run(link.dataset));
  link.onkeydown = ({ key }) => {
    if (key === "Enter") link.click();
  };
}

export function registerLinks(): void {
  const enricher = {
    id: "armor-grade-link",
    pattern: /\[\[\/(damage|heal|check)\b([^\]]{0,200})\]\](?:\{([^}]{1,200})\})?/gi,
    enricher: async (match: RegExpMatchArray) => enrich(match),
    onRender: (element: HTMLElement) => bindLink(element, follow),
  };
  CONFIG.TextEditor.enrichers.push(enricher);
}
