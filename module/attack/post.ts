/** Posts a card, the system's type of chat message, to the users who may see it. */
import type { Card } from "../data/card.ts";
import type { CardPlan } from "../../src/cards/kind.ts";
import { type CardRequest, planOf, RequestSchema } from "../../src/cards/request.ts";
import { readNumbered } from "../../src/rules/squads.ts";
import type { Key, Sentence } from "../../src/schema/language.ts";
import type { CardTarget } from "../../src/schema/values.ts";
import { type Audience, chosenAudience, gmIds } from "../compat.ts";
import { answered } from "../sync/connection.ts";
import { say, t } from "../utils/i18n.ts";
import { findActor, identityOf, tokenOf } from "../utils/lookup.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import { payWith, type Spending } from "./pay.ts";
import { hasAutomatedAnimations } from "../integrations/automated-animations.ts";
import { ownOptions } from "../ledger/write.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    ChatMessage: {
      "armor-grade": {
        itemId?: string;
        /** The language key of the speaker's alias, if the speaker is neither a creature nor a user. */
        alias?: Key;
        /** The card is whispered only because every creature on it is hidden. */
        secret?: boolean;
        /** The card puts tokens on the map. A GM's tab finds such cards by this as it opens, without parsing the log. */
        places?: boolean;
      };
    };
  }
}

/** A card's speaker: an actor, the language key of a name such as Statuses, or undefined for the user. */
type Speaker = Actor.Implementation | Key | undefined;

const nameless = (alias: string) => ({ scene: null, token: null, actor: null, alias });

/** A hidden creature is not named as the speaker. Several attackers go by their shared name, without its number. */
function speakerData(speaker: Speaker, request: CardRequest): { speaker: ChatMessage.SpeakerData; alias?: Key } {
  if (!speaker) return { speaker: nameless(game.user.name) };
  if (typeof speaker === "string") return { speaker: nameless(t(speaker)), alias: speaker };
  const { name, hidden } = identityOf(speaker);
  if (hidden) return { speaker: nameless(t("Card.unseen")), alias: "Card.unseen" };
  const isShared =
    request.kind === "volley" ||
    (request.kind === "onSelf" && request.targets.filter((each) => !each.hidden).length > 1);
  const alias = isShared ? readNumbered(name).stem : name;
  return { speaker: { ...ChatMessage.getSpeaker({ actor: speaker, token: tokenOf(speaker) }), alias } };
}

/**
 * Foundry turns `[[…]]`, `@UUID[…]` and addresses in a message into rolls and links. It matches within one text node.
 */
