/** The attacker's side of using an item: gathers its data, rolls its dice and posts its card. */
import type { CardRequest, RequestOf } from "../../src/cards/request.ts";
import type { Area } from "../../src/rules/area.ts";
import { attacksOf } from "../../src/rules/creature.ts";
import { LIMITS } from "../../src/rules/limits.ts";
import { sum } from "../../src/rules/tables.ts";
import { sentence } from "../../src/schema/language.ts";
import type { Point } from "../../src/space/geometry.ts";
import { aim, canAim } from "../canvas/aim.ts";
import { distanceBetween } from "../canvas/distance.ts";
import { targetedTokens } from "../canvas/selection.ts";
import { chosenAudience } from "../compat.ts";
import { isKind, recentCards } from "../data/card.ts";
import type { Usable } from "../data/items/weapon.ts";
import { inQueue } from "../sync/queue.ts";
import { listed, t } from "../utils/i18n.ts";
import { combatOf, identityOf } from "../utils/lookup.ts";
import { messageOf, notify, Refusal } from "../utils/notices.ts";
import { caughtAt, caughtBy, exposedTargets, type Launch, launchOf } from "./caught.ts";
import { ammunitionFor, type AttackOptions, checkOptions, gatherAttack, gatherEffects } from "./gather.ts";
import { updatesFor } from "./pay.ts";
import { postCard, postLine } from "./post.ts";
import { rollDice, type Rolled } from "./roll.ts";
import { costOf } from "./supplies.ts";
import { cardTargetsOf, meansToHeal, type Target, tokenFor } from "./targets.ts";
import { asWielded, meansToAct, squadAttacks, wielderOf } from "./wielders.ts";

/** One creature's use of an item, with the user's choices for it. */
interface Use {
  item: Usable;
  launch: Launch;
  options: AttackOptions;
}

/** Warns of targets beyond range, which are still attacked, and of targets outside an area, which are not. */
function warnOfRange(uses: readonly Planned[]): void {
  const {
    name,
    system: { range },
  } = uses[0]!.item;
  const outside = new Set<string>();
  const far = new Set<string>();
  for (const {
    launch: { user },
    options: { targets = [] },
    caught,
  } of uses) {
    for (const to of targets) {
      if (!user || !(to instanceof TokenDocument) || to.parent !== user.parent) continue;
      if (!caught.has(to)) outside.add(to.name);
      else if (range > 0 && distanceBetween(user, to) > range) far.add(to.name);
    }
  }
  if (outside.size > 0) notify("warn", t("Area.outside", { name, targets: listed([...outside]) }));
  if (far.size > 0) notify("warn", t("OutOfRange", { name, range, targets: listed([...far]) }));
}

/** Works out the targets and what to roll. Throws a Refusal, before any die is rolled, if the item cannot be used. */
function plan(use: Use) {
  const { item, launch, options } = use;
  const { action, area, healing } = item.system;
  const { targets: chosen = [], at } = options;
  const actor = wielderOf(item);
  const ammunition = ammunitionFor(item, options);
  updatesFor({ item, ammunition });
  // With no target, healing and effects go to the creature that uses the item.
  const meant = chosen.length === 0 && action !== "attack" && (!area || action === "heal") ? [actor] : chosen;
  const caught = at ? caughtAt(launch, at) : caughtBy(launch, meant);
  const attack = action === "attack" ? gatherAttack(item, options) : null;
  if (action === "heal" && !healing) throw new Refusal("noHealing", { name: item.name });
  return {
    ...use,
    actor,
    ammunition,
    caught,
    targets: attack ? exposedTargets(caught, options.cover) : cardTargetsOf([...caught.keys()]),
    unrolled: {
      attack,
      healing: action === "heal" ? item.system.healingFormula : null,
      status: null,
      ...(attack && { reach: launch.reach }),
    },
    placing: area && (at || meant.length > 0 ? { placed: true } : { [area.shape]: area.size }),
  };
}
type Planned = ReturnType<typeof plan>;

