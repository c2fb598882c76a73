/** The screens of a fight. Each calls `agree` with what it is, what it shows, and what the actor or the odds say. */
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { ABILITIES, attacksOf } from "../../src/rules/creature.ts";
import { MODES } from "../../src/rules/d20.ts";
import { COVERS } from "../../src/rules/defense.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { sheetOf } from "../sheets/support.ts";
import { select, target, textOf } from "../support/table.ts";
import { conditionsOf } from "./creatures.ts";
import {
  BASELINES,
  barOf,
  close,
  fromSidebar,
  hover,
  numbersIn,
  opened,
  panelRow,
  signed,
  tableIn,
  textsIn,
  tileFacts,
} from "./reading.ts";

const rowOf = ({ root }, { id }) => root.querySelector(`.ag-weapon[data-item-id="${id}"]`);
const tileOf = ({ root }, { id }) => root.querySelector(`.ag-tile[data-item-id="${id}"]`);

const isAttack = ({ type, system }) => type === "weapon" && system.action === "attack" && !system.trigger;

/** An area takes the whole action. */
const attacksWith = ({ actor, system }) => (system.area ? 1 : attacksOf(actor.system));

export async function sheet({ stage, gm, player, hero, foe }, agree) {
  for (const [tab, creature] of [
    [player, hero],
    [gm, foe],
  ]) {
    const actor = creature.actor(tab);
    const { health, derived, abilities, stacks } = actor.system;
    const view = await sheetOf(stage, tab, actor, "play");
    const is = (what, ...values) => agree(`${actor.name}'s ${what}`, ...values);
    const read = (selector) => view.all(selector).map((one) => one.value ?? textOf(one));
    is("health", read(".ag-health-values input").map(Number), [health.value, health.max]);
    is(
      "abilities",
      read(".ag-ability input"),
      ABILITIES.map((id) => signed(abilities[id])),
    );
    for (const [id, { total }] of Object.entries(derived))
      is(id, numbersIn(view.text(`.ag-value[data-key=${id}] strong`)), [total]);
    const statuses = view
      .all(".ag-status.ag-on[data-status]")
      .map((one) => [one.dataset.status, numbersIn(textOf(one))[0] ?? 1]);
    is(
      "stacks",
      statuses,
      STATUSES.filter((id) => stacks[id] > 0).map((id) => [id, stacks[id]]),
    );
    const conditions = view.all("[data-action=condition][aria-pressed=true]").map(({ dataset }) => dataset.key);
    is("conditions", conditions, conditionsOf(actor.system));
    for (const item of actor.items.filter(isAttack))
      is(`bonus with ${item.name}`, numbersIn(textsIn(rowOf(view, item), ".ag-to-hit")[0]), [
        item.system.attack().roll.bonus,
      ]);
    await close(stage, view);
  }
}

export async function bar({ stage, tab, attacker, defender, weapons, odds }, agree) {
  await stage.play([select(tab, attacker), target(tab, defender)]);
  const view = barOf(stage, tab);
  const { system } = attacker.actor(tab);
  const { health, defense, stacks } = system;
  agree("health", numbersIn(view.text(".ag-bar-health")), [health.value, health.max]);
  agree("grade and Evasion", numbersIn(view.text(".ag-bar-who small")), [defense.grade, defense.evasion]);
  const marks = STATUSES.filter((id) => stacks[id] > 0).length + conditionsOf(system).length;
  agree("marks", view.all(".ag-bar-marks img").length, marks);
  for (const item of weapons) {
    const expected = await odds(item, defender.token(tab));
    const shown = textsIn(tileOf(view, item), ".ag-tile-hit, .ag-tile-mean");
    agree(item.name, shown, tileFacts(expected));
  }
  await stage.play(target(tab));
  for (const item of weapons)
    agree(`${item.name} with no target`, textsIn(tileOf(view, item), ".ag-tile-hit"), [
      signed(item.system.attack().roll.bonus),
    ]);
}

export async function tooltip(scene, agree) {
  const { stage, tab, attacker, defender, weapons, odds, oddsOnEach, dummies } = scene;
  const view = await sheetOf(stage, tab, attacker.actor(tab), "play");
  const panelOf = (item) => hover(scene, rowOf(view, item).querySelector("[data-weapon-tooltip]"));
  await stage.play(target(tab, defender));
  for (const item of weapons) {
    const panel = await panelOf(item);
    const row = tableIn(panel)[defender.token(tab).name];
    agree(item.name, ...panelRow(row, await odds(item, defender.token(tab)), { attacks: attacksWith(item) }));
    const tags = textsIn(panel, ".ag-tag");
    agree(
      `${item.name}'s damage, beside the sheet's`,
      tags,
      textsIn(rowOf(view, item), ".ag-tag").slice(0, tags.length || 1),
    );
  }
  await stage.play(target(tab));
  for (const item of weapons) {
    const rows = tableIn(await panelOf(item));
    for (const [index, expected] of (await oddsOnEach(item, dummies)).entries()) {
      const name = BASELINES[index];
      agree(
        `${item.name} against ${name}`,
        ...panelRow(rows[name], expected, { attacks: attacksWith(item), isBaseline: true }),
      );
    }
  }
  await close(stage, view);
}

