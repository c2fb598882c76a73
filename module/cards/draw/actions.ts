/** What a card's buttons do. They read ids from the page, and every number from the card or the ledger. */
import type { Corrections } from "../../../src/ledger/entries.ts";
import { nameOfCheck } from "../../../src/schema/values.ts";
import { caughtBy, exposedTargets } from "../../attack/caught.ts";
import { askCheckOptions } from "../../attack/check.ts";
import { withoutObjects, withoutTheDead, withoutTheDefeated } from "../../attack/targets.ts";
import { chosenTokens } from "../../canvas/selection.ts";
import type { Card } from "../../data/card.ts";
import { allOf } from "../../sync/queue.ts";
import { say } from "../../utils/i18n.ts";
import { findActor, findToken, requireActor, tokenOf } from "../../utils/lookup.ts";
import { Refusal, requireGM } from "../../utils/notices.ts";
import { applyCard } from "../apply.ts";
import { answerCheck } from "../checks.ts";
import { addTargets, dismiss, rule, setUndone } from "../corrections.ts";
import { defend } from "../defense.ts";
import { putOut, stabilise } from "../rest.ts";
import { fireAsked } from "../triggers/fire.ts";
import { undoableOn } from "./on-self.ts";
import { leftBehindOn } from "./triggers.ts";
import { fireMeant } from "./fire.ts";

/** Each toggle's ruling when it is pressed, and when it is released. */
const RULINGS: Record<string, [Corrections, Corrections]> = {
  hit: [{ verdict: "hit" }, { verdict: null }],
  miss: [{ verdict: "miss" }, { verdict: null }],
  defended: [{ verdict: "defended" }, { verdict: null }],
  half: [{ scale: 0.5 }, { scale: 1 }],
  double: [{ scale: 2 }, { scale: 1 }],
  ignoreArmor: [{ ignoresArmor: true }, { ignoresArmor: false }],
};

/** Adds the selected or targeted tokens. If the card had no targets, all tokens in its area are added too. */
async function addChosenTokens(card: Card): Promise<void> {
  const { source, rolls, adding } = card;
  const attacker = source && findActor(source.actor);
  const area = card.targets.length === 0 ? (adding?.area ?? null) : null;
  const chosen = chosenTokens(source?.actor);
  if (chosen.length === 0) throw new Refusal(source ? "noTarget" : "nobodyChosen");
  const heals = Boolean(rolls[0]?.healing);
  const able = rolls[0]?.attack ? chosen : withoutObjects(chosen);
  const meant = heals ? withoutTheDead(able) : card.check ? withoutTheDefeated(able) : able;
  const user = findToken(source?.token ?? null) ?? (attacker ? tokenOf(attacker) : null);
  const parts = rolls[0]?.attack?.parts ?? [];
  const launch = { user, area, heals, parts, reach: rolls[0]?.reach, range: adding?.range ?? 0, aim: card.aims?.[0] };
  const { caught } = caughtBy(launch, meant);
  if (caught.size === 0) throw new Refusal("outsideArea");
  await addTargets(card, exposedTargets(caught, Boolean(rolls[0]?.attack?.roll)));
}

/** The `data-` attributes of a button and of its row. */
type Click = Partial<Record<"cardAction" | "target" | "result" | "feature" | "pressed", string>>;

const targetOf = ({ target = "" }: Click) => requireActor(target);

/** A button that is in no row is for all of the card's creatures. */
const undoneBy = (card: Card, click: Click) => (click.target ? [targetOf(click)] : undoableOn(card));

const ACTIONS: Record<string, (card: Card, click: Click) => Promise<void>> = {
  async apply(card) {
    requireGM();
    await applyCard(card, "click");
  },
  dismiss,
  addTargets: addChosenTokens,
  undo: (card, click) => setUndone(card, undoneBy(card, click), true, click.result),
  redo: (card, click) => setUndone(card, undoneBy(card, click), false, click.result),
  defend: (_card, click) => defend(targetOf(click), click.feature ?? "", click.result),
  putOut: (card, click) => putOut(card.request.kind === "fire" ? fireMeant(card, click.target ?? "") : targetOf(click)),
  stabilise: (_card, click) => stabilise(targetOf(click)),
  rollCheck: (card, { target }) => answerCheck(card, target, {}),
  async rollCheckWith(card, { target }) {
    const options = card.check && (await askCheckOptions(say(nameOfCheck(card.check))));
    if (options) await answerCheck(card, target, options);
  },
  fireTrigger: (_card, click) => fireAsked(targetOf(click), click.result ?? ""),
  undoTrigger: (card) => allOf(leftBehindOn(card).map(({ actor, id }) => setUndone(card, [actor], true, id))),
  rollForRest: (card) => answerCheck(card),
};

export async function act(card: Card, click: Click): Promise<void> {
  const { cardAction = "", result = "", pressed } = click;
  const ruling = RULINGS[cardAction]?.[pressed === "true" ? 1 : 0];
  await (ruling ? rule(card, targetOf(click), result, ruling) : ACTIONS[cardAction]?.(card, click));
}
