import { type CardRequest, RequestSchema } from "../../src/cards/request.ts";
import { readNumbered } from "../../src/rules/squads.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { type Audience, chosenAudience, gmIds } from "../compat.ts";
import { answered } from "../sync/connection.ts";
import { t } from "../utils/i18n.ts";
import { findActor, identityOf, tokenOf } from "../utils/lookup.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: { "armor-grade": { itemId?: string; late?: string; secret?: boolean } };
  }
}

const nameless = (alias: string) => ({ scene: null, token: null, actor: null, alias });

/** Nothing of a hidden creature is shown, not even its name over what it rolls. */
export function speakerFor(actor: Actor.Implementation) {
  const { name, hidden } = identityOf(actor);
  return hidden
    ? nameless(t("Card.unseen"))
    : { ...ChatMessage.getSpeaker({ actor, token: tokenOf(actor) }), alias: name };
}

/** Several attackers go by the name that they share. */
function speakerOf(actor: Actor.Implementation, { rolls, source }: CardRequest) {
  const speaker = speakerFor(actor);
  return rolls.length > 1 && !source?.hidden ? { ...speaker, alias: readNumbered(speaker.alias).stem } : speaker;
}

/** Foundry turns `[[…]]`, `@UUID[…]` and addresses in a message into rolls and links. It matches within one text node. */
export const plainHTML = (text: string) => foundry.utils.escapeHTML(text).replace(/[[@]|:(?=\/\/)/g, "<span>$&</span>");

/** What a message's content holds. A card is drawn over it, for each viewer. */
const stub = (text: string, itemId?: string) => renderTemplate("chat/stub", { itemId, text: plainHTML(text) });

/** The GMs, and the owners of these creatures. */
const thoseWhoKnow = (actors: readonly (Actor.Implementation | null)[]) =>
  game.users
    .filter((user) => user.isGM || actors.some((actor) => actor?.testUserPermission(user, "OWNER")))
    .map(({ id }) => id);

interface Posting {
  rolls: Roll[];
  audience: Audience;
  /** What is being used; or else the name over the card. */
  item?: Item.Implementation;
  alias?: string;
}

/**
 * What a GM or the tracker does among hidden tokens only is whispered to those who know of them. It carries no rolls, since
 * everyone is shown that a whisper with rolls was made.
 */
function secretly({ source, targets, turn }: CardRequest, posting: Posting): Posting & { secret?: boolean } {
  const { whisper } = posting.audience;
  if (!game.user.isGM && !turn) {
    // A GM is sent a private message only if it has rolls, and must see a card to confirm or undo it.
    const isUnseen = whisper.length > 0 && posting.rolls.length === 0;
    return isUnseen
      ? { ...posting, audience: { ...posting.audience, whisper: [...new Set([...whisper, ...gmIds()])] } }
      : posting;
  }
  if (!targets.every(({ hidden }) => hidden) || !(source ? source.hidden : targets.length > 0)) return posting;
  const readers = whisper.length > 0 ? whisper : thoseWhoKnow(targets.map(({ actor }) => findActor(actor)));
  return { ...posting, rolls: [], audience: { whisper: readers, blind: false }, secret: whisper.length === 0 };
}

/** The update that a card needs if it was whispered only because all on it were hidden, and gains these targets. */
export function widenedFor(message: ChatMessage.Implementation, targets: readonly CardTarget[]) {
  if (!message.getFlag(SYSTEM_ID, "secret") || message.whisper.length === 0) return {};
  if (targets.some(({ hidden }) => !hidden)) return { whisper: [] };
  const readers = [...message.whisper, ...thoseWhoKnow(targets.map(({ actor }) => findActor(actor)))];
  return { whisper: [...new Set(readers.flatMap((id) => id ?? []))] };
}

/** A message is not sent again after a dropped socket, since it may have arrived, unless a second would do no harm. */
export async function createMessage(data: ChatMessage.CreateData, resend = false): Promise<ChatMessage.Implementation> {
  const message = await answered(() => ChatMessage.create(data), { resend });
  if (!message) throw new Refusal("vetoed");
  return message;
}

/** A card is a request. A GM's tab hears that it was posted, and applies it. */
export async function postCard(asked: Partial<CardRequest> & Pick<CardRequest, "title" | "targets">, posting: Posting) {
  const blank = { img: null, source: null, turn: null, rolls: [], action: null, effects: [] };
  const request = checked(RequestSchema, { ...blank, ...asked });
  const { rolls, audience, item, alias, secret } = secretly(request, posting);
  const unseen = request.source?.hidden === true;
  // Animation modules look for the item's id in the content or the flags.
  const itemId = unseen ? undefined : (item?.id ?? undefined);
  // Of two cards for one turn only one counts, and the other is deleted.
  return createMessage(
    {
      type: "card",
      speaker: item?.actor ? speakerOf(item.actor, request) : nameless(alias ?? game.user.name),
      content: await stub(unseen ? t("Card.unseen") : request.title, itemId),
      system: { request },
      flags: { [SYSTEM_ID]: { ...(itemId && { itemId }), ...(secret && { secret }) } },
      rolls,
      sound: rolls.length > 0 ? CONFIG.sounds.dice : null,
      ...audience,
    },
    request.turn !== null,
  );
}

/** A line in chat about something that has no card. What a hidden creature does is whispered. */
export async function postLine(text: string, actor: Actor.Implementation): Promise<void> {
  const { whisper } = chosenAudience();
  const readers = identityOf(actor).hidden && whisper.length === 0 ? thoseWhoKnow([actor]) : whisper;
  await createMessage({ speaker: nameless(game.user.name), content: await stub(text), whisper: readers });
}

export async function whisperLine(text: string, whisper: string[], flags = {}): Promise<void> {
  await createMessage({
    speaker: nameless(game.system.title),
    content: await stub(text),
    whisper,
    flags,
  });
}
