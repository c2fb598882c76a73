/** What a card's buttons do. They read ids from the page and ask the keeper; no number comes from here. */
import type { Ruling } from "../../src/rules/attack.ts";
import { defend } from "../attack/defense.ts";
import { marksOf } from "../attack/targets.ts";
import { rollIgnition } from "../attack/roll.ts";
import { chosenTokens } from "../canvas/selection.ts";
import type { Card } from "../data/card.ts";
import { submit } from "../ledger/desk.ts";
import { requireTarget } from "../ledger/permissions.ts";
import { Refusal } from "../utils/notices.ts";

/** Each toggle's ruling when it is pressed, and when it is released. */
const RULINGS = {
  hit: [{ verdict: "hit" }, { verdict: null }],
  miss: [{ verdict: "miss" }, { verdict: null }],
  defended: [{ verdict: "defended" }, { verdict: null }],
  half: [{ scale: 0.5 }, { scale: 1 }],
  double: [{ scale: 2 }, { scale: 1 }],
  ignoreArmor: [{ ignoresArmor: true }, { ignoresArmor: false }],
} as const satisfies Record<string, [Ruling, Ruling]>;

async function addTargets(card: Card): Promise<void> {
  const marks = marksOf(chosenTokens());
  if (marks.length === 0) throw new Refusal("nobodyChosen");
  const { targets } = await rollIgnition(card.request.blows[0]?.attack, marks, false);
  await submit({ kind: "addTargets", card: card.id, marks: targets });
}

export async function act(card: Card, data: DOMStringMap): Promise<void> {
  const { cardAction, target = "", receipt, blow, feature = "", pressed } = data;
  const on = { card: card.id, target };
  switch (cardAction) {
    case "apply":
      return submit({ kind: "land", card: card.id, approval: "click" });
    case "dismiss":
      return submit({ kind: "hold", card: card.id, hold: "dismissed" });
    case "addTargets":
      return addTargets(card);
    case "undo":
    case "redo":
      return submit({ kind: "undo", ...on, receipt, undone: cardAction === "undo" });
    case "defend":
      return defend(card.id, requireTarget(target), feature);
    case "putOut":
      return submit({ kind: "putOut", ...on });
  }
  const [, rulings] = Object.entries(RULINGS).find(([id]) => id === cardAction) ?? [];
  if (rulings) await submit({ kind: "rule", ...on, blow: Number(blow), ruling: rulings[pressed === "true" ? 1 : 0] });
}
