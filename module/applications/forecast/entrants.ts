/** Who may join a forecast, and on which side. */
import { nameOf } from "../../utils/lookup.ts";
import { Refusal, type RefusalKey } from "../../utils/notices.ts";
import type { Choices } from "./answers.ts";
import { isFighter, isOfParty, isOutOfFight } from "./fighters.ts";
import { Side } from "./side.ts";
import { type SideKey, SIDES } from "./sides-view.ts";

/** A token, or a combatant that has none. */
interface Entrant {
  actor: Actor.Implementation | null;
  disposition: number | undefined;
}

/** The creature that was dropped or picked. Anything that cannot fight is refused. */
export function creatureToFight(found: unknown): Actor.Implementation {
  if (found instanceof Actor.implementation && found.type === "object")
    throw new Refusal("Encounter.object", { name: nameOf(found) });
  if (!(found instanceof Actor.implementation) || !isFighter(found)) throw new Refusal("notACreature");
  if (isOutOfFight(found)) throw new Refusal("outOfFight", { name: nameOf(found) });
  return found;
}

/** The side that an entrant fights on. A neutral NPC is on neither, unless it is an ally. */
function sideOf({ actor, disposition }: Entrant): SideKey | null {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  if ((actor && isOfParty(actor)) || disposition === FRIENDLY) return "party";
  return disposition === NEUTRAL ? null : "foes";
}

/** Each side that has members among these entrants who can still fight. It is refused if neither has. */
export function sidesAmong(entrants: readonly Entrant[], refusal: RefusalKey): Partial<Pick<Choices, SideKey>> {
  const sides: Partial<Pick<Choices, SideKey>> = {};
  for (const key of SIDES) {
    const actors = entrants.flatMap((entrant) => (sideOf(entrant) === key && entrant.actor) || []);
    const side = Side.of([...new Set(actors)].filter(isFighter));
    if (side.members.length > 0) sides[key] = side;
  }
  if (!sides.party && !sides.foes) throw new Refusal(refusal);
  return sides;
}

export function sidesInCombat() {
  if (!game.combat) throw new Refusal("noCombatToForecast");
  const entrants = game.combat.combatants.map(({ actor, token }) => ({
    actor,
    disposition: (token ?? actor?.prototypeToken)?.disposition,
  }));
  return sidesAmong(entrants, "noCombatants");
}
