/** What the start and the end of a turn do to the creature whose turn it is. */
import type { Blow } from "../../src/card/request.ts";
import { findReceipt } from "../../src/ledger/ledger.ts";
import { receiptOf } from "../../src/ledger/receipt.ts";
import { hazardOf } from "../../src/rules/attack.ts";
import { isDown } from "../../src/rules/health.ts";
import { decayOf, TICKS } from "../../src/rules/statuses.ts";
import { damageOf } from "../../src/rules/weapon.ts";
import { markOf } from "../attack/marks.ts";
import { postCard } from "../attack/post.ts";
import { type Rolled, rollBlow } from "../attack/roll.ts";
import { recoverUses } from "../attack/supplies.ts";
import { type Card, cardOf, findCard } from "../data/card.ts";
import { t } from "../i18n.ts";
import { findActor, findToken } from "../lookup.ts";
import { houseRules } from "../settings.ts";
import { SYSTEM_ID } from "../system.ts";
import { bookOf, commit, stateOf, write } from "./books.ts";
import { isCutOff } from "./channel.ts";
import { referenceTo, settle } from "./copies.ts";
import { drawIcons } from "./icons.ts";
import { land } from "./land.ts";
import type { OrderOf } from "./orders.ts";
import { requireGM } from "./permissions.ts";

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    /** The starts and ends that have passed, so that stepping back and forth repeats none. */
    Combat: { "armor-grade": { passed?: Record<string, boolean> } };
  }
}

type Turn = OrderOf<"turn">;

const nameOf = ({ combat, round, combatant }: Turn) => `${combat}-${round}-${combatant}`;

const receiptsOf = (turn: Turn, actor: Actor.Implementation) =>
  bookOf(actor).ledger.receipts.filter(({ id }) => id.startsWith(`${nameOf(turn)}-`));

async function postTurnCard(turn: Turn, actor: Actor.Implementation, rolled: Rolled[]): Promise<Card | null> {
  if (isCutOff()) return null;
  const unseen = game.combats.get(turn.combat)?.combatants.get(turn.combatant)?.hidden === true;
  const mark = markOf(findToken(turn.token) ?? actor);
  const hidden = mark.hidden || unseen;
  const blows: Blow[] = rolled.map(({ blow }) => blow);
  const request = {
    title: t("Card.turn", { round: turn.round }),
    img: null,
    source: null,
    turn: nameOf(turn),
    blows,
    gifts: [],
  };
  const posting = { rolls: rolled.flatMap(({ rolls }) => rolls), audience: { whisper: [], blind: false } };
  return cardOf(
    await postCard({ ...request, targets: [{ ...mark, hidden }] }, { ...posting, alias: t("Card.statuses") }),
  );
}

async function start(turn: Turn, actor: Actor.Implementation): Promise<void> {
  await write(
    () => findActor(actor.uuid),
    () => recoverUses(actor, ["round"]),
  );
  const { health, stacks } = stateOf(actor);
  const ticks = TICKS.filter(({ status }) => stacks[status] > 0);
  if (ticks.length === 0 || isDown(health) || receiptsOf(turn, actor).length > 0) return;
  const rolled: Rolled[] = [];
  for (const { status, type } of ticks) {
    const damage = damageOf({ kind: "power", parts: [{ dice: houseRules().tick[status], type }] });
    const attack = { ...hazardOf(damage), elemental: false };
    // The keeper may be a tab that nobody is watching, so it is never asked to roll by hand.
    rolled.push(await rollBlow({ attack, healing: null, status }, false));
  }
  const card = await postTurnCard(turn, actor, rolled);
  if (card) await land(card, { kind: "land", card: card.id, approval: "none" }, game.user);
}

async function end(turn: Turn, actor: Actor.Implementation): Promise<void> {
  const id = `${nameOf(turn)}-decay`;
  const { stacks, effects } = stateOf(actor);
  const change = { stacks: decayOf(stacks, houseRules().decay), turnEnds: true };
  const fades = Object.keys(change.stacks).length > 0;
  if (findReceipt(bookOf(actor).ledger, id) || !(fades || effects.some(({ turns }) => turns !== null))) return;
  const [begun] = receiptsOf(turn, actor).flatMap(({ card }) => (card && findCard(card.id)) ?? []);
  const card = fades ? (begun ?? (await postTurnCard(turn, actor, []))) : null;
  await commit(actor, [receiptOf(id, change, { card: card && referenceTo(card) })]);
  await (card ? settle(card.id, [actor.uuid]) : drawIcons(actor));
}

/** A turn that was jumped over was not taken. But the tracker passes over the downed, whose stacks still run out. */
export async function takeTurn(turn: Turn, user: User.Implementation): Promise<void> {
  requireGM(user);
  const actor = findActor(turn.target);
  if (!actor || (turn.phase === "skip" && !actor.system.down)) return;
  const combat = game.combats.get(turn.combat);
  const keyOf = (phase: string) => `${turn.round}-${turn.combatant}-${phase}`;
  const key = keyOf(turn.phase === "start" ? "start" : "end");
  const passed = combat?.getFlag(SYSTEM_ID, "passed") ?? {};
  if (passed[key] || passed[keyOf("end")]) return;
  await (turn.phase === "start" ? start : end)(turn, actor);
  // A start that did nothing stays open: the GM may have clicked too early, and step back for one more attack.
  if (turn.phase === "start" && receiptsOf(turn, actor).length === 0) return;
  await write(
    () => game.combats.has(turn.combat),
    async () => combat?.update({ flags: { [SYSTEM_ID]: { passed: { [key]: true } } } }),
  );
}
