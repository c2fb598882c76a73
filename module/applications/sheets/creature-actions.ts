/** What the buttons and fields of a creature's sheet do. */
import { ARMOR_CLASSES } from "../../../src/rules/armor.ts";
import { CONDITIONS } from "../../../src/rules/conditions.ts";
import { RESTS } from "../../../src/rules/health.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { STATUSES } from "../../../src/rules/statuses.ts";
import { isOneOf } from "../../../src/rules/tables.ts";
import { signed } from "../../../src/schema/language.ts";
import { rollOwnCheck } from "../../attack/check.ts";
import { asWielded, selectedWith } from "../../attack/wielders.ts";
import { actingFor } from "../../canvas/selection.ts";
import { countOf } from "../../cards/givers.ts";
import { stabilise } from "../../cards/rest.ts";
import { BUILT } from "../../characters/built.ts";
import { lastPlace } from "../../data/items/copies.ts";
import { ITEM_TYPES } from "../../data/models.ts";
import { saved } from "../../inventory/handling.ts";
import { fitToWorn } from "../../inventory/mods.ts";
import { split } from "../../inventory/split.ts";
import { powerSuit } from "../../inventory/trade.ts";
import { wear } from "../../inventory/wear.ts";
import { changeStacks, moveHealth, moveMoney, setHealth } from "../../ledger/edits.ts";
import { answered } from "../../sync/connection.ts";
import { inQueue } from "../../sync/queue.ts";
import { modeOf } from "../../utils/clicks.ts";
import { t } from "../../utils/i18n.ts";
import { isSigned, movedFrom, readMoney, readWhole } from "../../utils/input.ts";
import { confirm, Refusal } from "../../utils/notices.ts";
import { subjectWithId } from "../../utils/subjects.ts";
import { isRightClick } from "../../utils/right-click.ts";
import { renderTemplate, SYSTEM_ID } from "../../utils/system.ts";
import { update } from "../../utils/update.ts";
import { AttackDialog } from "../attack-dialog.ts";
import { Builder } from "../campaign/builder.ts";
import { Catalogue } from "../campaign/catalogue.ts";
import { HandOverDialog } from "../campaign/hand-over.ts";
import { LevelUp } from "../campaign/level-up.ts";
import { giveManoeuvres } from "../../characters/manoeuvres.ts";
import { type Action, rowOf } from "./actions.ts";
import { change, type Input, labelOf, saveField, saveItemField } from "./fields.ts";

type Creature = Actor.Implementation;

const onItem =
  (action: (item: Item.Implementation, actor: Creature, event: MouseEvent) => unknown): Action<Creature> =>
  (actor, button, event) => {
    const item = rowOf(actor, button);
    return item instanceof Item && action(item, actor, event);
  };

/** A right click asks for a bonus first. */
const check: Action<Creature> = (actor, { dataset: { key = "" } }, event) =>
  rollOwnCheck(actor, subjectWithId(key), isRightClick(event) ? undefined : { mode: modeOf(event) });

const step =
  (by: number): Action<Creature> =>
  (actor, { dataset: { key } }) =>
    isOneOf(STATUSES, key) && changeStacks(actor, key, by);

/** Rolls initiative, or tells the user why it cannot be rolled. Core would silently do nothing. */
async function rollInitiative(actor: Creature): Promise<void> {
  const { name } = actor;
  const combatants = game.combat?.getCombatantsByActor(actor) ?? [];
  if (!game.combat && !game.user.isGM) throw new Refusal("noCombat");
  if (combatants.length === 0 && actor.getActiveTokens().length === 0) throw new Refusal("noToken", { name });
  if (combatants.length > 0 && combatants.every(({ initiative }) => initiative !== null)) {
    throw new Refusal("hasInitiative", { name });
  }
  await answered(() => actor.rollInitiative({ createCombatants: combatants.length === 0 }), { resend: false });
}

async function askToSplit(item: Item.Implementation): Promise<void> {
  const quantity = countOf(item);
  const answer: unknown = await foundry.applications.api.DialogV2.input({
    classes: [SYSTEM_ID],
    window: { title: t("Sheet.split", { name: item.name }) },
    content: await renderTemplate("dialogs/split", { quantity, half: Math.floor(quantity / 2) }),
    ok: { label: t("Split.submit") },
  });
  if (answer) await split(item, readWhole(String(Reflect.get(answer, "count")), t("Split.label"), 1, quantity - 1));
}

