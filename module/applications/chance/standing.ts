/** A running combat as the simulator takes it, and the changes that can alter that. */
import type { Encounter } from "../../../src/forecast/forecast.ts";
import { EncounterError, MOST_CREATURES } from "../../../src/forecast/limits.ts";
import { sidesAmong } from "../forecast/entrants.ts";
import { fighterMaker } from "../forecast/fighters.ts";
import { baseActorOf } from "../forecast/member.ts";

export async function encounterIn({ combatants }: Combat.Implementation): Promise<Encounter> {
  const entrants = combatants.map(({ actor, token }) => ({
    actor,
    disposition: (token ?? actor?.prototypeToken)?.disposition,
  }));
  const sides = sidesAmong(entrants, "noCombatants");
  const party = sides.party?.roster ?? [];
  const foes = sides.foes?.roster ?? [];
  if (party.length + foes.length > MOST_CREATURES) throw new EncounterError("tooMany", { most: MOST_CREATURES });
  const fighterOf = fighterMaker();
  return {
    party: await Promise.all(party.map(fighterOf)),
    foes: await Promise.all(foes.map(fighterOf)),
    fire: "spread",
  };
}

/** The hooks to hear besides those of actors, items, effects, tokens and settings. */
export const COMBAT_HOOKS = ["createCombatant", "updateCombatant", "deleteCombatant"] as const;

/** The fields of a token that the simulator reads. Where it stands is not among them. */
const TOKEN_FIELDS = ["disposition", "actorId", "actorLink", "delta", "width", "height"];

/** The actor that a document is, or belongs to. */
function actorAbove(document: unknown): unknown {
  const isOwned = document instanceof Item || document instanceof ActiveEffect;
  return isOwned ? actorAbove(document.parent) : document;
}

/** Whether a call of a hook may have changed the party's chance in this combat. */
export function mayMove(combat: Combat.Implementation, hook: string, [document, changed]: readonly unknown[]): boolean {
  if (hook.endsWith("Setting")) return true;
  const isRead = () => TOKEN_FIELDS.some((field) => field in Object(changed));
  if (hook === "updateToken") return isRead() && combat.combatants.some(({ token }) => token === document);
  if (hook.endsWith("Combatant")) return document instanceof Combatant && document.parent === combat;
  const owner = actorAbove(document);
  return combat.combatants.some(({ actor }) => actor !== null && (actor === owner || baseActorOf(actor) === owner));
}
