import { type EffectChange, numberedChange } from "../../../src/schema/effect-changes.ts";
import { changesOf, withChanges } from "../../compat.ts";
import { type Batch, eventually, present, same, Skip, unchecked } from "../check.ts";
import type { Sandbox } from "../sandbox.ts";

async function effectOn(sandbox: Sandbox, data: object) {
  const actor = await sandbox.actor();
  await actor.createEmbeddedDocuments("ActiveEffect", [unchecked({ name: sandbox.name, ...data })]);
  return { system: actor.system, effect: present(actor.effects.contents[0], "ActiveEffect") };
}

const changedBy = async (sandbox: Sandbox, ...changes: EffectChange[]) =>
  (await effectOn(sandbox, withChanges({}, changes))).system;

export const EFFECT_PROBES: Batch = {
  async changeCleaned(sandbox) {
    same((await changedBy(sandbox, { key: "system.speed", type: "add", value: "2.6" })).speed, 33);
  },

  async changeInvalid(sandbox) {
    const change = { key: "system.flammability", type: "override", value: "no such thing" };
    same((await changedBy(sandbox, change)).flammability, "resistant");
  },

  async changeKinds(sandbox) {
    const { wards, bonuses } = await changedBy(
      sandbox,
      { key: "system.wards", type: "add", value: "fire" },
      { key: "system.bonuses.ignoresArmor", type: "override", value: "true" },
      { key: "system.bonuses.evasion", type: "add", value: "-1" },
    );
    same([[...wards], bonuses.ignoresArmor, bonuses.evasion], [["fire"], true, -1]);
  },

  async oldShapes(sandbox) {
    if (game.release.generation < 14) throw new Skip("onlyV14");
    const change = { key: "system.speed", type: "add", value: "5" };
    const { system, effect } = await effectOn(sandbox, { changes: [numberedChange(change)], duration: { rounds: 2 } });
    const duration = ["value", "units"].map((key) => Reflect.get(effect._source.duration, key));
    same([changesOf(effect), system.speed, duration], [[change], 35, [2, "rounds"]]);
  },

  async statusIcon(sandbox) {
    const { actor } = await sandbox.token();
    await armorGrade.stacks(actor, "stunned", 1);
    const isDrawn = (effect: ActiveEffect.Implementation) =>
      game.release.generation >= 14 ? Reflect.get(effect, "showIcon") === 2 : effect.isTemporary;
    await eventually(() => actor.effects.map(isDrawn), [true]);
  },
};
