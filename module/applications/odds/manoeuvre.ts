/** What a manoeuvre would gain and cost just now. Its effects are tried on, and the exact odds are compared. */
import { chanceToPass, oddsOf, type OddsTarget } from "../../../src/odds/odds.ts";
import { inPlaceOf, underEffects } from "../../../src/odds/trying.ts";
import { standardAttacker, threatBonus, threatened } from "../../../src/odds/worth.ts";
import { type Creature, guardGradeOf } from "../../../src/rules/creature.ts";
import { isNear } from "../../../src/rules/distance.ts";
import { needsAsking } from "../../../src/rules/range.ts";
import { attackOf, checkOf } from "../../../src/rules/rolls.ts";
import { touches } from "../../../src/space/pieces.ts";
import { exposureTo } from "../../attack/caught.ts";
import { oddsTargetOf, testFor } from "../../attack/check.ts";
import { doubtLines, doubtsAboutClick } from "../../attack/doubts.ts";
import { gatherEffects } from "../../attack/gather.ts";
import { unmetBy } from "../../attack/requirements.ts";
import { publicDescription } from "../../attack/show.ts";
import { shortageNow } from "../../attack/supplies.ts";
import { isSeen } from "../../canvas/area.ts";
import { knownLineFinder } from "../../canvas/cover.ts";
import { distanceBetween } from "../../canvas/distance.ts";
import { groundUnder, pieceOf } from "../../canvas/pieces.ts";
import { canBeHit, creaturesAmong, targetedTokens } from "../../canvas/selection.ts";
import { onSameLevel } from "../../compat.ts";
import { isForFriend } from "../../data/items/manoeuvre.ts";
import type { Usable } from "../../data/items/weapon.ts";
import { effectName, reasonLines } from "../../utils/describe.ts";
import { listed, t } from "../../utils/i18n.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { checkTag, subjectWithId } from "../../utils/subjects.ts";
import { renderTemplate } from "../../utils/system.ts";
import { amount, marked, percent } from "./numbers.ts";
import { bearing, replacedBy, type Side, sideOf } from "./sides.ts";

type Moment = "before" | "after";
type Cover = Pick<OddsTarget, "cover" | "behind">;
type Figures = { hit: number; mean: number };

/** The friends that a guard's tooltip lists. */
const MOST_FRIENDS = 3;
/** The attacks of an enemy that a tooltip lists. */
const MOST_ATTACKS = 2;

/** Who attacks our side: an enemy whom this user may observe, or else a standard attacker from where the foe stands. */
interface Threat {
  foe: Side;
  isEnemy: boolean;
  standard: Record<Moment, Creature>;
}

/** No row if nothing changes. `wanted` is 1 if higher figures are a gain, and -1 if they are a cost. */
function rowOf(name: string, before: Figures, after: Figures, wanted: 1 | -1, isEstimate: boolean) {
  const cell = (figure: keyof Figures, written: (value: number) => string) => {
    const now = marked(written(before[figure]), isEstimate);
    const then = marked(written(after[figure]), isEstimate);
    if (now === then) return { text: now, tone: "" };
    const tone = (after[figure] - before[figure]) * wanted > 0 ? "gain" : "cost";
    return { text: t("Manoeuvres.change", { before: now, after: then }), tone };
  };
  const cells = [cell("hit", percent), cell("mean", amount)];
  return cells.some(({ tone }) => tone) ? [{ name, cells }] : [];
}

const areNear = ({ token }: Side, other: Side) =>
  Boolean(token && other.token && isNear(distanceBetween(token, other.token)));

function inTheOpen({ actor, before }: Side): OddsTarget {
  return actor ? oddsTargetOf(actor) : inPlaceOf({ cover: "none", health: 0 }, before, false, houseRules());
}

