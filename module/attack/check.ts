import type { Ability } from "../../src/rules/creature.ts";
import { d20Test, type Mode } from "../../src/rules/d20.ts";
import { chosenAudience } from "../compat.ts";
import { t } from "../utils/i18n.ts";
import { houseRules, type Skill } from "../utils/settings.ts";
import { speakerFor } from "./post.ts";
import { d20Roll } from "../dice/d20.ts";

interface Check {
  name: string;
  ability: Ability;
  trained: boolean;
  modes: Mode[];
}

function testOf({ system }: Actor.Implementation, { ability, trained, modes }: Omit<Check, "name">) {
  const bonus = system.abilities[ability] + (trained ? system.proficiency : 0) + system.bonuses.checks;
  return d20Test(bonus, modes, system.stacks, houseRules());
}

function skillCheck({ system }: Actor.Implementation, { id, name, ability }: Skill, mode: Mode): Check {
  const noisy = id === "stealth" && system.suit.noisy;
  return { name, ability, trained: system.skills.has(id), modes: noisy ? [mode, "disadvantage"] : [mode] };
}

/** A skill's bonus and mode as they stand, for a sheet to show. */
export const skillTest = (actor: Actor.Implementation, skill: Skill) =>
  testOf(actor, skillCheck(actor, skill, "normal"));

export async function rollCheck(actor: Actor.Implementation, check: Check) {
  const audience = chosenAudience();
  const roll = await d20Roll(testOf(actor, check)).evaluate({ allowInteractive: !audience.blind });
  const flavor = foundry.utils.escapeHTML(t("Check", { name: check.name }));
  return ChatMessage.create({
    speaker: speakerFor(actor),
    flavor,
    rolls: [roll],
    sound: CONFIG.sounds.dice,
    ...audience,
  });
}

export const rollAbility = (actor: Actor.Implementation, ability: Ability, mode: Mode = "normal") =>
  rollCheck(actor, { name: t(`Ability.${ability}`), ability, trained: false, modes: [mode] });

export const rollSkill = (actor: Actor.Implementation, skill: Skill, mode: Mode = "normal") =>
  rollCheck(actor, skillCheck(actor, skill, mode));
