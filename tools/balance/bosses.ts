import { Profile } from "../../src/forecast/profile.ts";
import { BOSSES } from "../../src/packs/content/bosses.ts";
import { resolveAttack } from "../../src/rules/attack.ts";
import { defenseOf, PLAIN_CREATURE } from "../../src/rules/creature.ts";
import { ELEMENTS } from "../../src/rules/damage-types.ts";
import { eachDie } from "../../src/rules/dice.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { entriesOf } from "../../src/rules/tables.ts";
import { fighter, forecastOf, PARTIES, readyAt, type Sample } from "./fights.ts";
import { percent, type Table } from "./table.ts";

/** The escorts that the bosses' notes name. */
export const ESCORTS: Partial<Record<keyof typeof BOSSES, [count: number, name: string]>> = {
  warlord: [2, "Raider"],
  siegeWalker: [2, "Sentry Drone"],
};

/** With every ward, so that Direct dice meet the grade too. */
const GRADE_9 = { ...defenseOf(PLAIN_CREATURE, STANDARD_RULES), grade: 9, wards: [...ELEMENTS] };

/** The most that a plain hit deals to grade 9, with a weapon that never runs out. */
function bestAgainstGrade9(name: string): number {
  const { options, plain } = new Profile(fighter(name), STANDARD_RULES);
  const lasting = options.filter(({ weapon, rounds }) => weapon.left === Infinity && !rounds);
  const damages = lasting.map((option) => {
    const attack = { ...plain.attackWith(option), roll: null };
    const faces = { attack: [], damage: attack.parts.map(({ dice }) => eachDie(dice)) };
    return resolveAttack(attack, faces, { defense: GRADE_9, cover: "none", ignition: 1 }, STANDARD_RULES).damage;
  });
  return Math.max(0, ...damages);
}

export function bosses({ fights }: Pick<Sample, "fights">, only?: readonly string[]): Table {
  const tried = entriesOf(BOSSES).filter(([, { name }]) => only?.includes(name) ?? true);
  const rows = tried.flatMap(([key, { name, level = 1 }]) => {
    const [count, escort] = ESCORTS[key] ?? [0, ""];
    const foes = [name, ...Array<string>(count).fill(escort)].map(fighter);
    const best = bestAgainstGrade9(name);
    return PARTIES.map((party, index) => {
      const { verdict, win, rounds } = forecastOf(readyAt(level, party), foes, fights);
      const who = [count ? `${name} and ${count} × ${escort}` : name, `${level}`, `${index + 1}`];
      return {
        cells: [...who, verdict, percent(win), rounds.toFixed(1), `${best}`],
        isMet: ["fair", "hard"].includes(verdict) && rounds >= 4 && rounds <= 7 && best > 0,
      };
    });
  });
  return {
    goal: "Each boss is fair or hard for its level, in 4 to 7 rounds, and can wound grade 9 without a critical.",
    columns: ["Boss", "Level", "Party", "Verdict", "Won", "Rounds", "Best hit on grade 9"],
    rows,
  };
}