/** The attacker's weapons that are loaded and would reach, or all that are loaded if none would. */
function weaponsOf(attacker: Side, victim: Side) {
  const rules = houseRules();
  const onLine = knownLineFinder();
  const weapons = (attacker.actor?.items.contents ?? []).flatMap((item) => {
    if (!item.is("weapon") || item.system.action !== "attack" || item.system.trigger || item.system.isDormant)
      return [];
    return shortageNow(item)
      ? []
      : [{ item, met: victim.token ? exposureTo(item, victim.token, undefined, onLine) : undefined }];
  });
  const reaching = weapons.filter(({ met }) => !met?.obstacles?.some(needsAsking));
  return (reaching.length > 0 ? reaching : weapons).map(({ item: { name, system }, met }) => ({
    name,
    at(moment: Moment, cover?: Cover) {
      const attack = attackOf(system, attacker[moment], { ammunition: system.ammunition?.system }, rules);
      const place = { ...inTheOpen(victim), ...met, ...cover };
      return oddsOf(attack, inPlaceOf(place, victim[moment], areNear(attacker, victim), rules), rules);
    },
  }));
}

/** The attacker's best weapon, before and after. */
function attackRow(attacker: Side, foe: Side) {
  const weapons = weaponsOf(attacker, foe);
  const bestAt = (moment: Moment) =>
    weapons.map(({ name, at }) => ({ name, ...at(moment) })).sort((one, other) => other.mean - one.mean)[0];
  const before = bestAt("before");
  const after = bestAt("after");
  if (!before || !after) return [];
  const weapon =
    before.name === after.name ? after.name : t("Manoeuvres.change", { before: before.name, after: after.name });
  return rowOf(t("Manoeuvres.against", { weapon, target: foe.name }), before, after, 1, !foe.actor);
}

/** The standard attacks, from where the foe stands. */
function standardAttacks({ foe, standard }: Threat, victim: Side) {
  const rules = houseRules();
  const near = areNear(victim, foe);
  const source = foe.token?.parent === victim.token?.parent ? (foe.token ?? undefined) : undefined;
  const { behind, isClouded } = knownLineFinder()(source, victim.token);
  const place: OddsTarget = {
    ...inTheOpen(victim),
    ...(behind && { cover: "half", behind }),
    reasons: isClouded && !near ? [{ mode: "disadvantage", cause: "cloud" }] : [],
  };
  return {
    name: t("Manoeuvres.standard", { level: standard.before.level, bonus: threatBonus(standard.before) }),
    at: (moment: Moment, cover?: Cover) =>
      threatened(inPlaceOf({ ...place, ...cover }, victim[moment], near, rules), standard[moment], rules),
  };
}

/** A row for each attack on the victim that changes, the most harmful first. `guard` gives the victim's cover. */
function attackedRows(threat: Threat, victim: Side, guard?: { name: string; cover: Record<Moment, Cover> }) {
  const real = (threat.isEnemy ? weaponsOf(threat.foe, victim) : []).map(({ name, at }) => ({
    name: t("Manoeuvres.foesWeapon", { foe: threat.foe.name, weapon: name }),
    at,
  }));
  return (real.length > 0 ? real : [standardAttacks(threat, victim)])
    .map(({ name, at }) => ({
      name,
      before: at("before", guard?.cover.before),
      after: at("after", guard?.cover.after),
    }))
    .sort((one, other) => other.before.mean - one.before.mean)
    .flatMap(({ name, before, after }) => {
      const names = { weapon: name, target: victim.name };
      const label = guard ? t("Manoeuvres.guarded", { ...names, guard: guard.name }) : t("Manoeuvres.against", names);
      return rowOf(label, before, after, -1, !victim.actor);
    });
}

function friendsTouching({ token }: Side): Side[] {
  if (!token?.parent) return [];
  const ground = groundUnder(token);
  return creaturesAmong(token.parent.tokens.contents)
    .filter((other) => other !== token && other.disposition === token.disposition && !other.actor?.system.isOut)
    .filter((other) => onSameLevel(token, other) && touches(pieceOf(token), pieceOf(other), ground) && isSeen(other))
    .slice(0, MOST_FRIENDS)
    .map(sideOf);
}

