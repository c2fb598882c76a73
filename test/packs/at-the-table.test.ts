/** The compendia's triggered talents and bosses, as they play at the table. */
import { expect } from "vitest";
import { fromPack } from "../campaign/support.ts";
import { cardsOf, effectNames, onBothVersions, skirmish, weapon } from "../support/table.ts";
import { slowTest } from "../support/versions.ts";

const at = (column, row) => ({ x: column * 100, y: row * 100 });
const club = weapon("Club", { dice: "1d20", type: "bludgeoning" }, { kind: "melee", addsAbility: false });

onBothVersions("The compendia at the table", (generation) => {
  /** A hero in heavy armor, with 20 health, stands beside a raider who has a club. */
  async function arena() {
    const hero = { armor: { class: "heavy" }, token: { ...at(5, 5), disposition: 1 } };
    const scene = await skirmish(generation, { hero, raider: { items: [club], token: at(6, 5) } });
    const { stage, gm } = scene;
    async function begin(...creatures) {
      const combat = gm.game.combats.get(await stage.combat(creatures));
      await stage.play(combat.startCombat());
      return combat;
    }
    const placed = () => gm.game.scenes.contents[0].tokens.filter(({ flags }) => flags["armor-grade"]?.placed);
    return { ...scene, begin, placed };
  }

  // The club's die shows 2, which the armor stops, or 12, which leaves the hero at half health or less.
  slowTest.each([
    ["Stare Down", 2, { raider: ["Unnerved"], hero: [], placed: [] }],
    ["Lean In", 2, { raider: [], hero: ["Leaning In"], placed: [] }],
    ["Flicker", 2, { raider: [], hero: ["Flickering"], placed: [] }],
    ["Unstoppable", 12, { raider: [], hero: ["Unstoppable"], placed: [] }],
    ["Kick Up Dust", 12, { raider: [], hero: ["Gone to Ground"], placed: ["Smoke"] }],
  ])("%s goes to whom its text says", async (name, face, expected) => {
    const { stage, gm, player, hero, raider, attack, click, begin, placed } = await arena();
    await stage.play(hero.actor(gm).createEmbeddedDocuments("Item", [(await fromPack(stage, gm, name)).toObject()]));
    await begin(raider, hero);
    await attack("Club", [19, face], { tab: gm, by: raider, at: [hero] });
    await click(player, cardsOf(player).at(-1), "fireTrigger");
    const names = placed().map((token) => token.name);
    expect({ raider: effectNames(raider), hero: effectNames(hero), placed: names }).toEqual(expected);
  });

  slowTest.each([
    ["Warlord", { grade: [5, 2], attacks: 1, placed: ["Raider"] }],
    ["Mother Cinder", { grade: [3, 5], attacks: 0, placed: ["Cinder Acolyte", "Cinder Acolyte"] }],
    ["Brood Queen", { grade: [4, 2], attacks: 0, placed: [] }],
    ["Iron Tyrant", { grade: [7, 3], attacks: 1, placed: ["Throne Turret", "Throne Turret"] }],
  ])("%s changes at half health, and what it calls comes unhurt", async (name, expected) => {
    const { stage, gm, hero, begin, placed } = await arena();
    const { uuid } = gm.game.packs.get("armor-grade.enemies").index.contents.find((entry) => entry.name === name);
    const source = gm.game.actors.fromCompendium(await stage.play(gm.globals.fromUuid(uuid)));
    const boss = await stage.place((await stage.play(gm.globals.Actor.create(source))).id, { name, ...at(12, 8) });
    await begin(hero, boss);
    const gradeOf = () => boss.actor(gm).getRollData().grade;
    const before = gradeOf();
    const flat = Math.ceil(0.6 * boss.health);
    await stage.play(gm.globals.armorGrade.damage(boss.token(gm), { flat, type: "force" }));
    expect({
      grade: [before, gradeOf()],
      attacks: boss.actor(gm).system.bonuses.attacks,
      placed: placed().map(({ actor }) => actor.name),
    }).toEqual(expected);
    for (const { health } of placed().map(({ actor }) => actor.system)) expect(health.value).toBe(health.max);
  });
});
