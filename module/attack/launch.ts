/** Makes the uses that a user has settled on: gathers their data, rolls their dice and posts their card. */
import type { AttackCount } from "../../src/cards/parts.ts";
import type { CardRequest } from "../../src/cards/request.ts";
import { timesUsed } from "../../src/rules/area.ts";
import { attacksOf } from "../../src/rules/creature.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { sum } from "../../src/rules/tables.ts";
import type { AskedCheck } from "../../src/schema/values.ts";
import { knownName } from "../canvas/names.ts";
import { canBeHit } from "../canvas/selection.ts";
import { type Audience, chosenAudience } from "../compat.ts";
import { recentCards } from "../data/card.ts";
import { isForFriend } from "../data/items/manoeuvre.ts";
import type { Usable } from "../data/items/weapon.ts";
import { listed, t } from "../utils/i18n.ts";
import { combatOf, identityOf } from "../utils/lookup.ts";
import { notify, Refusal } from "../utils/notices.ts";
import { subjectWithId } from "../utils/subjects.ts";
import { caughtAt, caughtBy, exposedTargets, type Launch } from "./caught.ts";
import { askedIn } from "./check.ts";
import { ammunitionFor, type AttackOptions, gatherEffects, gatherUnrolled } from "./gather.ts";
import { hideMissedDice } from "./misses.ts";
import { updatesFor } from "./pay.ts";
import { onlyPlaces, placesAny, placingFor, requireRoomFor } from "./placing.ts";
import { postCard } from "./post.ts";
import { rollDice, type Rolled } from "./roll.ts";
import { cardTargetOf, type Target, withoutTheDead, withoutTheDefeated } from "./targets.ts";
import { wielderOf } from "./wielders.ts";
import { harmlessly } from "../utils/harmless.ts";

/** One creature's use of an item, with the user's choices for it. */
export interface Use {
  item: Usable;
  launch: Launch;
  options: AttackOptions;
}

/** Names the chosen targets that an area leaves out. */
function warnOfLeftOut(uses: readonly Planned[]): void {
  const names = uses.flatMap(({ options: { targets = [] }, caught }) =>
    targets.filter((each) => each instanceof TokenDocument && canBeHit(each.actor) && !caught.has(each)),
  );
  const targets = listed([...new Set(names)].map((target) => knownName(cardTargetOf(target))));
  if (targets) notify("warn", t("Area.outside", { name: uses[0]!.item.name, targets }));
}

/** Whom a use is meant for. With no target, healing and effects go to the creature that uses the item, unless it places something. */
function meantFor(item: Usable, chosen: readonly Target[]): readonly Target[] {
  const { action, area, askedCheck, manoeuvre } = item.system;
  const isOwn = chosen.length === 0 && (action === "heal" || (action === "effect" && !area && !placesAny(item)));
  if (isOwn && manoeuvre && !isForFriend(item.system)) throw new Refusal("needsTarget", { name: item.name });
  const meant = isOwn ? [wielderOf(item)] : chosen;
  return action === "heal" ? withoutTheDead(meant) : askedCheck ? withoutTheDefeated(meant) : meant;
}

/** Works out the targets and what to roll. Throws a Refusal, before any die is rolled, if the item cannot be used. */
function plan(use: Use) {
  const { item, launch, options } = use;
  const { area, range } = item.system;
  const { targets: chosen = [], at } = options;
  const ammunition = ammunitionFor(item, options);
  const meant = at ? [] : meantFor(item, chosen);
  const unrolled = gatherUnrolled(item, options);
  const { attack } = unrolled;
  // The ammunition that was chosen for this use may harm other objects than what is loaded.
  const loaded = { ...launch, parts: attack?.parts ?? [] };
  const { caught, aim } = at && area ? caughtAt(loaded, at) : caughtBy(loaded, meant);
  const placing = placingFor(item, launch.user, options, aim);
  const targets = onlyPlaces(item) ? [] : exposedTargets(caught, Boolean(attack?.roll), options.cover);
  const times = timesUsed(area, targets.length);
  updatesFor({ item, ammunition, times });
  return {
    ...use,
    actor: wielderOf(item),
    ammunition,
    times,
    caught,
    aim,
    targets,
    unrolled,
    placing,
    reaching: {
      ...(range > 0 && { range }),
      ...(area && (at || meant.length > 0 ? { placed: true } : { [area.shape]: area.size })),
    },
  };
}
type Planned = ReturnType<typeof plan>;

