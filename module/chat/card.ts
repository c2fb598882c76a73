import type { Mark } from "../../src/schemas.ts";
import { type Card, cardOf, findCard } from "../data/card.ts";
import { attempt, Refusal } from "../utils/notices.ts";
import { renderTemplate } from "../utils/system.ts";
import { act } from "./actions.ts";
import { hasLanded } from "./rows.ts";
import { cardView, veiledView } from "./view.ts";

/** A click of this user's that failed or was never answered, kept so that the card can offer it again. */
const failures = new Map<string, { text: string; click: DOMStringMap }>();

/** The rows whose corrections this user has unfolded. Each change to a card draws it anew. */
const unfolded = new Set<string>();

/** The cards that were last drawn as waiting. */
const waiting = new Set<string>();

function redraw(message: ChatMessage.Implementation): Promise<unknown> {
  // The installed types leave the chat log's own members out.
  const log = ui.chat as typeof ui.chat & { updateMessage(message: ChatMessage.Implementation): Promise<unknown> };
  return log.updateMessage(message);
}

async function press(message: ChatMessage.Implementation, click: DOMStringMap): Promise<void> {
  const card = cardOf(message);
  if (!card) return;
  if (failures.delete(card.id)) await redraw(message);
  try {
    await act(card, click);
  } catch (error) {
    if (!(error instanceof Refusal && ["failed", "noAnswer"].includes(error.key))) throw error;
    // The keeper puts a failed landing on the card itself, for all to see.
    if (message.is("card") && message.system.hold === "failed") return;
    failures.set(card.id, { text: error.message, click });
    await redraw(message);
  }
}

/** One message can be drawn in the log, a popout and a notification at once, so each copy binds its own buttons. */
export async function drawCard(message: ChatMessage.Implementation, content: HTMLElement): Promise<void> {
  const card = cardOf(message);
  const failure = failures.get(message.id ?? "");
  const view = card && (message.isContentVisible ? cardView(card) : veiledView(card));
  if (card) waiting[view?.waiting ? "add" : "delete"](card.id);
  content.innerHTML = await renderTemplate("chat/card", view ? { ...view, failure } : { unreadable: true });

  for (const button of content.querySelectorAll<HTMLButtonElement>("button[data-card-action]")) {
    const row = button.closest<HTMLElement>("[data-target]");
    const click = Object.assign({}, row?.dataset, button.dataset);
    button.addEventListener("click", () => {
      button.disabled = true;
      const again = click.cardAction === "retry" ? failure?.click : undefined;
      attempt(() => press(message, again ?? click).finally(() => (button.disabled = false)));
    });
  }
  for (const details of content.querySelectorAll("details")) {
    const key = `${message.id}-${details.dataset.row}`;
    details.open = unfolded.has(key);
    details.addEventListener("toggle", () => (details.open ? unfolded.add(key) : unfolded.delete(key)));
  }
}

/** A card that waits says whether a GM is there, and shows its dice against its targets as they now stand. */
function redrawWaiting(concerns: (card: Card, mark: Mark) => boolean): void {
  for (const id of waiting) {
    const card = findCard(id);
    if (card?.marks.some((mark) => concerns(card, mark) && !hasLanded(card, mark))) attempt(() => redraw(card.message));
  }
}

export function registerCards(): void {
  Hooks.on("userConnected", ({ isGM }) => redrawWaiting(() => isGM));
  Hooks.on("updateActor", ({ uuid }) => {
    redrawWaiting(({ message }, { actor }) => actor === uuid && message.system.hold !== "");
  });
}