/** The system counts a creature's attacks in a turn, and does not stop it making more. */
function countOf(actor: Actor.Implementation): RequestOf<"attack">["count"] {
  const combat = combatOf(actor);
  const of = attacksOf(actor.system);
  if (of === 1) return undefined;
  const turn = combat ? `${combat.id}-${combat.round}-${combat.turn}` : "";
  const made = recentCards().filter(
    (card) =>
      (isKind(card, "attack") || isKind(card, "volley")) &&
      card.request.count?.turn === turn &&
      card.source?.actor === actor.uuid,
  );
  return { turn, nth: combat ? made.length + 1 : 0, of };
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
async function post(uses: readonly Use[]): Promise<ChatMessage.Implementation> {
  const planned = uses.map(plan);
  const first = planned.find(({ actor }) => !identityOf(actor).hidden) ?? planned[0]!;
  const { item, actor, ammunition, placing } = first;
  const effects = gatherEffects(item);
  if (sum(planned.map(({ targets }) => targets.length)) > LIMITS.targets) throw new Refusal("Limit.targets", LIMITS);
  warnOfRange(planned);

  const audience = chosenAudience();
  const rolled: Rolled[] = [];
  for (const [index, each] of planned.entries()) {
    const isAlone = planned.length === 1;
    rolled.push(
      await (isAlone
        ? rollDice(each.unrolled, each.targets, !audience.blind)
        : rollAsOneOfMany(each, index, !audience.blind)),
    );
  }
  const fields = {
    title: item.name,
    img: item.img,
    source: {
      actor: actor.uuid,
      item: item.uuid,
      hidden: identityOf(actor).hidden,
      ammunition: ammunition?.name ?? null,
    },
    effects,
    targets: rolled.flatMap(({ targets }) => targets),
    ...placing,
  };
  const rolls = rolled.map(({ roll }) => roll);
  const request: CardRequest =
    rolls.length > 1
      ? { kind: "volley", ...fields, rolls, count: countOf(actor) }
      : first.unrolled.attack
        ? { kind: "attack", ...fields, rolls: [rolls[0]!], count: countOf(actor) }
        : { kind: "heal", ...fields, rolls: [rolls[0]!] };
  return postCard(request, {
    audience,
    rolls: rolled.flatMap((each) => each.rolls),
    speaker: actor,
    item,
    uses: planned,
  });
}

async function make(uses: readonly Use[]): Promise<ChatMessage.Implementation | null> {
  if (uses.length === 0) return null;
  const message = await inQueue(
    "items",
    uses.map(({ item }) => wielderOf(item)),
    () => post(uses),
  );
  for (const { item } of uses) Hooks.callAll("armorGrade.attack", item, message);
  return message;
}

function attackTogether(item: Usable, { attackers = [], ...options }: AttackOptions, targets: readonly Target[]) {
  if (targets.length === 0) throw new Refusal("squadTarget");
  const uses = squadAttacks(item, attackers, targets, options).map(({ item: own, target }): Use => ({
    item: own,
    launch: launchOf(own),
    options: { ...options, targets: [target] },
  }));
  return make(uses.filter((use) => Hooks.call("armorGrade.preAttack", use.item, use.options)));
}

/** Resolves to null if the user cancels. If aiming fails, warns the user and resolves to null too. */
async function aimWith({ name, system }: Usable, area: Area, { user }: Launch, side: number): Promise<Point | null> {
  try {
    return await aim({ name, area, range: system.range, user, side, helps: system.action === "heal" });
  } catch (error) {
    notify("warn", t("Aim.failed", { cause: messageOf(error) }));
    return null;
  }
}

/** Attacks, heals or applies effects with an item. Resolves to the card, or to null if it was cancelled. */
export async function useItem(given: Usable, options: AttackOptions = {}): Promise<ChatMessage.Implementation | null> {
  checkOptions(options);
  const item = asWielded(given);
  const actor = wielderOf(item);
  const { action, area } = item.system;
  if (options.at && !area) throw new Refusal("noArea", { name: item.name });
  const choices = { ...options, targets: options.targets ?? (options.at ? [] : targetedTokens()) };
  if (options.attackers && action === "attack" && (choices.targets.length > 0 || !area))
    return attackTogether(item, options, choices.targets);
  const launch = launchOf(item);
  const { disposition } = launch.user ?? actor.prototypeToken;
  if (!options.targets && action === "heal") {
    const tokens = choices.targets.flatMap((each) => tokenFor(each) ?? []);
    if (!(await meansToHeal(tokens, item.name, disposition))) return null;
  }
  if (!Hooks.call("armorGrade.preAttack", item, choices)) return null;
  if (!(await meansToAct(actor))) return null;
  const isUnaimed = !options.targets && !choices.at && choices.targets.length === 0;
  if (area && isUnaimed && canAim(area, launch.user)) {
    updatesFor({ item, ammunition: ammunitionFor(item, choices) });
    if (launch.user?.parent !== canvas.scene) launch.user = null;
    const at = await aimWith(item, area, launch, disposition);
    if (!at) return null;
    choices.at = at;
  }
  return make([{ item, launch, options: choices }]);
}

/** Spends one use of a feature, and says so in chat. */
export async function useFeature(feature: Item.OfType<"feature">): Promise<void> {
  const actor = wielderOf(feature);
  if (!(await meansToAct(actor))) return;
  await inQueue("items", [actor], async () => {
    if (costOf(feature).length === 0) notify("info", t("Sheet.freeUse", { name: feature.name }));
    await postLine(sentence("Sheet.used", { who: identityOf(actor).name, name: feature.name }), actor, [
      { item: feature },
    ]);
  });
}
