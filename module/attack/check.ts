/** Checks: what a creature adds to one, the roll, and its card. */
import { type OwnCheck, totalOf } from "../../src/cards/parts.ts";
import { ABILITIES, type Ability } from "../../src/rules/creature.ts";
import { type D20Test, type Mode, MODES } from "../../src/rules/d20.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { checkOf } from "../../src/rules/rolls.ts";
import { STANDARD_SKILLS } from "../../src/rules/skills.ts";
import { isOneOf, keysOf } from "../../src/rules/tables.ts";
import { type Key, type Name, sentence } from "../../src/schema/language.ts";
import { type AskedCheck, type NamedCheck, NamedCheckSchema, nameOfCheck } from "../../src/schema/values.ts";
import { actingFor } from "../canvas/selection.ts";
import { type Audience, chosenAudience } from "../compat.ts";
import { choicesOf, t } from "../utils/i18n.ts";
import { readWhole } from "../utils/input.ts";
import { identityOf } from "../utils/lookup.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { houseRules, type Skill, skills } from "../utils/settings.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import type { Spending } from "./pay.ts";
import { postCard, postLine } from "./post.ts";
import { d20Roll, resultsOf } from "./roll.ts";
import { meansToAct } from "./wielders.ts";

/** An ability or a skill, under the name that this world gives it. */
export interface Subject {
  name: string;
  ability: Ability;
  skill?: string;
  /** The language key of its name, unless it is a skill that the GM named. */
  key?: Key;
}

export interface CheckOptions {
  mode?: Mode;
  bonus?: number;
}

export function subjectOf({ id, name, ability }: Skill): Subject {
  const key = isOneOf(keysOf(STANDARD_SKILLS), id) ? (`Skill.${id}` as const) : undefined;
  return { name, ability, skill: id, ...(key && t(key) === name && { key }) };
}

/** Every ability, and then every skill. */
export const subjects = (): Subject[] => [
  ...ABILITIES.map((ability) => ({ name: t(`Ability.${ability}`), key: `Ability.${ability}` as const, ability })),
  ...skills().map(subjectOf),
];

export const idOf = ({ skill, ability }: Subject) => skill ?? ability;

/** By its id or its name, in any letter case. */
export function subjectNamed(name: string): Subject {
  const wanted = name.trim().toLowerCase();
  const found = subjects().find((each) => [idOf(each), each.name].some((known) => known.toLowerCase() === wanted));
  if (!found) throw new Refusal("unknownCheck", { name });
  return found;
}

export const askedCheck = (named: NamedCheck): AskedCheck => ({
  ...checked(NamedCheckSchema, named),
  ...subjectNamed(named.name),
});

export function testFor(
  { system }: Actor.Implementation,
  { ability, skill }: Pick<Subject, "ability" | "skill">,
  options?: CheckOptions,
): D20Test {
  const trained = skill !== undefined && system.skills.has(skill);
  return checkOf(system, { ability, skill, trained, ...options }, houseRules());
}

/** Asks for a bonus, and for advantage or disadvantage. Null if the dialog is closed. */
export async function askCheckOptions(name: string): Promise<CheckOptions | null> {
  const answer: unknown = await foundry.applications.api.DialogV2.input({
    classes: [SYSTEM_ID],
    window: { title: t("Check", { name }) },
    content: await renderTemplate("dialogs/check-options", { modes: choicesOf(MODES, "Mode") }),
    ok: { label: t("Checks.roll") },
  });
  if (!answer) return null;
  const typed = String(Reflect.get(answer, "bonus")).trim() || "0";
  const mode = MODES.find((each) => each === Reflect.get(answer, "mode"));
  return { mode, bonus: readWhole(typed, t("Checks.bonus"), -LIMITS.flat, LIMITS.flat) };
}

/** Rolls a check. Foundry may ask the user to roll by hand, unless the roll is blind. */
export async function rollTest(test: D20Test, { blind }: Audience): Promise<{ roll: Roll; check: OwnCheck }> {
  const roll = await d20Roll(test).evaluate({ allowInteractive: !blind });
  return { roll, check: { test, d20s: resultsOf(roll) } };
}

/**
 * Posts a rolled check. Core tells every user that a whispered roll was made, so a hidden creature's check is posted as
 * text, with no roll.
 */
export async function postCheck(
  actor: Actor.Implementation,
  name: Name,
  { roll, check }: Awaited<ReturnType<typeof rollTest>>,
  { difficulty, uses }: { difficulty?: number; uses?: Spending[] } = {},
): Promise<void> {
  const audience = chosenAudience();
  const { name: who, hidden } = identityOf(actor);
  if (hidden && !audience.blind)
    await postLine(sentence("HiddenCheck", { who, name, total: totalOf(check), formula: roll.formula }), actor, uses);
  else await postCard({ kind: "roll", name, check, difficulty }, { audience, rolls: [roll], speaker: actor, uses });
}

/** Rolls a check from a creature's sheet or from a link. Without `chosen`, a dialog asks for the options. */
export async function rollOwnCheck(
  given: Actor.Implementation,
  subject: Omit<AskedCheck, "difficulty">,
  chosen?: CheckOptions,
  difficulty?: number,
) {
  const actor = actingFor(given);
  const options = (await meansToAct(actor)) && (chosen ?? (await askCheckOptions(subject.name)));
  if (!options) return;
  const rolled = await rollTest(testFor(actor, subject, options), chosenAudience());
  await postCheck(actor, nameOfCheck(subject), rolled, { difficulty });
}
