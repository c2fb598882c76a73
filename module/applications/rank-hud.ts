/** The rank control on a token's HUD. It ranks every selected enemy. */
import { chosenRank, knownFeatures, rankOptions } from "../characters/rank-list.ts";
import { setRank } from "../characters/ranks.ts";
import { rankKey, rankOf, takesRank } from "../data/ranks.ts";
import { isPile } from "../integrations/item-piles.ts";
import { allOf } from "../sync/queue.ts";
import { tameClicks } from "../utils/clicks.ts";
import { t } from "../utils/i18n.ts";
import { selectedTokens } from "../utils/lookup.ts";
import { attempt } from "../utils/notices.ts";

type Token = TokenDocument.Implementation;

const npcOf = (token: Token) => (token.actor?.type === "npc" && !isPile(token) ? [token.actor] : []);

const npcsWith = (token: Token) => [...new Set([token, ...selectedTokens()].flatMap(npcOf))];

/** If the selected enemies differ, no rank is shown as chosen, so that choosing any of them is a change. */
async function fill(select: HTMLSelectElement, token: Token): Promise<void> {
  const options = rankOptions(await knownFeatures("rank"), rankOf(token.actor));
  const held = npcsWith(token).filter(takesRank).map(rankOf);
  select.replaceChildren(
    ...options.map(({ key, name }) =>
      Object.assign(document.createElement("option"), { value: key, textContent: name }),
    ),
  );
  select.selectedIndex = new Set(held.map(rankKey)).size > 1 ? -1 : options.findIndex(({ selected }) => selected);
  select.parentElement?.classList.toggle("active", held.some(Boolean));
}

/** A boss among them is refused by name, and the others are ranked. */
async function rankAll(token: Token, key: string): Promise<void> {
  const npcs = npcsWith(token);
  const rank = await chosenRank(key);
  await allOf(npcs.map((actor) => setRank(actor, rank)));
}

/** It looks like one of core's buttons, with an invisible list lying over its icon. */
export function addRankControl(hud: HTMLElement, token: Token): void {
  if (!game.user.isGM || !npcOf(token).some(takesRank)) return;
  const control = Object.assign(document.createElement("div"), { className: "control-icon ag-rank-hud" });
  const icon = Object.assign(document.createElement("i"), { className: "fa-solid fa-star" });
  const select = document.createElement("select");
  icon.setAttribute("aria-hidden", "true");
  select.setAttribute("aria-label", t("Rank.label"));
  control.dataset.tooltipText = t("Rank.hudHint");
  control.append(icon, select);
  tameClicks(control);
  select.addEventListener("change", (event) => {
    // Core's HUD takes a change in any of its fields for an edit of the token.
    event.stopPropagation();
    attempt(() => rankAll(token, select.value).finally(() => fill(select, token)));
  });
  hud.querySelector(".ag-rank-hud")?.remove();
  hud.querySelector(".col.left")?.append(control);
  attempt(() => fill(select, token));
}