/** The system counts a creature's attacks in a turn, and does not stop it making more. */
function countOf({ actor, item, targets }: Planned): AttackCount {
  // Counting a hidden target would tell players that it is there.
  const times = timesUsed(item.system.area, targets.filter(({ hidden }) => !hidden).length);
  const combat = combatOf(actor);
  const of = attacksOf(actor.system);
  if (of === 1 && times === 1) return undefined;
  const turn = combat ? `${combat.id}-${combat.round}-${combat.turn}` : "";
  const earlier = recentCards().flatMap(({ request, source }) =>
    "count" in request && request.count?.turn === turn && source?.actor === actor.uuid ? request.count.nth : [],
  );
  const takes = item.system.area ? "action" : times > 1 ? times : undefined;
  const nth = Math.max(0, ...earlier) + (takes === "action" ? of : times);
  return { turn, nth: combat ? nth : 0, of, ...(takes && { takes }) };
}

/** The check that an item asks, as its card stores it. */
export function checkAskedBy({ system }: Usable, audience: Audience): AskedCheck | undefined {
  if (!system.askedCheck) return undefined;
  const { name, difficulty, success } = system.askedCheck;
  const check = { ...subjectWithId(name), difficulty };
  return askedIn(
    audience,
    system.action === "attack" ? { ...check, success } : { ...check, helps: system.check.helps },
  );
}

/** With several attackers, each roll names its attacker and each target names its roll. */
function rollAsOneOfMany({ actor, unrolled, targets }: Planned, index: number, allowInteractive: boolean) {
  const { name, hidden } = identityOf(actor);
  const by = { actor: actor.uuid, name: name.slice(0, LIMITS.name), hidden };
  return rollDice(
    { ...unrolled, by },
    targets.map((target) => ({ ...target, roll: index })),
    allowInteractive,
  );
}

/** Rolls each use, and posts them all on one card. */
export async function postUses(uses: readonly Use[]): Promise<ChatMessage.Implementation> {
  const planned = uses.map(plan);
  const first = planned.find(({ actor }) => !identityOf(actor).hidden) ?? planned[0]!;
  const { item, actor, ammunition, reaching } = first;
  const effects = gatherEffects(item);
  if (sum(planned.map(({ targets }) => targets.length)) > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  const placings = planned.flatMap(({ placing }) => placing ?? []);
  for (const each of planned) if (each.placing) await requireRoomFor(each.item, each.placing);
  if (item.system.area && !onlyPlaces(item)) warnOfLeftOut(planned);

  const audience = chosenAudience();
  const check = checkAskedBy(item, audience);
  const rolled: Rolled[] = [];
  for (const [index, each] of planned.entries()) {
    const isAlone = planned.length === 1;
    rolled.push(
      await (isAlone
        ? rollDice(each.unrolled, each.targets, !audience.blind)
        : rollAsOneOfMany(each, index, !audience.blind)),
    );
  }
  harmlessly(() => hideMissedDice(rolled, audience));
  const fields = {
    title: item.name.slice(0, LIMITS.title),
    img: item.img,
    source: {
      actor: actor.uuid,
      token: first.launch.user?.uuid,
      item: item.uuid,
      hidden: identityOf(actor).hidden,
      ammunition: ammunition?.name ?? null,
    },
    effects,
    ...(item.system.ends && !first.unrolled.attack && { ends: item.system.ends }),
    targets: rolled.flatMap(({ targets }) => targets),
    ...reaching,
    ...(placings.length > 0 && { placings }),
    ...(planned.some(({ aim }) => aim) && { aims: planned.map(({ aim }) => aim) }),
  };
  const rolls = rolled.map(({ roll }) => roll);
  const count = first.unrolled.attack && !item.system.manoeuvre ? countOf(first) : undefined;
  const request: CardRequest = onlyPlaces(item)
    ? { kind: "place", ...fields }
    : check
      ? { kind: "itemCheck", ...fields, rolls: [rolls[0]!], check, count }
      : rolls.length > 1
        ? { kind: "volley", ...fields, rolls, count }
        : first.unrolled.attack
          ? { kind: "attack", ...fields, rolls: [rolls[0]!], count }
          : { kind: "heal", ...fields, rolls: [rolls[0]!] };
  return postCard(request, {
    audience,
    rolls: rolled.flatMap((each) => each.rolls),
    speaker: actor,
    item,
    uses: planned,
  });
}
