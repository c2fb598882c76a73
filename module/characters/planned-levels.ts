/** The levels after the first, for a character that is built at a higher one. */
import { fieldsWith, levelsUpTo, nextRecord } from "../../src/rules/levels.ts";
import type { Library } from "./library.ts";
import { type Chosen, type Learner, offersAt, picksOf } from "./offers.ts";

type Start = Learner & { hasSecondAttack: boolean };

/** The next level. What is not chosen is as suggested, and with no path the talent is the first on offer. */
function planLevel(learner: Start, library: Library, chosen: Chosen = {}) {
  const { fields, identifiers } = learner;
  const level = fields.level + 1;
  const offers = offersAt(level, learner, library, chosen);
  const own = picksOf(offers, chosen);
  const suggested = picksOf(offers, offers.suggested);
  const talent = own.talent ?? suggested.talent ?? offers.talents[0];
  const ability = own.ability ?? suggested.ability;
  const skill = own.skill ?? suggested.skill;
  const known = { identifiers, armorProficiencies: [...fields.armorProficiencies] };
  const { items, armorProficiencies: armor } = library.grantsOf(talent ? [talent] : [], known);
  const record = nextRecord(fields, { ability, skill, armor }, learner.hasSecondAttack);
  return { level, offers, talent, ability, skill, items, record };
}

/** Each level from the second up to `top`, as Level Up would give it, and the fields after the last. */
export function planLevels(start: Start, top: number, chosen: Record<number, Chosen>, library: Library) {
  let { fields, identifiers } = start;
  const levels = levelsUpTo(top).map((level) => {
    const next = planLevel({ ...start, fields, identifiers }, library, chosen[level]);
    fields = { ...fields, ...fieldsWith(fields, next.record, 1) };
    identifiers = [...identifiers, ...next.items.map((item) => library.identifierOf(item))];
    return next;
  });
  return { levels, fields };
}
