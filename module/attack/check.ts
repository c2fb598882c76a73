/** Checks: what a creature adds to one, the roll, and its card. */
import { ABILITIES, type Ability } from "../../src/rules/creature.ts";
import { type D20Test, type Mode, MODES } from "../../src/rules/d20.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { checkOf, passes } from "../../src/rules/rolls.ts";
import { type AskedCheck, type NamedCheck, NamedCheckSchema } from "../../src/schema/values.ts";
import { actingFor } from "../canvas/selection.ts";
import { chosenAudience } from "../compat.ts";
import { d20View } from "../utils/describe.ts";
import { choicesOf, t } from "../utils/i18n.ts";
import { readWhole } from "../utils/input.ts";
import { identityOf } from "../utils/lookup.ts";
import { checked, Refusal } from "../utils/notices.ts";
import { houseRules, skills } from "../utils/settings.ts";
import { renderTemplate, SYSTEM_ID } from "../utils/system.ts";
import { createMessage, plainHTML, postLine, speakerFor } from "./post.ts";
import { d20Roll, resultsOf } from "./roll.ts";
import { meansToAct } from "./wielders.ts";

/** An ability or a skill, under the name that this table knows it by. */
export interface Subject {
  name: string;
  ability: Ability;
  skill?: string;
}

export interface CheckOptions {
  mode?: Mode;
  bonus?: number;
}

/** Every ability, and then every skill. */
export const subjects = (): Subject[] => [
  ...ABILITIES.map((ability) => ({ name: t(`Ability.${ability}`), ability })),
  ...skills().map(({ id, name, ability }) => ({ name, ability, skill: id })),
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
  { ability, skill }: Subject,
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

/**
 * Rolls a check into chat, and resolves to its total. All would be told of a whispered roll, so a hidden creature's is
 * a line of text.
 */
export async function rollCheck(
  actor: Actor.Implementation,
  name: string,
  test: D20Test,
  difficulty?: number,
): Promise<number> {
  const audience = chosenAudience();
  const roll = await d20Roll(test).evaluate({ allowInteractive: !audience.blind });
  const { name: who, hidden } = identityOf(actor);
  if (hidden && !audience.blind) {
    await postLine(t("HiddenCheck", { who, name, total: roll.total, formula: roll.formula }), actor);
    return roll.total;
  }
  const content = await renderTemplate("chat/check", {
    title: plainHTML(t("Check", { name })),
    roll: d20View(test, resultsOf(roll)),
    against: difficulty !== undefined && { difficulty, outcome: passes(roll.total, difficulty) ? "passed" : "failed" },
  });
  await createMessage({ speaker: speakerFor(actor), content, rolls: [roll], sound: CONFIG.sounds.dice, ...audience });
  return roll.total;
}

/** A check that a creature's owner makes unasked, from its sheet or by a link. With no options they are asked for some. */
export async function rollOwnCheck(
  given: Actor.Implementation,
  subject: Subject,
  chosen?: CheckOptions,
  difficulty?: number,
) {
  const actor = actingFor(given);
  const options = (await meansToAct(actor)) && (chosen ?? (await askCheckOptions(subject.name)));
  if (options) await rollCheck(actor, subject.name, testFor(actor, subject, options), difficulty);
}
