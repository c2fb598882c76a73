import type { Ability } from "../../src/rules/creature.ts";
import type { Mode } from "../../src/rules/d20.ts";
import { type Check, checkOf } from "../../src/rules/rolls.ts";
import { actingFor } from "../canvas/selection.ts";
import { chosenAudience } from "../compat.ts";
import { reasonLines } from "../utils/describe.ts";
import { t } from "../utils/i18n.ts";
import { identityOf } from "../utils/lookup.ts";
import { houseRules, type Skill } from "../utils/settings.ts";
import { createMessage, plainHTML, postLine, speakerFor } from "./post.ts";
import { d20Roll } from "./roll.ts";
import { meansToAct } from "./use.ts";

export const skillCheck = ({ system }: Actor.Implementation, { id, ability }: Skill): Check => ({
  ability,
  skill: id,
  trained: system.skills.has(id),
});

/** A skill's bonus and mode as they stand, for a sheet to show. */
export const skillTest = (actor: Actor.Implementation, skill: Skill) =>
  checkOf(actor.system, skillCheck(actor, skill), houseRules());

/** Rolls a check into chat, and resolves to its total. All would be told of a whispered roll, so a hidden creature's is a line of text. */
export async function rollCheck(actor: Actor.Implementation, name: string, check: Check): Promise<number> {
  const audience = chosenAudience();
  const test = checkOf(actor.system, check, houseRules());
  const roll = await d20Roll(test).evaluate({ allowInteractive: !audience.blind });
  const { name: who, hidden } = identityOf(actor);
  if (hidden && !audience.blind) {
    await postLine(t("HiddenCheck", { who, name, total: roll.total, formula: roll.formula }), actor);
  } else {
    const flavor = [t("Check", { name }), ...reasonLines(test.reasons)].map(plainHTML).join("<br>");
    await createMessage({ speaker: speakerFor(actor), flavor, rolls: [roll], sound: CONFIG.sounds.dice, ...audience });
  }
  return roll.total;
}

export async function rollAbility(given: Actor.Implementation, ability: Ability, mode?: Mode): Promise<void> {
  const actor = actingFor(given);
  if (await meansToAct(actor)) await rollCheck(actor, t(`Ability.${ability}`), { ability, trained: false, mode });
}

export async function rollSkill(given: Actor.Implementation, skill: Skill, mode?: Mode): Promise<void> {
  const actor = actingFor(given);
  if (await meansToAct(actor)) await rollCheck(actor, skill.name, { ...skillCheck(actor, skill), mode });
}
