/** One row of a card for each thing that it did, or is about to do, to each target. */
import { judge } from "../../src/card/judge.ts";
import { isPossible, type Result } from "../../src/card/request.ts";
import { isEmpty } from "../../src/ledger/change.ts";
import { type Receipt, receiptOf } from "../../src/ledger/receipt.ts";
import type { Mark } from "../../src/schemas.ts";
import { connects } from "../../src/rules/attack.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { defensesOf } from "../attack/defense.ts";
import type { Card } from "../data/card.ts";
import { signed, t } from "../utils/i18n.ts";
import { stacksImage } from "../effects/icons.ts";
import { findActor, findToken, mayObserve } from "../utils/lookup.ts";
import { houseRules } from "../utils/settings.ts";
import { stepsView } from "./steps.ts";

export const isUnseen = (mark: Mark) =>
  !game.user.isGM && !findActor(mark.actor)?.isOwner && (findToken(mark.token)?.hidden ?? mark.hidden);

/** A token may be in disguise, so its actor's portrait is only for one that has no token. */
export const pictureOf = ({ token, actor }: Mark) => (token ? findToken(token)?.texture.src : findActor(actor)?.img);

export const hasLanded = (card: Card, { actor }: Mark) =>
  card.results.some(({ target, receipt }) => target === actor && receipt.report);

export const correctorOf = (userId: string | null) => userId && (game.users.get(userId)?.name ?? t("Card.someone"));

/** Until a card lands, its dice are shown against the target as it stands. */
function previewsOf(card: Card, mark: Mark): Result[] {
  const defense = findActor(mark.actor)?.system.defense;
  if (
    !defense ||
    card.message.system.hold === "dismissed" ||
    hasLanded(card, mark) ||
    !card.request.blows.every(isPossible)
  )
    return [];
  return card.request.blows.map((_, blow) => {
    const terms = { blow, mark, defense, rules: houseRules(), ruling: {}, contested: false };
    const { change, report } = judge(card.request, terms);
    return { target: mark.actor, receipt: receiptOf("", change, { report }) };
  });
}

function chipsOf({ request }: Card, { change }: Receipt) {
  const stacks = STATUSES.flatMap((status) => {
    const count = change.stacks?.[status];
    if (!count) return [];
    const name = t(`Status.${status}`);
    const burning = count > 0 ? name : t("Card.putOutDone");
    return {
      text: status === "burning" ? burning : t("Stacks", { status: name, count: signed(count) }),
      img: stacksImage(status, 0),
    };
  });
  const gifts = request.gifts.filter(({ id }) => change.effects?.some((timer) => timer.id === id));
  const marks = change.necrotic ? [{ text: t("Card.necrotic", { count: change.necrotic }) }] : [];
  return [...marks, ...stacks, ...gifts.map(({ name }) => ({ text: name }))];
}

/** Each ruling is a toggle: pressing one that is in force takes it back. */
function rulingsOf({ report }: Receipt, hasAttackRoll: boolean) {
  if (!report) return [];
  const { verdict, scale, ignoresArmor } = report.ruling;
  const pressed = {
    ...(hasAttackRoll && { hit: verdict === "hit" }),
    ...(report.resolution && { miss: verdict === "miss", defended: verdict === "defended" }),
    half: scale === 0.5,
    double: scale === 2,
    ...(report.resolution && { ignoreArmor: ignoresArmor === true }),
  };
  return Object.entries(pressed).map(([id, on]) => ({ id, on, label: t(`Ruling.${id}`) }));
}

function rowOf(card: Card, { target, receipt }: Result, mark: Mark) {
  const { report, change, undone, correctedBy } = receipt;
  const actor = findActor(target);
  const landed = receipt.id !== "";
  const blow = report && (!landed || receipt.card?.seal === card.seal) ? card.request.blows[report.blow] : undefined;
  const resolution = report?.resolution;
  const rolled = Boolean(blow?.attack?.roll);
  const owned = actor?.isOwner ?? game.user.isGM;
  const defensible = rolled && landed && !undone && resolution?.outcome === "hit" && !report?.contested;
  return {
    target,
    receipt: receipt.id,
    blow: report?.blow,
    name: card.request.turn
      ? t(blow?.status ? `Status.${blow.status}` : change.turnEnds ? "Card.turnEnds" : "Card.putOut")
      : mark.name,
    img: card.request.turn ? blow?.status && stacksImage(blow.status, 0) : pictureOf(mark),
    outcome: resolution && (rolled || resolution.outcome !== "hit") ? resolution.outcome : null,
    evasion: rolled && mayObserve(actor) ? { total: resolution?.evasion } : null,
    cover: rolled && mark.cover !== "none" ? t(`Cover.${mark.cover}`) : null,
    steps: report && stepsView(report, blow, mayObserve(actor)),
    damage: resolution && connects(resolution.outcome) ? { amount: resolution.damage } : null,
    healing: change.heal || (report && blow?.healing) ? { amount: change.heal } : null,
    chips: chipsOf(card, receipt),
    landed,
    undone,
    gone: !actor,
    corrector: correctorOf(correctedBy),
    canUndo: landed && owned && (undone || !isEmpty(change)),
    rulings: game.user.isGM ? rulingsOf(receipt, rolled) : [],
    defenses: defensible && actor && owned ? defensesOf(actor).map(({ id, name }) => ({ id, name })) : [],
  };
}

/** A target that was deleted before the card could land on it. */
const absentRow = ({ actor, name }: Mark) => ({ target: actor, name, gone: true });

export function rowsOf(card: Card) {
  const marks = new Map(card.marks.map((mark) => [mark.actor, mark]));
  for (const { target, receipt } of card.results) if (receipt.report) marks.set(target, receipt.report.mark);
  return [...marks.values()]
    .filter((mark) => !isUnseen(mark))
    .flatMap((mark): object[] => {
      const results = [...previewsOf(card, mark), ...card.results.filter(({ target }) => target === mark.actor)];
      if (results.length === 0 && !findActor(mark.actor)) return [absentRow(mark)];
      return results.map((result) => rowOf(card, result, mark));
    });
}
