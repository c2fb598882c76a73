import { HOLDS, type Request, RequestSchema, type Result, ResultSchema } from "../../src/card/request.ts";
import { hash } from "../../src/hash.ts";
import { type Mark, MarkSchema, read } from "../../src/schemas.ts";
import { oneOrNone, words } from "./fields.ts";

const { ArrayField, ObjectField } = foundry.data.fields;

const cardSchema = () => ({
  request: new ObjectField(),
  /** Targets that were added after it was posted. */
  added: new ArrayField(new ObjectField()),
  results: new ArrayField(new ObjectField()),
  hold: oneOrNone(HOLDS, "Hold"),
  /** What went wrong, while the hold is `failed`. */
  failure: words(),
});

export interface Card {
  id: string;
  message: ChatMessage.OfType<"card">;
  /** When the server took it, which no client can alter. */
  posted: number;
  /** The digest of the request, by which a receipt knows that it has been edited. */
  seal: string;
  request: Request;
  /** The request's targets, then those added since. */
  marks: Mark[];
  results: Result[];
}

export class CardModel extends foundry.abstract.TypeDataModel<
  ReturnType<typeof cardSchema>,
  ChatMessage.Implementation
> {
  static override defineSchema = cardSchema;
}

/** Cards are read when first needed, and again after each change. */
const readings = new WeakMap<object, Card | null>();

export const forgetReading = (message: ChatMessage.Implementation) => readings.delete(message);

function readCard(message: ChatMessage.OfType<"card">): Card | null {
  const request = read(RequestSchema, message.system.request);
  if (!request || !message.id) return null;
  const results = message.system.results.flatMap((result) => read(ResultSchema, result) ?? []);
  const marks = [...request.targets, ...message.system.added.flatMap((mark) => read(MarkSchema, mark) ?? [])];
  const posted = message._stats.createdTime ?? message.timestamp;
  return { id: message.id, message, posted, seal: hash(message.system.request), request, marks, results };
}

/** A message's card, or null if it is none. Its author can write anything there, so it is read through a schema. */
export function cardOf(message: ChatMessage.Implementation | undefined): Card | null {
  if (!message?.is("card")) return null;
  if (!readings.has(message)) readings.set(message, readCard(message));
  return readings.get(message) ?? null;
}

export const findCard = (id: string) => cardOf(game.messages.get(id));