export const CREATURE_ACTIONS: Record<string, Action<Creature>> = {
  use: onItem((item, _actor, event) => item.use({ mode: modeOf(event), attackers: selectedWith(item) })),
  aim: onItem((item) => item.is("weapon", "consumable") && new AttackDialog(asWielded(item)).render({ force: true })),
  spend: onItem((item) => item.use()),
  wear: onItem((item, actor) => wear(actor, item.id === actor.system.worn ? null : item)),
  fit: onItem(fitToWorn),
  split: onItem(askToSplit),
  handOver: onItem((item, actor) => new HandOverDialog(actor, item).render({ force: true })),
  handMoney: (actor) => new HandOverDialog(actor).render({ force: true }),
  powerSuit: onItem((item) => item.is("gear") && powerSuit(item)),
  catalogue: (actor) => Catalogue.open(actor),
  shop: (actor) => Catalogue.visit(actor),
  build: (actor) => Builder.open(actor),
  skipBuild: (actor) => change(actor, BUILT),
  levelUp: (actor) => LevelUp.open(actor),
  giveManoeuvres,
  addStack: step(1),
  takeStack: step(-1),
  condition: (actor, { dataset: { key } }) =>
    isOneOf(CONDITIONS, key) && inQueue("fields", [actor], () => actor.toggleStatusEffect(key)),
  stabilise: (actor) => stabilise(actor),
  passTurn: (actor) => actingFor(actor).passTurn(),
  initiative: (actor) => inQueue("fields", [actor], () => rollInitiative(actingFor(actor))),
  rest: (actor, { dataset: { key } }) => isOneOf(RESTS, key) && actor.rest(key),
  ability: check,
  skill: check,
  checkWith: (actor, { dataset: { key = "" } }) => rollOwnCheck(actor, subjectWithId(key)),

  addItem(parent, { dataset: { key: type } }) {
    if (!isOneOf(ITEM_TYPES, type)) return;
    const name = game.i18n.localize(`TYPES.Item.${type}`);
    return Item.implementation.create({ name, type, sort: lastPlace(parent) }, { parent, renderSheet: true });
  },

  newSuit: (parent, { dataset: { key } }) =>
    inQueue("fields", [parent], async () => {
      if (!isOneOf(ARMOR_CLASSES, key) || parent.system.armor) return;
      const data = { name: t("Sheet.newSuit"), type: "armor", system: { class: key } } as const;
      await wear(parent, await saved(Item.implementation.create(data, { parent })));
    }),
};

/** "12" sets health; "-3" and "+2" move it. */
function saveHealth(actor: Creature, input: Input): Promise<void> {
  if (isSigned(input.value)) {
    return moveHealth(actor, readWhole(input.value, labelOf(input), -LIMITS.count, LIMITS.count));
  }
  return setHealth(actor, readWhole(input.value, labelOf(input), 0, actor.system.health.max));
}

/** "120" sets money; "-30" and "+20" move it, but not into debt. */
function saveMoney(actor: Creature, input: Input): Promise<void> {
  const { money } = actor.system;
  const typed = movedFrom(money, input.value);
  const isRepayment = isSigned(input.value) && Number(typed) > money;
  return moveMoney(actor, (isRepayment ? Number(typed) : readMoney(typed, labelOf(input))) - money);
}

/** An unsigned number from this up is probably an ability score, as in other d20 games, and not a modifier. */
const LEAST_SCORE = 8;

async function saveAbility(actor: Creature, input: Input): Promise<unknown> {
  const score = /^\s*\d+\s*$/.test(input.value) ? Number(input.value) : 0;
  if (score < LEAST_SCORE || score > 20) return saveField(actor, input);
  const modifier = Math.floor((score - 10) / 2);
  const isScore = await confirm(labelOf(input), t("Sheet.scoreQuestion", { score, modifier: signed(modifier) }));
  if (isScore === null) return undefined;
  return isScore ? change(actor, { [input.name]: modifier }) : saveField(actor, input);
}

const MOST_SQUARES = 20;

/** An object's size, in squares, is its token's. In the sidebar it is that of the tokens still to be placed. */
function saveSize(actor: Creature, input: Input): Promise<unknown> {
  const size = { [input.name]: readWhole(input.value, labelOf(input), 1, MOST_SQUARES) };
  const { token } = actor;
  return token ? answered(() => update(token, size)) : change(actor, { prototypeToken: size });
}

export async function saveCreatureField(actor: Creature, input: Input): Promise<unknown> {
  if (input.name === "width" || input.name === "height") return saveSize(actor, input);
  if (input.name === "health") return saveHealth(actor, input);
  if (input.name === "system.money") return saveMoney(actor, input);
  if (input.name.startsWith("system.abilities.")) return saveAbility(actor, input);
  const row = input.closest("[data-item-id]") && rowOf(actor, input);
  return row instanceof Item ? saveItemField(row, input) : saveField(actor, input);
}
