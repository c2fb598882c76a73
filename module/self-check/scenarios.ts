/** The main things that a table does, played through `armorGrade` and documents. */
import { parseFormula } from "../../src/rules/dice.ts";
import { sum } from "../../src/rules/tables.ts";
import { deleting } from "../compat.ts";
import { houseRules } from "../utils/settings.ts";
import { iconPath } from "../utils/system.ts";
import { update } from "../utils/update.ts";
import { type Batch, eventually, present, same } from "./check.ts";
import { armored, coreSettings, fitPlates, fromPack, give, goToTurn, onHitEffect, shoot } from "./fight.ts";
import { isSandboxMessage } from "./sweep.ts";

const healthOf = ({ system }: Actor.Implementation) => system.health.value;

export const SCENARIOS: Batch = {
  async hit(sandbox) {
    const target = await sandbox.token(await armored(sandbox));
    const sibling = await sandbox.token(target.base);
    const card = await shoot(sandbox, target);
    same([target.actor, sibling.actor, target.base].map(healthOf), [12, 20, 20]);
    const struck = [...(await card.renderHTML()).querySelectorAll(".ag-die s")].map((die) => die.textContent);
    same(struck, ["1", "3"]);
    same(card.rolls[1]?.constructor.name, "DamageRoll");
  },

  async undo(sandbox) {
    const target = await sandbox.token(await armored(sandbox));
    const first = await shoot(sandbox, target);
    await shoot(sandbox, target);
    same(healthOf(target.actor), 4);
    await armorGrade.undo(first);
    await armorGrade.undo(first);
    same(healthOf(target.actor), 12);
    await armorGrade.redo(first);
    same(healthOf(target.actor), 4);
  },

  async stackIcon(sandbox) {
    const { actor } = await sandbox.token();
    const icons = () => actor.effects.filter(({ statuses }) => statuses.has("chilled"));
    const pictures = () => icons().map(({ img }) => img);
    await armorGrade.stacks(actor, "chilled", 2);
    await eventually(pictures, [iconPath("statuses/chilled-2")]);
    await armorGrade.stacks(actor, "chilled", 1);
    await eventually(pictures, [iconPath("statuses/chilled-3")]);
    await icons()[0]?.delete();
    await eventually(() => [actor.system.stacks.chilled, pictures()], [0, []]);
  },

  async tick(sandbox) {
    const burning = await sandbox.token();
    const other = await sandbox.token();
    const { actor } = burning;
    const { tick, decay } = houseRules();
    await armorGrade.stacks(actor, "burning", 1);
    await armorGrade.stacks(actor, "chilled", 3);
    const combat = await sandbox.combat(burning, other);
    await goToTurn(combat, 0);
    const cards = () => game.messages.filter((message) => isSandboxMessage(message) && message.is("card"));
    await eventually(() => cards().map((card) => card.is("card") && card.system.results.length), [1]);
    // Another GM's tab may have rolled the tick, so its dice are read and not scripted.
    const dice = cards().flatMap(({ rolls }) => rolls.flatMap((roll) => roll.dice.map(({ total }) => total ?? 0)));
    const burn = Math.max(0, sum(dice) + parseFormula(tick.burning ?? "").flat);
    same(healthOf(actor), Math.max(0, 20 - burn));
    await goToTurn(combat, 1);
    await eventually(() => actor.system.stacks.chilled, Math.max(0, 3 - decay.chilled));
  },

  async effectEnds(sandbox) {
    const other = await sandbox.token();
    const target = await sandbox.token();
    const { actor } = target;
    const combat = await sandbox.combat(other, target, await sandbox.token());
    await goToTurn(combat, 0);
    await shoot(sandbox, target, [onHitEffect(sandbox)]);
    const state = () => [actor.statuses.has("frightened"), actor.system.defense.toughness];
    await eventually(state, [true, 2]);
    await goToTurn(combat, 1);
    await goToTurn(combat, 2);
    await eventually(state, [false, 0]);
  },

  async fittedMod(sandbox) {
    const target = await sandbox.token(await armored(sandbox));
    const { actor } = target;
    const suit = present(actor.system.armor, "Item");
    const id = await fitPlates(actor);
    await shoot(sandbox, target);
    await armorGrade.stacks(actor, "chilled", 1);
    same([healthOf(actor), actor.system.defense.grade, actor.system.bonuses.grade], [20, 4, 1]);
    await actor.update({ system: { worn: "" } });
    same(actor.system.bonuses.grade, 0);
    await update(suit, { system: { mods: deleting([id]) } });
    same(Object.keys(suit.system.mods), []);
  },

  async packEffect(sandbox) {
    const { actor, base } = await sandbox.token();
    await give(actor, await fromPack("features", "hardened"));
    same([actor.system.defense.toughness, actor._source.system.bonuses.toughness], [1, 0]);
    same(base.system.defense.toughness, 0);
  },

  async inheritedEffect(sandbox) {
    const { actor } = await sandbox.token(
      await sandbox.actor({ items: [game.items.fromCompendium(await fromPack("features", "hardened"))] }),
    );
    await present(actor.items.contents[0]?.effects.contents[0], "ActiveEffect").update({ disabled: true });
    await armorGrade.stacks(actor, "chilled", 1);
    same(actor.system.defense.toughness, 0);
  },

  async hiddenCombatant(sandbox) {
    const hidden = await sandbox.token();
    const other = await sandbox.token();
    const combat = await sandbox.combat(hidden, other);
    await hidden.token.update({ hidden: true });
    await eventually(() => combat.turns[0]?.hidden, true);
    await armorGrade.stacks(hidden.actor, "burning", 1);
    await goToTurn(combat, 0);
    const cards = () => game.messages.filter((message) => isSandboxMessage(message) && message.is("card"));
    const isSecret = ({ whisper, rolls }: ChatMessage.Implementation) =>
      rolls.length === 0 && whisper.length > 0 && whisper.every((id) => game.users.get(id ?? "")?.isGM);
    await eventually(
      () => cards().map((card) => [isSecret(card), card.is("card") && card.system.results.length]),
      [[true, 1]],
    );
  },

  async privateRoll(sandbox) {
    const target = await sandbox.token(await armored(sandbox));
    const [setting, mode] = game.release.generation >= 14 ? ["messageMode", "gm"] : ["rollMode", "gmroll"];
    const core = coreSettings();
    const usual = core.get("core", setting);
    const restore = sandbox.defer(() => core.set("core", setting, usual));
    await core.set("core", setting, mode);
    const card = await shoot(sandbox, target).finally(restore);
    const misplaced = game.users.filter(({ id, isGM }) => isGM !== card.whisper.includes(id));
    same([misplaced.length, card.blind, healthOf(target.actor)], [0, false, 12]);
  },

  async sheets(sandbox) {
    const types = Object.keys(CONFIG.Item.dataModels).filter((type) => !type.includes("."));
    const items = types.map((type) => ({ name: sandbox.name, type }));
    const hero = await sandbox.actor({ type: "character", items });
    const { actor: npc } = await sandbox.token(await sandbox.actor({ items }));
    for (const owner of [hero, npc, ...hero.items]) {
      const { sheet } = owner;
      const app = present(
        sheet instanceof foundry.applications.api.ApplicationV2 ? sheet : null,
        `${owner.type} sheet`,
      );
      const close = sandbox.defer(() => app.close());
      await app.render({ force: true });
      same([owner.type, app.element.textContent?.match(/ARMOR_GRADE\.[\w.]+/g) ?? []], [owner.type, []]);
      const name = present(app.element.querySelector<HTMLInputElement>("input[name=name]"), `${owner.type} name`);
      name.value = `${sandbox.name} 2`;
      name.dispatchEvent(new Event("change", { bubbles: true }));
      await eventually(() => owner.name, `${sandbox.name} 2`);
      await close();
    }
  },
};
