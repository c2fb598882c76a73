import { type CardRequest, RequestSchema } from "../../src/card/request.ts";
import { type Audience, chosenAudience, gmIds } from "../compat.ts";
import { answered } from "../utils/connection.ts";
import { t } from "../utils/i18n.ts";
import { findActor, tokenOf } from "../utils/lookup.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: { "armor-grade": { itemId?: string; late?: string } };
  }
}

const nameless = (alias: string) => ({ scene: null, token: null, actor: null, alias });

/** Nothing of a hidden token is shown, not even its name over what it rolls. */
export function speakerFor(actor: Actor.Implementation) {
  const token = tokenOf(actor);
  if (token?.hidden) return nameless(t("Card.unseen"));
  return { ...ChatMessage.getSpeaker({ actor, token }), alias: token?.name || actor.name };
}

interface Posting {
  rolls: Roll[];
  audience: Audience;
  /** What is being used; or else the name over the card. */
  item?: Item.Implementation;
  alias?: string;
}

/**
 * What a GM does among hidden tokens only is whispered to those who know of them. It carries no rolls, since
 * everyone is shown that a whisper with rolls was made.
 */
function secretly({ source, targets }: CardRequest, posting: Posting): Posting {
  const unseen = targets.every(({ hidden }) => hidden) && (source ? source.hidden : targets.length > 0);
  if (!game.user.isGM || !unseen) return posting;
  const knows = (user: User.Implementation) =>
    user.isGM || targets.some(({ actor }) => findActor(actor)?.testUserPermission(user, "OWNER"));
  const { whisper } = posting.audience;
  const readers = whisper.length > 0 ? whisper : game.users.filter(knows).map(({ id }) => id);
  return { ...posting, rolls: [], audience: { whisper: readers, blind: false } };
}

/** A message is not sent again after a dropped socket, since it may have arrived. */
export async function createMessage(data: ChatMessage.CreateData): Promise<ChatMessage.Implementation> {
  const message = await answered(() => ChatMessage.create(data), { resend: false });
  if (!message) throw new Refusal("vetoed");
  return message;
}

/** A card is a request. A GM's tab hears that it was posted, and applies it. */
export async function postCard(asked: Partial<CardRequest> & Pick<CardRequest, "title" | "targets">, posting: Posting) {
  const blank = { img: null, source: null, turn: null, rolls: [], action: null, effects: [] };
  const request = checked(RequestSchema, { ...blank, ...asked });
  const { rolls, audience, item, alias } = secretly(request, posting);
  const unseen = request.source?.hidden === true;
  // Animation modules look for the item's id in the content or the flags.
  const itemId = unseen ? undefined : (item?.id ?? undefined);
  return createMessage({
    type: "card",
    speaker: item?.actor ? speakerFor(item.actor) : nameless(alias ?? game.user.name),
    content: await renderTemplate("chat/stub", { itemId, title: unseen ? t("Card.unseen") : request.title }),
    system: { request },
    flags: itemId ? { [SYSTEM_ID]: { itemId } } : {},
    rolls,
    sound: rolls.length > 0 ? CONFIG.sounds.dice : null,
    ...audience,
  });
}

/** A line in chat about something that has no card. */
export async function postLine(text: string, actor?: Actor.Implementation): Promise<void> {
  const audience = actor && tokenOf(actor)?.hidden ? { whisper: gmIds(), blind: false } : chosenAudience();
  const content = await renderTemplate("chat/stub", { title: text });
  await createMessage({ speaker: nameless(game.user.name), content, whisper: audience.whisper });
}

export async function whisperLine(text: string, whisper: string[], flags = {}): Promise<void> {
  await createMessage({
    speaker: nameless(game.system.title),
    content: await renderTemplate("chat/stub", { title: text }),
    whisper,
    flags,
  });
}
