import type { Change } from "../ledger/change.ts";
import type { Report } from "../ledger/receipt.ts";
import { connects, resolveAttack } from "../rules/attack.ts";
import { sum } from "../rules/tables.ts";
import type { Blow, Gift, Request } from "./request.ts";

const timersOf = (gifts: readonly Gift[]) => gifts.map(({ id, turns }) => ({ id, turns }));

/** In Hits. */
const healingOf = ({ healing, faces }: Blow) => Math.max(0, sum(faces.damage.flat()) + (healing?.flat ?? 0));

/** What one of a card's blows does to one target. */
export function judge(request: Request, terms: Omit<Report, "resolution">): { change: Change; report: Report } {
  const { mark, defense, rules, ruling } = terms;
  const blow = request.blows[terms.blow]!;
  if (!blow.attack) {
    const heal = Math.floor(healingOf(blow) * (ruling.scale ?? 1));
    return { change: { heal, effects: timersOf(request.gifts) }, report: { ...terms, resolution: null } };
  }
  const target = { defense, cover: mark.cover, ignition: mark.ignition };
  const resolution = resolveAttack(blow.attack, blow.faces, target, rules, ruling);
  const { damage, necrotic, gains, outcome } = resolution;
  const given = request.gifts.filter(({ trigger }) => (trigger === "wound" ? damage > 0 : connects(outcome)));
  return { change: { damage, necrotic, stacks: gains, effects: timersOf(given) }, report: { ...terms, resolution } };
}
