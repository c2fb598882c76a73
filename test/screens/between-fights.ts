/** The screens for choosing gear, and the party's page. Each calls `agree` as those of a fight do. */
import { atLeast } from "../../src/odds/distribution.ts";
import { STATUSES } from "../../src/rules/statuses.ts";
import { choose } from "../campaign/support.ts";
import { dragOf, sheetOf } from "../sheets/support.ts";
import { textOf } from "../support/table.ts";
import { conditionsOf } from "./creatures.ts";
import {
  BASELINES,
  capitalised,
  close,
  fromSidebar,
  mean,
  means,
  numbersIn,
  opened,
  percent,
  tableIn,
  textsIn,
} from "./reading.ts";

const weaponsOf = ({ items }) => items.filter(({ system }) => system.action === "attack" && !system.trigger);
const byName = ([one], [other]) => one.localeCompare(other);

export async function party({ stage, gm, hero }, agree) {
  const view = await fromSidebar(stage, gm, "Party.title");
  const { level, health, defense, money, stacks, conditions } = hero.actor(gm).system;
  const row = tableIn(view.root).Hero;
  agree(
    "level, health, grade, Evasion and money",
    ["Level", "Health", "Grade", "Evasion", "Money"].flatMap((column) => numbersIn(row[column])),
    [level, health.value, health.max, defense.grade, defense.evasion, money],
  );
  const marks = [
    ...STATUSES.filter((id) => stacks[id] > 0).map((id) => `${capitalised(id)} ${stacks[id]}`),
    ...conditionsOf({ conditions }).map((id) => gm.game.i18n.localize(`ARMOR_GRADE.Status.${id}`)),
  ];
  agree("wards and statuses", textsIn(view.root, "tbody .ag-tag"), [...defense.wards.map(capitalised), ...marks]);
  await close(stage, view);
}

/** The lab measures no distance, so the target's token is taken away before the odds are asked for. */
export async function lab({ stage, gm, tab, defender, weapons, oddsOnEach, dummies }, agree) {
  const target = defender.actor(tab);
  await stage.play(defender.token(gm).delete());
  const view = await fromSidebar(stage, tab, "Lab.title");
  await view.click("Clear");
  for (const item of weapons) await view.drop(dragOf(item), ".ag-lab-map");
  await view.drop({ type: "Actor", uuid: target.uuid }, ".ag-lab-map");
  for (const [index, item] of weapons.entries()) {
    const row = view.all("tbody tr")[index];
    const expected = await oddsOnEach(item, [...dummies, target]);
    agree(item.name, textsIn(row, "td"), means(expected));
    await stage.play(row.querySelector("td:last-child input").click());
    const { hit, wound, burning, distribution } = expected.at(-1);
    const shown = Object.fromEntries(view.all(".ag-lab-plot dl > div").map((pair) => textsIn(pair, "dt, dd")));
    const down = atLeast(distribution, target.system.health.max);
    agree(
      `${item.name}'s plot`,
      [shown.Hit, shown.Wound, shown.Down, shown.Ignite ?? "0%", shown["Mean damage"]],
      [...[hit, wound, down, burning].map((chance) => percent(chance, 1)), mean(expected.at(-1).mean)],
    );
  }
  await close(stage, view);
}

/** What the catalogue promises of a ware must come true once the hero has it. */
export async function catalogue({ stage, chance, gm, player, hero, oddsOnEach, dummies }, agree) {
  const actor = hero.actor(gm);
  const sheet = await sheetOf(stage, player, hero.actor(player), "play");
  const view = await opened(stage, player, sheet.root.querySelector("[data-action=catalogue]"));
  const rows = () => view.all(".ag-wares > li[data-uuid]");
  const meansIn = (row) => textsIn(row, ".ag-compared > span").map((text) => text.replace("▲", ""));
  const own = new Map();
  for (const item of weaponsOf(actor)) own.set(item, await oddsOnEach(item, dummies));

  const weapon = chance.one(rows().filter((row) => meansIn(row).length > 0));
  const suit = chance.one(rows().filter((row) => /grade, .* Evasion/.test(textsIn(row, ".ag-compared")[0])));
  const promised = { means: meansIn(weapon), change: numbersIn(textsIn(suit, ".ag-compared")[0]) };
  const unlimited = [...own].flatMap(([item, all]) => (item.system.uses.max === null ? [all] : []));
  agree(
    "the hero's best",
    [...weapon.querySelectorAll(".ag-compared > span")].map(({ dataset }) => dataset.tooltipText.split(" ").at(-1)),
    BASELINES.map((_, index) => mean(Math.max(...unlimited.map((all) => all[index].mean)))),
  );
  await view.type("side", "sell");
  for (const [item, expected] of [...own].filter(([{ system }]) => system.kind !== "power"))
    agree(`${item.name} to sell`, meansIn(rows().find(({ dataset }) => dataset.uuid === item.uuid)), means(expected));
  for (const each of [view, sheet]) await close(stage, each);

  async function give({ dataset }) {
    const ware = await stage.play(gm.globals.fromUuid(dataset.uuid));
    return (await stage.play(actor.createEmbeddedDocuments("Item", [ware.toObject()])))[0];
  }
  const held = await give(weapon);
  agree(`${held.name} to buy`, promised.means, means(await oddsOnEach(held, dummies)));
  const before = actor.system.defense;
  const worn = await give(suit);
  await stage.play(actor.update({ system: { worn: worn.id } }));
  const { grade, evasion } = actor.system.defense;
  agree(`${worn.name} to buy`, promised.change, [grade - before.grade, evasion - before.evasion]);
}

export async function openBuilder({ stage, player, create }) {
  const { uuid } = await create({ name: "Recruit", type: "character", ownership: { [player.game.user.id]: 3 } });
  const actor = player.globals.fromUuidSync(uuid);
  const sheet = await sheetOf(stage, player, actor, "play");
  const view = await opened(stage, player, sheet.root.querySelector("[data-action=build]"));
  return { actor, view, add: (name) => choose(view, "add", name) };
}

/** Makes the character, and holds what the builder showed against it. */
export async function finishBuild({ stage, gunner, odds, oddsOnEach, dummies }, { actor, view }, agree) {
  const figures = textsIn(view.root, ".ag-figures dd").map(Number);
  const [dealt, taken] = view
    .all(".ag-means table")
    .map((table) => [...table.querySelectorAll("tbody tr")].map((row) => textsIn(row, "th, td")));
  await stage.play(view.root.querySelector("[data-action=build]").click());
  const { health, defense } = actor.system;
  agree("health, grade and Evasion", figures, [health.max, defense.grade, defense.evasion]);
  const expected = [];
  for (const item of weaponsOf(actor)) expected.push([item.name, ...means(await oddsOnEach(item, dummies))]);
  agree("damage dealt", dealt.toSorted(byName), expected.toSorted(byName));
  for (const [index, item] of gunner.items.contents.entries())
    agree(`damage taken from ${item.name}`, taken[index][1], mean((await odds(item, actor)).mean));
}

export async function builder(scene, agree) {
  const build = await openBuilder(scene);
  const { view, add } = build;
  const { one } = scene.chance;
  const optionsIn = (selector) => view.all(`${selector} option`).map(textOf);
  for (const name of ["archetype", "origin"]) await choose(view, name, one(optionsIn(`[name=${name}]`)));
  for (const shelf of ["Weapons", "Ammunition", "mods"]) await add(one(optionsIn(`optgroup[label*="${shelf}"]`)));
  await finishBuild(scene, build, agree);
}
