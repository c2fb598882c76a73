/**
 * What levels bring now and did not bring before world format 4. A character who passed such a level is offered it, and
 * nothing changes until its player chooses. Nothing tells when a level was typed by hand, so that is offered too.
 */
import { gainsAt } from "../../src/rules/advancement.ts";
import { choicesIn, levelsUpTo, NO_GAINS } from "../../src/rules/levels.ts";
import { requireEditable } from "../inventory/handling.ts";
import { inQueue } from "../sync/queue.ts";
import { Refusal } from "../utils/notices.ts";
import { SYSTEM_ID } from "../utils/system.ts";
import { mayBuild } from "./built.ts";
import { writeGain } from "./gains.ts";
import { broughtBy, learnerAt } from "./levels.ts";
import type { Library } from "./library.ts";
import { type Chosen, offersAt, requirePicks } from "./offers.ts";
import { hasSecondAttack, levelOf } from "./records.ts";

type Character = Actor.Implementation;

export interface Missed {
  level: number;
  what: "talent" | "skill" | "attack";
}

const OLD_TALENT_LEVELS = [3, 6, 9];

function missedAt(actor: Character, level: number): Missed["what"] | null {
  if (actor.getFlag(SYSTEM_ID, "levels")?.[level]?.complete) return null;
  const { talent, modifier, attacks } = gainsAt(level, 0);
  if (talent && !OLD_TALENT_LEVELS.includes(level)) return "talent";
  if (attacks > 0 && !hasSecondAttack(actor)) return "attack";
  return modifier ? "skill" : null;
}

/** What a character is still owed for the levels that it has, the lowest first. */
export function missedBy(actor: Character): Missed[] {
  if (actor.type !== "character" || actor.pack || mayBuild(actor)) return [];
  return levelsUpTo(levelOf(actor)).flatMap((level) => {
    const what = missedAt(actor, level);
    return what ? [{ level, what }] : [];
  });
}

/** A missed talent is chosen as it would have been at its level, so that taking later levels back leaves it lawful. */
export const choicesForMissed = (actor: Character, { level, what }: Missed, library: Library) =>
  offersAt(level, learnerAt(actor, level, library), library, {}, { [what]: true });

/** Gives what a level still owes, as part of that level. With null for `chosen` the character goes without it. */
export const catchUp = (actor: Character, level: number, library: Library, chosen: Chosen | null) =>
  inQueue("items", [actor], async () => {
    requireEditable(actor, "notYours", actor.name);
    const missed = missedBy(actor).find((each) => each.level === level);
    if (!missed) throw new Refusal("nothingMissed", { name: actor.name, level });
    const picks = chosen && requirePicks(choicesForMissed(actor, missed, library), chosen);
    const { items, armor } = broughtBy(picks?.talent, actor, level, library);
    const attacks = Number(picks !== null && missed.what === "attack");
    // Foundry merges this into the level's record, which keeps the rest of what the level gave.
    const added = { attacks, skill: picks?.skill ?? null, armor, complete: true };
    const system = choicesIn(actor._source.system, { ...NO_GAINS, ...added }, 1);
    if (!(await writeGain(actor, items, { level, system, flags: { levels: { [level]: added } } })))
      throw new Refusal("levelledMeanwhile", { name: actor.name });
  });
