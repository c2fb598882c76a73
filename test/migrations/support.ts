/** What a world shows, in a form that can be saved beside it. */
export function valuesOf(actor) {
  const { evasion, grade, speed, toughness, health, stacks } = actor.getRollData();
  const itemOf = ({ name, type, system }) =>
    [name, system.quantity ?? null, ...(type === "armor" ? system.fitted.map((mod) => mod.name) : [])].join(" / ");
  const lists = { effects: actor.effects.map(({ name }) => name).sort(), items: actor.items.map(itemOf).sort() };
  return JSON.parse(
    JSON.stringify({ health, stacks, evasion, grade, speed, toughness, wards: actor.system.defense.wards, ...lists }),
  );
}

export const tokensIn = ({ game }) => game.scenes.contents[0].tokens;
export const seenBy = (tab) =>
  Object.fromEntries([
    ...tab.game.actors.map((actor) => [`Actor ${actor.name}`, valuesOf(actor)]),
    ...tokensIn(tab).map(({ name, actor }) => [`Token ${name}`, valuesOf(actor)]),
  ]);
