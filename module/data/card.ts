import {
  type CardRequest,
  type CardResult,
  CardResultSchema,
  PENDING_REASONS,
  RequestSchema,
  type Step,
  stepsOf,
} from "../../src/cards/request.ts";
import { upgradeResult } from "../../src/migrations/format-1-cards.ts";
import { hash } from "../../src/schema/hash.ts";
import { type CardTarget, CardTargetSchema, read } from "../../src/schema/values.ts";
import { readOldCard } from "../migrations/format-2.ts";
import { optionalChoiceField, stringField } from "./fields.ts";

const { ArrayField, ObjectField } = foundry.data.fields;

const cardSchema = () => ({
  request: new ObjectField(),
  /** Targets that were added after it was posted. */
  added: new ArrayField(new ObjectField()),
  results: new ArrayField(new ObjectField()),
  pending: optionalChoiceField(PENDING_REASONS, "Pending"),
  /** What went wrong, while `pending` is `failed`. */
  failure: stringField(),
});

export class CardModel extends foundry.abstract.TypeDataModel<
  ReturnType<typeof cardSchema>,
  ChatMessage.Implementation
> {
  static override defineSchema = cardSchema;

  /** Format 1 called `pending` `hold`. A key outside the schema is dropped before a migration could read it. */
  static override migrateData(source: Record<string, unknown>) {
    if ("hold" in source) source.pending ??= source.hold === "lost" ? "old" : source.hold;
    delete source.hold;
    return super.migrateData(source);
  }

  override prepareDerivedData(): void {
    cards.delete(this.parent);
  }
}

export interface Card {
  id: string;
  message: ChatMessage.OfType<"card">;
  /** When the server took it, which no client can alter. */
  posted: number;
  /** The hash of the request. The ledger keeps it, and so shows that a card has been edited since. */
  hash: string;
  request: CardRequest;
  steps: Step[];
  /** The request's targets, then those added since. */
  targets: CardTarget[];
  /** The results that the card itself stores. They outlast a deleted token and a folded ledger. */
  results: CardResult[];
}

/** Cards are read when first needed, and again after each change. */
const cards = new WeakMap<object, Card | null>();

function readCard(message: ChatMessage.OfType<"card">): Card | null {
  const { id, system } = message;
  const old = readOldCard(message);
  const request = old?.stored ?? read(RequestSchema, system.request);
  if (!request || !id) return null;
  const results = system.results.flatMap(
    (result) => read(CardResultSchema, result) ?? upgradeResult(result, old) ?? [],
  );
  return {
    id,
    message,
    posted: message._stats.createdTime ?? message.timestamp,
    hash: hash(request),
    request,
    steps: stepsOf(id, request),
    targets: [...request.targets, ...system.added.flatMap((target) => read(CardTargetSchema, target) ?? [])],
    // A message that was made from another's data has the other's results.
    results: results.filter((result) => result.id.startsWith(`${request.turn ?? id}-`)),
  };
}

/** A message's card, or null if it is none. Its author can write anything there, so it is read through a schema. */
export function cardOf(message: ChatMessage.Implementation | undefined): Card | null {
  if (!message?.is("card")) return null;
  if (!cards.has(message)) cards.set(message, readCard(message));
  return cards.get(message) ?? null;
}

export const findCard = (id: string) => cardOf(game.messages.get(id));

export const referenceTo = ({ id, posted, hash }: Card) => ({ id, posted, hash });

/** The cards among the newest messages, oldest first. */
export const recentCards = (): Card[] => game.messages.contents.slice(-50).flatMap((message) => cardOf(message) ?? []);
