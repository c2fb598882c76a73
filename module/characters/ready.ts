import { clamp } from "../../src/rules/tables.ts";
import { TOP_LEVEL } from "../../src/rules/advancement.ts";
import { Library } from "./library.ts";
import { Plan } from "./plan.ts";

/**
 * The character that an archetype suggests at a level, with its path and its finds, as an unsaved actor. The archetype
 * is a compendium's or the world's, named in any letter case. Undefined if there is none of that name.
 */
export async function readyCharacterNamed(name: string, level: number): Promise<Actor.Implementation | undefined> {
  const library = await Library.open();
  const archetype = library.features("archetype").find((each) => each.name.toLowerCase() === name.trim().toLowerCase());
  if (!archetype) return undefined;
  const plan = new Plan(new Actor.implementation({ name: archetype.name, type: "character" }), library);
  plan.level = clamp(level, 1, TOP_LEVEL);
  plan.takesFinds = true;
  plan.follow(archetype);
  return plan.preview();
}