/** Against a creature that they may not observe, a player gets the odds against a plain one that looks the same. */
export async function estimate(scene, agree) {
  const { stage, gm, tab, player, attacker, foe, weapons, odds, placeLookalike } = scene;
  if (tab !== player) return;
  const lookalike = await placeLookalike();
  const permit = (level) => stage.play(foe.actor(gm).update({ ownership: { default: level } }));
  await permit(0);
  await stage.play([select(tab, attacker), target(tab, foe)]);
  const view = await sheetOf(stage, tab, attacker.actor(tab), "play");
  for (const item of weapons) {
    const expected = await odds(item, lookalike.token(tab));
    const tile = tileOf(barOf(stage, tab), item);
    agree(`${item.name}'s tile`, textsIn(tile, ".ag-tile-hit, .ag-tile-mean"), tileFacts(expected, true));
    const form = await opened(stage, tab, rowOf(view, item).querySelector("[data-action=aim]"));
    for (const [what, root] of Object.entries({ tooltip: await hover(scene, tile), dialog: form.root })) {
      const [row] = Object.values(tableIn(root));
      agree(`${item.name}'s ${what}`, ...panelRow(row, expected, { attacks: attacksWith(item), isEstimate: true }));
    }
    await close(stage, form);
    const told = await stage.table.run(tab.globals.armorGrade.odds(item, foe.token(tab)));
    agree(`${item.name} in a macro`, told, { ...expected, down: null, estimate: true });
  }
  await close(stage, view);
  await stage.play([target(tab), lookalike.token(gm).delete()]);
  await permit(2);
}

/** Where armor is not in plain sight, a player gets the odds against each baseline, under the creature's conditions. */
export async function unobserved(scene, agree) {
  const { stage, tab, player, attacker, weapons, odds, placeStranger, setRules } = scene;
  if (tab !== player) return;
  await setRules({ armorInSight: false });
  const { stranger, wear } = await placeStranger();
  await stage.play([select(tab, attacker), target(tab, stranger)]);
  const shown = new Map();
  for (const item of weapons) shown.set(item, tableIn(await hover(scene, tileOf(barOf(stage, tab), item))));
  await stage.play(target(tab));
  await setRules();
  for (const [index, name] of BASELINES.entries()) {
    await wear(ARMOR_CLASSES[index]);
    for (const [item, rows] of shown) {
      const expected = await odds(item, stranger.token(tab));
      agree(
        `${item.name} against ${name}`,
        ...panelRow(rows[name], expected, { attacks: attacksWith(item), isBaseline: true }),
      );
    }
  }
}

export async function dialog({ stage, chance, tab, attacker, defender, weapons, odds }, agree) {
  const { between, one } = chance;
  const token = defender.token(tab);
  const view = await sheetOf(stage, tab, attacker.actor(tab), "play");
  await stage.play(target(tab, defender));
  for (const item of weapons) {
    const form = await opened(stage, tab, rowOf(view, item).querySelector("[data-action=aim]"));
    const check = async (what, choices) =>
      agree(
        what,
        ...panelRow(tableIn(form.root)[token.name], await odds(item, token, choices), { attacks: attacksWith(item) }),
      );
    await check(item.name);
    const ammunition = item.system.needsAmmunition && { ammunition: one(item.system.ammunitionChoices).id };
    const choices = { mode: one(MODES), bonus: between(-3, 3), ...ammunition };
    const cover = one(COVERS);
    const extra = { dice: one(["1d6", "2d4 + @abilities.str"]), type: one(["piercing", "fire"]) };
    const fields = { ...choices, [`cover-${token.id}`]: cover, extra: extra.dice, extraType: extra.type };
    for (const [name, value] of Object.entries(fields)) form.control(name).value = String(value);
    await stage.play(form.control("mode").dispatchEvent(new tab.globals.Event("input", { bubbles: true })));
    await check(`${item.name} with ${JSON.stringify(fields)}`, { ...choices, cover, extra: [extra] });
    await close(stage, form);
  }
  await stage.play(target(tab));
  await close(stage, view);
}

/** The forecast's own figures are sampled. What it takes from the creatures, and what it says of armor, are exact. */
export async function forecast({ stage, gm, hero, foe, odds }, agree) {
  const view = await fromSidebar(stage, gm, "Forecast.title");
  select(gm, hero, foe);
  await stage.play(view.root.querySelector("[data-action=takeSelected]").click());
  agree("health", numbersIn(tableIn(view.root).Hero["Health lost"]).at(-1), hero.actor(gm).system.health.value);
  const isRanked = foe.actor(gm).items.some(({ system }) => system.kind === "rank");
  agree("levels", numbersIn(view.text("[data-side=foes] h2")), isRanked ? [] : [foe.actor(gm).system.level]);
  for (const item of hero.actor(gm).items.filter(isAttack)) {
    const { wound, onlyByCritical } = await odds(item, foe.token(gm));
    const says = (words) => view.text().includes(words);
    if (says(`Only a critical from Hero's ${item.name} wounds`))
      agree(`only a critical from ${item.name}`, true, onlyByCritical);
    if (says(`Hero's ${item.name} cannot wound`)) agree(`no wound from ${item.name}`, 0, wound);
  }
  await close(stage, view);
}
