/** Reads format 2's cards, which had no kind. They stay as they are stored, and get their kind as they are read. */
import * as v from "valibot";
import { type CardRequest, RequestSchema } from "../cards/request.ts";
import { AREA_SHAPES } from "../rules/area.ts";
import { LIMITS } from "../rules/limits.ts";
import { tableOf } from "../rules/tables.ts";
import { hash } from "../schema/hash.ts";
import {
  AppliedEffectSchema,
  AskedCheckSchema,
  CardRollSchema,
  CardTargetSchema,
  Count,
  Id,
  listOf,
  read,
  text,
} from "../schema/values.ts";

const ACTIONS = ["shortRest", "longRest", "putOut", "stabilise", "turnEnd", "check"] as const;

/** Ledgers hold the hash of what this schema gives, so neither its keys nor their order may change. */
export const Format2RequestSchema = v.object({
  title: v.string(),
  img: v.nullable(v.string()),
  source: v.nullable(v.object({ actor: Id, item: Id, hidden: v.boolean(), ammunition: v.nullable(v.string()) })),
  turn: v.nullable(text(60)),
  rolls: listOf(CardRollSchema, LIMITS.targets),
  action: v.nullable(v.picklist(ACTIONS)),
  effects: listOf(AppliedEffectSchema, LIMITS.effects),
  ...tableOf(AREA_SHAPES, () => v.optional(Count)),
  placed: v.optional(v.boolean()),
  check: v.optional(AskedCheckSchema),
  count: v.optional(v.object({ turn: Id, nth: Count, of: Count })),
  targets: listOf(CardTargetSchema, LIMITS.targets),
});
export type Format2Request = v.InferOutput<typeof Format2RequestSchema>;

/** The kind that the fields of a request told, with those that the kind has since gained. */
function kindFields({ turn, action, source, rolls: [roll] }: Format2Request): object {
  // A turn's id is that of its combat, its round and its combatant. One that a GM passed by hand has no round.
  if (turn) return { kind: "turn", round: Number(turn.split("-")[1] ?? 0), ends: action === "turnEnd" };
  if (action === "shortRest" || action === "longRest") return { kind: "rest", length: action.replace("Rest", "") };
  if (action) return { kind: action };
  if (roll?.by) return { kind: "volley" };
  if (!roll?.attack) return { kind: "heal", source: source ?? undefined };
  return { kind: source ? "attack" : "hazard" };
}

/** Null if it is no format 2 request. The hash is the one that its targets' ledgers hold. */
export function withKind(data: unknown): { request: CardRequest; hash: string } | null {
  const old = read(Format2RequestSchema, data);
  const request = old && read(RequestSchema, { ...old, ...kindFields(old) });
  return request && { request, hash: hash(old) };
}
