/** The kinds of card, and what any card asks for. */
import * as v from "valibot";
import type { CardPlan, Kind } from "./kind.ts";
import { attack } from "./kinds/attack.ts";
import { check } from "./kinds/check.ts";
import { fall } from "./kinds/fall.ts";
import { fire } from "./kinds/fire.ts";
import { hazard } from "./kinds/hazard.ts";
import { heal } from "./kinds/heal.ts";
import { itemCheck } from "./kinds/item-check.ts";
import { item } from "./kinds/item.ts";
import { line } from "./kinds/line.ts";
import { offer } from "./kinds/offer.ts";
import { onSelf } from "./kinds/on-self.ts";
import { place } from "./kinds/place.ts";
import { putOut } from "./kinds/put-out.ts";
import { rest } from "./kinds/rest.ts";
import { roll } from "./kinds/roll.ts";
import { stabilise } from "./kinds/stabilise.ts";
import { transfer } from "./kinds/transfer.ts";
import { trigger } from "./kinds/trigger.ts";
import { turn } from "./kinds/turn.ts";
import { volley } from "./kinds/volley.ts";

/** A new kind is a file in `kinds/`, a template, and its name here. */
const KINDS = {
  attack,
  volley,
  itemCheck,
  hazard,
  heal,
  onSelf,
  place,
  check,
  turn,
  fire,
  fall,
  trigger,
  offer,
  rest,
  putOut,
  stabilise,
  transfer,
  roll,
  item,
  line,
};

export const RequestSchema = v.variant(
  "kind",
  Object.values(KINDS).map(({ schema }) => schema),
);
export type CardRequest = v.InferOutput<typeof RequestSchema>;
export type RequestOf<Name extends CardRequest["kind"]> = Extract<CardRequest, { kind: Name }>;

export type AnyKind = Kind<v.GenericSchema, CardRequest>;

export const kindOf = ({ kind }: CardRequest): AnyKind => KINDS[kind];

export const planOf = (request: CardRequest): CardPlan => kindOf(request).plan(request);
