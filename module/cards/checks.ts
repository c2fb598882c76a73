/** One card that asks several creatures for a check, and collects their rolls. */
import type { NamedCheck } from "../../src/schema/values.ts";
import { askedCheck, type CheckOptions } from "../attack/check.ts";
import { postCard } from "../attack/post.ts";
import { cardTargetsOf, type Target } from "../attack/targets.ts";
import type { Card } from "../data/card.ts";
import { allOf, inQueue } from "../sync/queue.ts";
import { t } from "../utils/i18n.ts";
import { findActor } from "../utils/lookup.ts";
import { Refusal, requireGM } from "../utils/notices.ts";
import { applyTo } from "./apply.ts";
import { hasTrueDice } from "./pending.ts";
import { isDismissed, waitingTargets } from "./results.ts";

/** The card is public whatever the roll mode, since those who are asked must see it. */
export async function askForCheck(targets: readonly Target[], named: NamedCheck, title = "") {
  requireGM();
  const { success: _success, ...check } = askedCheck(named);
  const asked = cardTargetsOf(targets);
  if (asked.length === 0) throw new Refusal("nobodyAsked");
  return postCard(
    { title: title || t("Check", { name: check.name }), action: "check", check, targets: asked },
    { rolls: [], audience: { whisper: [], blind: false } },
  );
}

/** Rolls for one creature that the user owns, or with none named, for all who have yet to roll. */
export async function answerCheck(card: Card, uuid?: string, options?: CheckOptions): Promise<void> {
  if (!uuid) requireGM();
  if (!hasTrueDice(card)) throw new Refusal("dice");
  const waiting = isDismissed(card) ? [] : waitingTargets(card).filter(({ actor }) => actor === (uuid ?? actor));
  await allOf(
    waiting.map((target) => inQueue("ledger", [findActor(target.actor)], () => applyTo(card, target, { options }))),
  );
}
