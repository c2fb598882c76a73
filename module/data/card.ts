import { type CardPlan, PENDING_REASONS, type PendingReason, type Step } from "../../src/cards/kind.ts";
import {
  type AnyKind,
  type CardRequest,
  kindOf,
  planOf,
  type RequestOf,
  RequestSchema,
} from "../../src/cards/request.ts";
import { type CardResult, CardResultSchema } from "../../src/cards/results.ts";
import { readOldCard } from "../../src/migrations/cards.ts";
import { hash } from "../../src/schema/hash.ts";
import { sentence } from "../../src/schema/language.ts";
import { type CardRoll, type CardTarget, CardTargetSchema, read } from "../../src/schema/values.ts";
import { isFromPlayer } from "../utils/lookup.ts";
import { booleanField, optionalChoiceField, stringField } from "./fields.ts";

const { ArrayField, ObjectField } = foundry.data.fields;

const cardSchema = () => ({
  request: new ObjectField(),
  /** Targets that were added after it was posted. */
  added: new ArrayField(new ObjectField()),
  results: new ArrayField(new ObjectField()),
  pending: optionalChoiceField(PENDING_REASONS, "Pending"),
  /** How a transfer was called off. It is apart from `pending`, which a tab that has not heard of it may yet write. */
  cancelled: optionalChoiceField(["refused", "dismissed"], "Pending"),
  /** The sentence that says why, if it has failed or was refused. */
  cause: new ObjectField(),
  /** What the card costs, if a stale tab posted it. An up-to-date tab pays it. */
  cost: new ArrayField(new ObjectField()),
  /** The item data of each lot of a transfer, as JSON, until it is `done`. */
  goods: new ArrayField(stringField()),
  done: booleanField(),
});

export class CardModel extends foundry.abstract.TypeDataModel<
  ReturnType<typeof cardSchema>,
  ChatMessage.Implementation
> {
  static override defineSchema = cardSchema;

  /** Format 1 called `pending` `hold`, and format 2 had text in place of `cause`. A key outside the schema is dropped before a migration could read it. */
  static override migrateData(source: Record<string, unknown>) {
    if ("hold" in source) source.pending ??= source.hold === "lost" ? "old" : source.hold;
    delete source.hold;
    if (typeof source.failure === "string" && source.failure)
      source.cause ??= sentence("Pending.failed", { cause: source.failure });
    delete source.failure;
    return super.migrateData(source);
  }

  /** Why the card has not been applied, or blank. */
  get reason(): PendingReason | "" {
    return this.cancelled || this.pending;
  }

  override prepareDerivedData(): void {
    cards.delete(this.parent);
  }
}

/** One step of a card. `id` names the change in each target's ledger, and `index` is the step's place on the card. */
export type CardStep = Step & { id: string; index: number };

export interface Card<Request extends CardRequest = CardRequest> extends Omit<CardPlan, "steps"> {
  id: string;
  message: ChatMessage.OfType<"card">;
  /** When the server took it, which no client can alter. */
  posted: number;
  /** The hash of the request. The ledger keeps it, and so shows that a card has been edited since. */
  hash: string;
  request: Request;
  kind: AnyKind;
  steps: CardStep[];
  /** The rolls of its steps. */
  rolls: CardRoll[];
  /** The targets that it was posted with. `targets` has these, and then those added since. */
  firstTargets: CardTarget[];
  /** The results that the card itself stores. They outlast a deleted token and a folded ledger. */
  results: CardResult[];
}

/** Cards are read when first needed, and again after each change. */
const cards = new WeakMap<object, Card | null>();

function readStored(message: ChatMessage.OfType<"card">) {
  const { system } = message;
  if (!("kind" in system.request)) return readOldCard(system, (source) => isFromPlayer(message, source));
  const request = read(RequestSchema, system.request);
  const results = system.results.flatMap((result) => read(CardResultSchema, result) ?? []);
  return request && { request, hash: hash(request), results };
}

function readCard(message: ChatMessage.OfType<"card">): Card | null {
  const { id, system } = message;
  const stored = readStored(message);
  if (!stored || !id) return null;
  const plan = planOf(stored.request);
  const prefix = `${plan.sharedId ?? id}-`;
  const added = plan.adding ? system.added.flatMap((target) => read(CardTargetSchema, target) ?? []) : [];
  return {
    ...plan,
    ...stored,
    id,
    message,
    posted: message._stats.createdTime ?? message.timestamp,
    kind: kindOf(stored.request),
    steps: plan.steps.map((step, index) => ({ ...step, id: `${prefix}${step.name}`, index })),
    rolls: plan.steps.flatMap(({ roll }) => roll ?? []),
    firstTargets: plan.targets,
    targets: [...plan.targets, ...added],
    // A message that was made from another's data has the other's results.
    results: stored.results.filter((result) => result.id.startsWith(prefix)),
  };
}

export const isKind = <Name extends CardRequest["kind"]>(
  card: Card | null,
  name: Name,
): card is Card<RequestOf<Name>> => card?.request.kind === name;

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
