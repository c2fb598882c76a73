import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import { PMF } from "@yipe/dice";
import { baselines } from "../src/odds/baselines.ts";
import { keptSum } from "../src/odds/distribution.ts";
import { heatCells } from "../src/odds/heat-map.ts";
import { MOST_HEALTH, type OddsTarget } from "../src/odds/odds.ts";
import { type Attack, attackRollOf } from "../src/rules/attack.ts";
import { STANDARD_RULES } from "../src/rules/house-rules.ts";
import { LIMITS } from "../src/rules/limits.ts";
import { damageOf, type PartSpec } from "../src/rules/weapon.ts";
import { median, ms, timed, verdict } from "./timing.ts";

const THRESHOLD = 2;

/** The two take turns, so that other load on the machine falls on both. The first quarter only warms them up. */
function race(label: string, rounds: number, ours: () => unknown, peer: string, theirs: () => unknown, goal: number) {
  const laps = Array.from({ length: rounds }, () => [timed(ours), timed(theirs)] as const).slice(rounds >> 2);
  const [our, their] = [median(laps.map(([time]) => time)), median(laps.map(([, time]) => time))];
  console.log(
    `${label}: ${ms(our)}; ${peer}: ${ms(their)}; ${(their / our).toFixed(1)}x (goal ${goal}x, ${verdict(their / our >= goal)})`,
  );
}

function raceDistribution(count: number, faces: number, goal: number) {
  const die = new Map([[0, THRESHOLD / faces]]);
  for (let face = THRESHOLD + 1; face <= faces; face++) die.set(face, 1 / faces);
  const ours = () => keptSum([{ count, faces }], THRESHOLD);
  const theirs = () => (PMF.clearCache(), PMF.fromMap(die, 0).power(count, 0));
  const expected = theirs();
  if (ours().some((chance, amount) => Math.abs(chance - expected.pAt(amount)) > 1e-14)) {
    throw new Error(`The two distributions of ${count}d${faces} differ.`);
  }
  race(`Exact distribution of ${count}d${faces}`, 200, ours, "@yipe/dice", theirs, goal);
}

const attackOf = (parts: PartSpec[], ap = 0): Attack => ({
  ...damageOf({ kind: "ranged", parts, ap }),
  roll: attackRollOf({ mode: "normal", bonus: 5 }, true, STANDARD_RULES),
  elemental: true,
  kindling: { least: null, override: null },
});

const armors = (health: number, vulnerable: "piercing"[]): OddsTarget[] =>
  baselines(STANDARD_RULES).map(({ defense }) => ({ defense: { ...defense, vulnerable }, cover: "none", health }));

function raceHeatMap() {
  const weapons = Array.from({ length: 30 }, (_, index) => {
    const main: PartSpec = { dice: `${1 + (index % 6)}d${4 + 2 * (index % 5)}`, flat: index % 4, type: "piercing" };
    return attackOf(index % 3 ? [main] : [main, { dice: "2d6", type: "fire" }], index % 3);
  });
  const ours = () => [...heatCells(weapons, armors(20, []), STANDARD_RULES)];
  const theirs = () => Array.from({ length: 10_000 }, () => new DiceRoll("4d4").total);
  race("Heat map of 30 weapons x 5 armors", 20, ours, "10,000 rolls of 4d4 by rpg-dice-roller", theirs, 1);
}

/** A page gets its turn between cells, so the slowest cell is its longest wait. */
function timeLargest(parts: number) {
  const dice = `${LIMITS.dice / parts}d${LIMITS.faces}`;
  const attack = attackOf(Array<PartSpec>(parts).fill({ dice, flat: LIMITS.flat, type: "piercing" }));
  const targets = armors(MOST_HEALTH, ["piercing"]);
  const rows = Array.from({ length: 7 }, () => {
    const cells = heatCells([attack], targets, STANDARD_RULES);
    return targets.map(() => timed(() => cells.next()));
  });
  const slowest = median(rows.map((row) => Math.max(...row)));
  const all = median(rows.map((row) => row.reduce((total, time) => total + time)));
  console.log(
    `Largest weapon, ${parts} x ${dice}: slowest cell ${ms(slowest)}; its five cells with no pause: ${ms(all)}`,
  );
}

export function benchOdds(): void {
  console.log("Odds (medians, which other load on the machine sways least)");
  raceDistribution(40, 12, 10);
  raceDistribution(8, 6, 2);
  raceHeatMap();
  timeLargest(1);
  timeLargest(LIMITS.parts);
}
