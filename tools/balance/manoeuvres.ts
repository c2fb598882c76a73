import type { CoverKind } from "../../src/forecast/cover.ts";
import type { DerivedValues } from "../../src/forecast/derived-values.ts";
import type { Fighter } from "../../src/forecast/fighter.ts";
import { type Profile, profileOf } from "../../src/forecast/profile.ts";
import { chanceToBeat } from "../../src/odds/odds.ts";
import { ARCHETYPES } from "../../src/packs/content/archetypes.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { itemCheckOf } from "../../src/rules/rolls.ts";
import { keysOf, sum } from "../../src/rules/tables.ts";
import { fighter, rankedFor, readyAt, type Sample } from "./fights.ts";
import type { Table } from "./table.ts";

const JUDGED = ["Aim", "Brace", "Hide"];
const SHOOTERS = ["Road Bandit", "Raider", "Enforcer", "Sniper"];

/** Whoever is ignored has cover, so that Hide is open to it too. */
const SITUATIONS: { title: string; cover: CoverKind; isShotAt: boolean }[] = [
  { title: "Ignored", cover: "sandbags", isShotAt: false },
  { title: "Under fire, in the open", cover: "none", isShotAt: true },
  { title: "Under fire, in cover", cover: "sandbags", isShotAt: true },
];

/** The mean damage of the best attack that has no area and no uses to run out. */
function meanOf({ options }: Profile, attacker: DerivedValues, target: DerivedValues, rangedOnly: boolean): number {
  const usual = options.filter(
    ({ area, weapon, reach }) => !area && weapon.left === Infinity && (reach === "ranged" || !rangedOnly),
  );
  return Math.max(0, ...usual.map((option) => attacker.oddsAgainst(option, target).mean));
}

/** The manoeuvre with which a character deals most, or most for each point that it takes. Null if none is a gain. */
function bestFor(character: Fighter, { cover, isShotAt }: (typeof SITUATIONS)[number]): string | null {
  const own = profileOf(character, STANDARD_RULES, cover);
  const { plain, manoeuvres: known } = own;
  const foes = SHOOTERS.map((name) => fighter(rankedFor(character.creature.level, name))).map((foe) =>
    profileOf(foe, STANDARD_RULES, "none"),
  );
  const dealt = (values: DerivedValues) => sum(foes.map((foe) => meanOf(own, values, foe.plain, false)));
  const taken = (values: DerivedValues) =>
    isShotAt ? sum(foes.map((foe) => meanOf(foe, foe.plain, values, true))) : 1;
  let best = { name: null as string | null, score: dealt(plain) / taken(plain) };
  for (const { weapon } of known.map(({ option }) => option)) {
    if (!JUDGED.includes(weapon.name)) continue;
    const check = itemCheckOf(weapon.system, plain.creature);
    const works = check ? chanceToBeat(plain.testOf(check.name), check.difficulty - 1) : 1;
    const expected = (measure: typeof dealt) => works * measure(plain.after(weapon)) + (1 - works) * measure(plain);
    const score = expected(dealt) / expected(taken);
    // Rounding in the odds must not make a gain of what changes nothing.
    if (score > best.score * 1.001) best = { name: weapon.name, score };
  }
  return best.name;
}

export function manoeuvres({ levels }: Pick<Sample, "levels">): Table {
  const characters = levels.flatMap((level) => readyAt(level, keysOf(ARCHETYPES)));
  const choices = SITUATIONS.map((situation) => characters.map((character) => bestFor(character, situation)));
  const rows = [...JUDGED, null].map((name) => {
    const counts = choices.map((each) => each.filter((choice) => choice === name).length);
    return { cells: [name ?? "None", ...counts.map(String)], isMet: name ? sum(counts) > 0 : null };
  });
  return {
    goal: `Each of Aim, Brace and Hide is best for someone in some situation. These are counts, of ${characters.length} characters.`,
    columns: ["Best for", ...SITUATIONS.map(({ title }) => title)],
    rows,
  };
}
