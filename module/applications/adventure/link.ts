/** `[[/adjust SCENE_ID]]`, the button in the first adventure's journal. Players see nothing in its place. */
import { bindLink, linkFor } from "../../cards/links.ts";
import { t } from "../../utils/i18n.ts";

function enrich([, scene = ""]: RegExpMatchArray): HTMLElement {
  if (!game.user.isGM) return document.createElement("span");
  const link = linkFor("adjust");
  link.textContent = t("Adjust.button");
  Object.assign(link.dataset, { scene, tooltipText: t("Adjust.hint") });
  return link;
}

const follow = async ({ scene = "" }: DOMStringMap) => (await import("./adjust.ts")).adjustScene(scene);

export function registerAdjustLink(): void {
  const enricher = {
    id: "armor-grade-adjust",
    pattern: /\[\[\/adjust (\w{16})\]\]/g,
    enricher: async (match: RegExpMatchArray) => enrich(match),
    onRender: (element: HTMLElement) => bindLink(element, follow),
  };
  CONFIG.TextEditor.enrichers.push(enricher);
}
