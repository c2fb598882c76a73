/** What each kind of card declares. Hearing, checking, applying, correcting and drawing are written once, over this. */
import type * as v from "valibot";
import type { Change, State, Vitals } from "../ledger/change.ts";
import type { Area } from "../rules/area.ts";
import type { Condition } from "../rules/conditions.ts";
import type { D20Test } from "../rules/d20.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Uses } from "../schema/documents.ts";
import type { Wording } from "../schema/language.ts";
import type { Aim, AppliedEffect, AskedCheck, CardRoll, CardTarget, Placing, RolledCheck } from "../schema/values.ts";

/** Why a card has not been applied. */
export const PENDING_REASONS = [
  "confirm",
  "blind",
  "notOwner",
  "wrongKind",
  "notPlaceable",
  "dice",
  "unshown",
  "edited",
  "absent",
  "stale",
  "old",
  "failed",
  "refused",
  "dismissed",
] as const;
export type PendingReason = (typeof PENDING_REASONS)[number];

/** A target as it stands when a step reaches it. */
export interface Standing {
  state: State;
  max: number;
  rules: HouseRules;
  /** Its spent uses that come back at these times, by item id. */
  spentUses(recoveries: readonly Uses["recovery"][]): Record<string, number>;
}

/** One thing that a card does to each target: a roll to resolve against it, or a change with no dice. */
export type Step = { name: string } & (
  | {
      roll: CardRoll;
      change?: never;
      /** Whether it does nothing to a target in this state. */ isVoid?(vitals: Vitals): boolean;
    }
  | { roll?: never; change(target: Standing): Change }
);

/** Who acts, by UUID, and with what. */
interface Source {
  actor: string;
  token?: string;
  item: string;
  hidden: boolean;
  ammunition: string | null;
}

/** What a card asks for, in terms that are the same for every kind. */
export interface CardPlan {
  title: Wording;
  /** Lines under the title. */
  byline?: Wording[];
  img?: string | null;
  source?: Source;
  targets: CardTarget[];
  /** Where each roll's area was put. */
  aims?: (Aim | null)[];
  /** What it puts on the map. */
  placings?: Placing[];
  /** Those with rolls come first. */
  steps: Step[];
  /** What the targets gain from a roll that hits or heals. */
  effects?: AppliedEffect[];
  /** In place of `effects`, on a card whose rolls come from different items. */
  effectsByRoll?: AppliedEffect[][];
  /** Each target makes this check before any step reaches it. */
  check?: AskedCheck;
  /** Each target's check, in their order, if these were rolled as the card was posted. */
  checks?: RolledCheck[];
  /** The condition that its last step ends. */
  ends?: Condition;
  /** Its steps are named after this id and not after the card, so that of two cards that share it only one counts. */
  sharedId?: string;
  /** Targets can be added after it is posted: by its author if `first` is true and it has none, and by a GM. */
  adding?: { first: boolean; area: Area | null; range?: number };
}

/** The player who posted a card. Creatures are named by UUID. */
export interface Author {
  owns(creature: string): boolean;
  /** Whether one of the player's own creatures stands beside this one, and can act. */
  canHelp(creature: string): boolean;
  isCharacter(creature: string): boolean;
  isInParty(creature: string): boolean;
}

/** The user who is reading a card. */
export interface Viewer {
  isGM: boolean;
  /** The creature's name, if this user may know it. */
  nameOf(creature: CardTarget): string;
  /** Puts a sentence into this user's language. */
  say(wording: Wording): string;
  /** How a template shows a check's dice and total. */
  showCheck(test: D20Test, d20s: readonly number[]): object;
}

export interface Kind<Schema extends v.GenericSchema, Request = v.InferOutput<Schema>> {
  /** What a card of this kind stores. It outlives the weapon, the attacker and any client. */
  schema: Schema;
  plan(request: Request): CardPlan;
  /** Why a player's card must wait for a GM, if it must. `targets` are those that still exist, added ones included. */
  doubt(request: Request, author: Author, targets: readonly string[]): PendingReason | null;
  /** A house rule can make hits wait until a GM confirms them. */
  isHit: boolean;
  /** Who applies it at once: the lead GM tab; its author, if they own all of its targets; or its author, if a GM. */
  appliedBy: "lead" | "owner" | "gm";
  /** The name of its template, in `templates/chat/kinds`. */
  template: string;
  /** How its rows are arranged. With `byOutcome` a lone row is shown in full, unless the card asks for a check. */
  layout: "byOutcome" | "byTarget" | "byStep" | "inOneLine" | "none";
  /** What its template needs besides the heading and the rows. */
  view?(request: Request, viewer: Viewer): object;
}

/** Lets the compiler infer a kind's request from its schema. */
export const defineKind = <Schema extends v.GenericSchema>(kind: Kind<Schema>) => kind;
