import { openTable } from "../../practice/headless/table.ts";

/** Takes the place of the system's script, so that these tests are about the stand-in alone. */
const PROBE = `Hooks.once("init", () => {
  const { ArrayField, NumberField, SchemaField, SetField, StringField } = foundry.data.fields;
  const whole = (initial) => new NumberField({ required: true, nullable: false, integer: true, min: 0, initial });
  CONFIG.Actor.dataModels.npc = class extends foundry.abstract.TypeDataModel {
    static defineSchema() {
      return {
        health: new SchemaField({ value: whole(20), max: whole(20) }),
        size: new StringField({ required: true, choices: ["small", "large"], initial: "small" }),
        wards: new SetField(new StringField()),
        scars: new ArrayField(new NumberField()),
      };
    }
  };
  CONFIG.statusEffects = [{ id: "prone", name: "Prone", img: "prone.svg", _id: "prone00000000000" }];
});`;

export async function seatedTable(generation, options = {}) {
  const table = await openTable({ generation, patch: () => PROBE, ...options });
  const gm = await table.join("gm");
  const player = await table.join("player");
  const settled = async (promise) => {
    const result = await table.run(promise);
    await table.settle();
    return result;
  };
  const actor = await settled(
    gm.globals.Actor.create({ name: "Raider", type: "npc", items: [{ name: "Knife", type: "weapon" }] }),
  );
  const placeTokens = (count) =>
    settled(
      gm.game.scenes.active.createEmbeddedDocuments(
        "Token",
        Array.from({ length: count }, () => ({ actorId: actor.id })),
      ),
    );
  const takeErrors = () => table.errors.splice(0).map(({ kind }) => kind);
  return { table, gm, player, actor, settled, placeTokens, takeErrors };
}
