/** The one line of a card for an item that creatures used on themselves. */
import { totalOf } from "../../../src/cards/parts.ts";
import { readNumbered } from "../../../src/rules/squads.ts";
import type { Card } from "../../data/card.ts";
import { reasonLines } from "../../utils/describe.ts";
import { counted, listed, t } from "../../utils/i18n.ts";
import { findActor } from "../../utils/lookup.ts";
import { mayUndo } from "../corrections.ts";
import { earlierCheck, resultsOn } from "../results.ts";
import { isKeptSecret, isUnseen } from "./rows.ts";

/** The creatures on a card whose results this user may undo or redo. */
export const undoableOn = (card: Card) =>
  card.targets
    .flatMap(({ actor }) => findActor(actor) ?? [])
    .filter((actor) => actor.isOwner && mayUndo(actor) && resultsOn(card, actor.uuid).length > 0);

export function onSelfView(card: Card) {
  const seen = card.targets.filter((target) => !isUnseen(target));
  const checks = seen.flatMap((target) => {
    const check = earlierCheck(card, target);
    if (!check) return [];
    const name = seen.length > 1 && target.name;
    if (isKeptSecret(card, target, [])) return [{ name, outcome: "rolled" }];
    const { test, d20s, passed } = check;
    const working = [`${t("Card.d20")} ${d20s.join(", ")}`, ...reasonLines(test.reasons)].join(" · ");
    const edge = test.mode === "normal" ? "" : test.mode;
    return [{ name, outcome: passed ? "passed" : "failed", roll: { total: totalOf(check), edge, working } }];
  });
  const results = seen.flatMap(({ actor }) => resultsOn(card, actor));
  const names = seen.map(({ name }) => (seen.length > 1 ? readNumbered(name).stem : name));
  return {
    // The card is whispered if all who are on it are hidden, so its readers may know what was used.
    ...(seen.length > 0 && { title: card.title, img: card.img }),
    who: listed(counted(names)),
    checks,
    undone: results.length > 0 && results.every(({ corrections }) => corrections.undone),
    canUndo: undoableOn(card).length > 0,
  };
}
