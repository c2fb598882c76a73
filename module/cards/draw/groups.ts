/** Groups the rows of a card with many targets, so that its dice are shown once for each different outcome. */
import { readNumbered } from "../../../src/rules/squads.ts";
import { sum } from "../../../src/rules/tables.ts";
import { t } from "../../utils/i18n.ts";
import type { Row } from "./rows.ts";

const ORDER = ["rolled", "critical", "hit", "failed", "unresisted", null, "passed", "resisted", "defended", "miss"];

const keptBy = ({ steps }: Row) =>
  steps?.parts.flatMap(({ dice }) => dice.filter(({ stopped }) => !stopped)).length ?? 0;

/** Two targets are grouped if they have the same outcome and the same dice stopped, even by different armor. */
const outcomeKey = ({ outcome = null, steps }: Row) =>
  JSON.stringify([outcome, steps?.parts.map(({ dice, flat }) => [dice, flat])]);

/** A line shortens a long name, but never the number after it. */
function withNumberApart(row: Row) {
  const { stem } = readNumbered(row.name);
  return { ...row, stem, number: row.name.slice(stem.length) };
}

function byOutcome(rows: readonly Row[]) {
  // Until all have rolled a check the lines keep their order, so that no Roll button slides under the pointer.
  if (rows.some(({ outcome }) => outcome === "awaited")) return [{ parts: [], lines: rows.map(withNumberApart) }];
  const place = ({ outcome = null }: Row) => ORDER.indexOf(outcome);
  const groups = new Map<string, Row[]>();
  for (const row of rows.toSorted((one, other) => place(one) - place(other) || keptBy(other) - keptBy(one)))
    groups.set(outcomeKey(row), [...(groups.get(outcomeKey(row)) ?? []), row]);
  return [...groups.values()].map((lines) => {
    const { outcome, steps } = lines[0]!;
    return { outcome, parts: steps?.parts ?? [], stoppedWhole: steps?.stoppedWhole, lines: lines.map(withNumberApart) };
  });
}

/** A card with several attackers has dice for each, so its lines are gathered under their targets. */
function byVictim(rows: readonly Row[]) {
  return [...new Set(rows.map(({ target }) => target))].map((target) => {
    const lines = rows.filter((row) => row.target === target);
    const counted = lines.filter(({ undone }) => !undone);
    const { name, img } = lines[0]!;
    const life = counted.findLast((row) => row.life)?.life;
    const total = sum(counted.map(({ damage }) => damage?.amount ?? 0));
    // Triggers that share a card may only heal or give effects.
    const isAttacked = lines.some(({ damage, roll }) => damage ?? roll);
    return { victim: { name, img, life, total, isAttacked }, lines: lines.map(withNumberApart) };
  });
}

const countTargets = (rows: readonly Row[]) => new Set(rows.map(({ target }) => target)).size;

/** What the one line for several objects says of them. What was undone is not counted. */
function summaryOf(objects: readonly Row[]) {
  const counted = objects.filter(({ undone }) => !undone);
  const wrecked = countTargets(counted.filter(({ life }) => life?.state === "down"));
  const gains = counted.flatMap(({ chips = [] }) => chips.flatMap((chip) => ("img" in chip ? [chip] : [])));
  return {
    key: `objects-${objects[0]?.id}`,
    name: t("Card.objects", { count: countTargets(objects) }),
    wrecked: wrecked > 0 && t("Card.wrecked", { count: wrecked }),
    chips: [...new Map(gains.map((chip) => [chip.img, chip])).values()],
    total: sum(counted.map(({ damage }) => damage?.amount ?? 0)),
    applied: objects.every(({ applied, gone }) => applied || gone),
  };
}

/** Several objects fold into one line after the creatures, which opens to show them arranged in the same way. */
const foldingObjects = (arrange: (rows: readonly Row[]) => object[]) => (rows: readonly Row[]) => {
  const objects = rows.filter(({ isObject }) => isObject);
  if (countTargets(objects) < 2) return arrange(rows);
  const fold = { ...summaryOf(objects), groups: arrange(objects) };
  return [...arrange(rows.filter(({ isObject }) => !isObject)), { fold }];
};

export const groupsOf = foldingObjects(byOutcome);

export const volleysOf = foldingObjects(byVictim);