export const plainHTML = (text: string) => foundry.utils.escapeHTML(text).replace(/[[@]|:(?=\/\/)/g, "<span>$&</span>");

/** The GMs, and the owners of these creatures. */
export const thoseWhoKnow = (actors: readonly (Actor.Implementation | null)[]) =>
  game.users
    .filter((user) => user.isGM || actors.some((actor) => actor?.testUserPermission(user, "OWNER")))
    .map(({ id }) => id);

export interface Posting {
  audience: Audience;
  rolls?: Roll[];
  speaker?: Speaker;
  /** The item that is being used. */
  item?: Item.Implementation;
  /** The uses and ammunition to spend as the card is posted. */
  uses?: readonly Spending[];
  /** For a transfer of gear: the item data of each lot (a group of identical items), as JSON. */
  goods?: string[];
  /** HTML for the message's `content`, in place of the card's title. */
  content?: string;
}

/** The GMs, and the owners of these targets. */
const readersFor = (targets: readonly CardTarget[]) => thoseWhoKnow(targets.map(({ actor }) => findActor(actor)));

/** Those who are asked for a check must see its card, whatever the roll mode. The card then keeps the results from them. */
function withThoseAsked({ check, targets }: CardPlan, posting: Posting): Posting {
  const { whisper, blind } = posting.audience;
  if (!check || whisper.length === 0) return posting;
  const audience = { whisper: [...new Set([...whisper, game.user.id, ...readersFor(targets)])], blind: false };
  return { audience, rolls: blind ? [] : posting.rolls };
}

/** Who is sent a card, and whether it carries its rolls. */
function deliveryOf({ source, targets, placings = [], sharedId }: CardPlan, { audience, rolls = [] }: Posting) {
  const { whisper, blind } = audience;
  if (!game.user.isGM && !sharedId) {
    // Core shows a GM another user's whisper only if it has rolls, and a GM must see a card to confirm or undo it.
    const isKeptFromGM = whisper.length > 0 && rolls.length === 0 && (targets.length > 0 || source);
    return { rolls, blind, whisper: isKeptFromGM ? [...new Set([...whisper, ...gmIds()])] : whisper };
  }
  const named = [...targets, ...placings];
  const isAllHidden = named.every(({ hidden }) => hidden) && (source ? source.hidden : named.length > 0);
  if (!isAllHidden) return { rolls, blind, whisper };
  // A card about hidden tokens alone carries no rolls, since core tells every user that a whispered roll was made.
  const readers = whisper.length > 0 ? whisper : readersFor(targets);
  return { rolls: [], blind: false, whisper: readers, secret: whisper.length === 0 };
}

/**
 * A whispered card's new recipients once it gains these targets, if it was whispered only because its creatures were
 * hidden, or if it asks them for a check.
 */
export function widenedFor({ message, check }: Card, targets: readonly CardTarget[]) {
  const isSecret = message.getFlag(SYSTEM_ID, "secret");
  if (message.whisper.length === 0 || !(isSecret || check)) return {};
  if (isSecret && targets.some(({ hidden }) => !hidden)) return { whisper: [] };
  return { whisper: [...new Set([...message.whisper, ...readersFor(targets)].flatMap((id) => id ?? []))] };
}

/** Posts a card and pays its cost. Its targets do not change until a tab, usually a GM's, applies the card. */
export async function postCard(asked: CardRequest, posting: Posting): Promise<ChatMessage.Implementation> {
  const request = checked(RequestSchema, asked);
  const plan = planOf(request);
  const { secret, ...delivery } = deliveryOf(plan, withThoseAsked(plan, posting));
  const { speaker, alias } = speakerData(posting.speaker, request);
  const isUnseen = plan.source?.hidden === true;
  // Modules look for the item's id in the content or the flags. Automated Animations would play any card that has it,
  // and is given the cards that roll at their targets once their hits and misses are known.
  const isPassedOn = plan.steps.length > 0 && hasAutomatedAnimations();
  const itemId = isUnseen || isPassedOn ? undefined : (posting.item?.id ?? undefined);
  // `content` is for other modules and for an exported log. `renderHTML` replaces it with each viewer's own card.
  const text = plainHTML(isUnseen ? t("Card.unseen") : say(plan.title));
  const places = Boolean(plan.placings?.length);
  const data = {
    type: "card" as const,
    speaker,
    content: posting.content ?? (await renderTemplate("chat/stub", { itemId, text })),
    flags: {
      [SYSTEM_ID]: {
        ...(itemId && { itemId }),
        ...(alias && { alias }),
        ...(secret && { secret }),
        ...(places && { places }),
      },
    },
    sound: delivery.rolls.length > 0 ? CONFIG.sounds.dice : null,
    ...delivery,
  };
  return payWith(posting.uses ?? [], async (cost) => {
    const create = () =>
      ChatMessage.create(
        { ...data, system: { request, cost, goods: posting.goods } },
        { renderSheet: false, ...ownOptions() },
      );
    // After a dropped socket the card may have arrived. Only a card with a `sharedId` is sent again, since a duplicate
    // of such a card is deleted.
    const message = await answered(create, { resend: plan.sharedId !== undefined });
    if (!message) throw new Refusal("vetoed");
    return message;
  });
}

/** Who is told what a creature does, where no dice are shown. A hidden creature's doings are whispered. */
export function audienceFor(actor: Actor.Implementation | null): Audience {
  const { whisper } = chosenAudience();
  const isSecret = actor !== null && identityOf(actor).hidden && whisper.length === 0;
  return { whisper: isSecret ? thoseWhoKnow([actor]) : whisper, blind: false };
}

/** A sentence in chat about what a creature does. */
export async function postLine(text: Sentence, actor: Actor.Implementation, uses?: readonly Spending[]): Promise<void> {
  await postCard({ kind: "line", text }, { audience: audienceFor(actor), uses });
}