/** What starting or ceasing to guard does for the friends who touch the guard. */
function guardView(guard: Side, threat: Threat) {
  const rules = houseRules();
  const grades = { before: guardGradeOf(guard.before, rules), after: guardGradeOf(guard.after, rules) };
  if (grades.before === grades.after) return { rows: [], notes: [] };
  const friends = friendsTouching(guard);
  const behind = (grade: number | null): Cover => ({
    cover: grade === null ? "none" : "half",
    behind: grade === null ? undefined : { grade },
  });
  const cover = { before: behind(grades.before), after: behind(grades.after) };
  const rows = friends.flatMap((friend) => attackedRows(threat, friend, { name: guard.name, cover }).slice(0, 1));
  const isAlone = friends.length === 0 && grades.after !== null;
  return { rows, notes: isAlone ? [t("Manoeuvres.noFriend", { name: guard.name })] : [] };
}

/** The chance that the check, if the item asks one, goes as its user would wish. */
function checkLines({ system }: Usable, { name, actor, before }: Side): string[] {
  const check = system.askedCheck;
  const label = checkTag(check, true);
  if (!check || !label) return [];
  const subject = subjectWithId(check.name);
  const test = actor ? testFor(actor, subject) : checkOf(before, { ...subject, trained: false }, houseRules());
  const passing = chanceToPass(test, check.difficulty);
  const { helps } = system.check;
  const chance = marked(percent(helps ? passing : 1 - passing), !actor);
  return [
    t(helps ? "Manoeuvres.passes" : "Manoeuvres.fails", { check: label.text, name, chance }),
    ...reasonLines(test.reasons),
  ];
}

function stateLines(item: Usable, { actor }: Side): string[] {
  const replaced = actor ? replacedBy(item, actor) : [];
  if (replaced.some(({ isRenewed }) => isRenewed)) return [t("Manoeuvres.isOn")];
  const names = replaced.map(({ name }) => effectName(name));
  return names.length > 0 ? [t("Manoeuvres.replaces", { names: listed(names) })] : [];
}

function contextOf(item: Usable, actor: Actor.Implementation) {
  const { onSelf, ends } = item.system;
  const effects = gatherEffects(item);
  const user = sideOf(actor);
  const targets = targetedTokens().filter((token) => canBeHit(token.actor) && !token.actor.system.isOut);
  const isFriend = ({ disposition }: TokenDocument.Implementation) => disposition === user.token?.disposition;
  const doubts = [...unmetBy(item, targets), ...(onSelf ? [] : doubtsAboutClick(item, {}))];
  const warnings = doubtLines(doubts, item);
  if (effects.length === 0 && !ends) return { warnings };
  const [target] = targets;
  const isOwn = onSelf || (!target && isForFriend(item.system));
  if (!isOwn && !target) return { warnings, notes: [t("Manoeuvres.needsTarget")] };

  const bearer = bearing(isOwn ? user : sideOf(target), item);
  const isHostile = !isOwn && target !== undefined && !isFriend(target);
  const ours = isHostile ? user : bearer;
  const foe = isHostile ? bearer : sideOf(onSelf ? target : targets.find((token) => !isFriend(token)));
  const standard = standardAttacker(user.before.level);
  const threat = {
    foe,
    isEnemy: foe.token !== null && !isFriend(foe.token),
    standard: { before: standard, after: isHostile ? underEffects(standard, effects) : standard },
  };
  const guard = guardView(ours, threat);
  const rows = [...attackRow(ours, foe), ...attackedRows(threat, ours).slice(0, MOST_ATTACKS), ...guard.rows];
  const notes = [...stateLines(item, bearer), ...checkLines(item, bearer), ...guard.notes];
  return {
    warnings,
    rows,
    notes: rows.length + guard.notes.length > 0 ? notes : [...notes, t("Manoeuvres.noChange")],
    asksCheck: item.system.askedCheck !== undefined,
  };
}

export function renderManoeuvre(item: Usable): Promise<string> {
  let context: object;
  try {
    context = item.actor ? contextOf(item, item.actor) : {};
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    context = { warnings: [error.message] };
  }
  const summary = publicDescription(item).content.textContent?.trim();
  return renderTemplate("odds/manoeuvre", { ...context, title: item.name, summary });
}
