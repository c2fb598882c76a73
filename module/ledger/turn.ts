/** What the start and the end of a turn do to the creature whose turn it is. */
import type { Blow } from "../../src/card/request.ts";
import { findReceipt } from "../../src/ledger/ledger.ts";
import { receiptOf } from "../../src/ledger/receipt.ts";
import { hazardOf } from "../../src/rules/attack.ts";
import { isDown } from "../../src/rules/health.ts";
import { decayOf, TICKS } from "../../src/rules/statuses.ts";
import { damageOf } from "../../src/rules/weapon.ts";
import { markOf } from "../attack/targets.ts";
import { postCard } from "../attack/post.ts";
import { type Rolled, rollBlow } from "../attack/roll.ts";
import { recoverUses } from "../attack/supplies.ts";
import { type Card, cardOf, findCard } from "../data/card.ts";
import { t } from "../utils/i18n.ts";
import { findActor, findToken } from "../utils/lookup.ts";
import { houseRules } from "../utils/settings.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { bookOf, commit, stateOf, write } from "./books.ts";
import { isCutOff } from "./channel.ts";
import { referenceTo, settle } from "./copies.ts";
import { drawIcons } from "../effects/icons.ts";
import { land } from "./land.ts";
import type { OrderOf } from "./orders.ts";
import { requireGM } from "./permissions.ts";

interface Passed {
  started?: "ticked" | "idle";
  ended?: boolean;
}

declare module "fvtt-types/configuration" {
  interface FlagConfig {
    /** The starts and ends that have passed, so that stepping back and forth repeats none. */
    Combat: { "armor-grade": { turns?: Record<string, Passed> } };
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
  const key = `${turn.round}-${turn.combatant}`;
  const { started, ended } = combat?.getFlag(SYSTEM_ID, "turns")?.[key] ?? {};
  if (ended || (turn.phase === "start" && started === "ticked")) return;
  // A keeper that took over may hear of a turn's end before its start.
  if (turn.phase === "start" || (turn.phase === "end" && !started)) await start(turn, actor);
  if (turn.phase !== "start") await end(turn, actor);

  // A start that did nothing may come again: the GM clicked too early, and steps back for one more attack.
  const ticked = receiptsOf(turn, actor).length > 0;
  const passed: Passed = turn.phase === "start" ? { started: ticked ? "ticked" : "idle" } : { ended: true };
  await write(
    () => game.combats.has(turn.combat),
    async () => combat?.update({ flags: { [SYSTEM_ID]: { turns: { [key]: passed } } } }),
  );
}
