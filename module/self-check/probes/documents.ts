import { countOf } from "../../cards/givers.ts";
import { writeCounts } from "../../sync/counts.ts";
import { SYSTEM_ID } from "../../utils/system.ts";
import { type Batch, outcomeOf, present, same, unchecked } from "../check.ts";
import type { Sandbox } from "../sandbox.ts";

const INVALID = { system: { flammability: "no such thing" } };

/** How a bad write ends, and whether the user is told. The notice itself is kept off the screen. */
async function refusalOf(sandbox: Sandbox, write: () => unknown): Promise<{ outcome: string; told: boolean }> {
  let told = false;
  const notice = () => void (told = true);
  const outcome = await sandbox.swapping(ui.notifications, "error", notice, () => outcomeOf(write));
  return { outcome, told };
}

async function repeatEffect(sandbox: Sandbox, actor: Actor.Implementation): Promise<void> {
  const source = { _id: sandbox.newId(), name: sandbox.name };
  const create = () => actor.createEmbeddedDocuments("ActiveEffect", [{ ...source }], { keepId: true });
  await create();
  same([(await refusalOf(sandbox, create)).outcome, actor.effects.size], ["throws", 1]);
}

export const DOCUMENT_PROBES: Batch = {
  async invalidCreate(sandbox) {
    const source = { _id: sandbox.newId(), name: sandbox.name, type: "npc", ...INVALID };
    const refusal = await refusalOf(sandbox, () => Actor.implementation.create(unchecked(source), { keepId: true }));
    same({ ...refusal, made: game.actors.has(source._id) }, { outcome: "nothing", told: true, made: false });
  },

  async invalidUpdate(sandbox) {
    const actor = await sandbox.actor();
    const refusal = await refusalOf(sandbox, () => actor.update(unchecked(INVALID)));
    same({ ...refusal, kept: actor.system.flammability }, { outcome: "nothing", told: true, kept: "resistant" });
  },

  async integerRounds(sandbox) {
    const actor = await sandbox.actor();
    await actor.update({ system: { toughness: 2.6 } });
    same(actor.system.toughness, 3);
  },

  async emptyUpdate(sandbox) {
    const actor = await sandbox.actor();
    same(await outcomeOf(() => actor.update({ name: actor.name })), "nothing");
  },

  async dottedFlags(sandbox) {
    const actor = await sandbox.actor();
    await actor.update(unchecked({ flags: { [SYSTEM_ID]: { "one.two": 3 } } }));
    same(Reflect.get(actor.flags, SYSTEM_ID), { one: { two: 3 } });
  },

  async timeStamps(sandbox) {
    const forged = () => ({ _stats: { createdTime: 1, modifiedTime: 1 } });
    const message = await sandbox.message({ content: "1", ...forged() });
    const { createdTime } = message._stats;
    await message.update(unchecked({ content: "2", ...forged() }));
    const stats = message._stats;
    same(
      {
        stamped: Number(createdTime) > 1,
        kept: stats.createdTime === createdTime,
        edited: Number(stats.modifiedTime) > 1,
      },
      { stamped: true, kept: true, edited: true },
    );
  },

  async repeatedWorldId(sandbox) {
    const { id } = await sandbox.actor();
    await sandbox.actor({ _id: id, system: { toughness: 2 } });
    same(game.actors.get(id ?? "")?.system.toughness, 2);
  },

  repeatedEmbeddedId: async (sandbox) => repeatEffect(sandbox, await sandbox.actor()),

  repeatedTokenId: async (sandbox) => repeatEffect(sandbox, (await sandbox.token()).actor),

  async tokenActor(sandbox) {
    const { actor, base, token } = await sandbox.token();
    const heard: string[] = [];
    sandbox.on("updateActor", ({ uuid }) => {
      if (uuid === actor.uuid) heard.push("actor");
    });
    sandbox.on("createActiveEffect", ({ parent }) => {
      if (parent?.uuid === actor.uuid) heard.push("effect");
    });
    await actor.update({ system: { toughness: 1 } });
    await actor.createEmbeddedDocuments("ActiveEffect", [{ name: sandbox.name }]);
    const found: unknown = fromUuidSync(actor.uuid);
    same(
      { heard, found: found === actor, kept: token.actor === actor, based: token.baseActor === base },
      { heard: ["actor", "effect"], found: true, kept: true, based: true },
    );
  },

  async wholeWrite(sandbox) {
    const { actor, base } = await sandbox.token();
    // The token inherits this value from its base actor, so only a write with `diff: false` stores it on the token.
    const written = await actor.update({ system: { speed: actor.system.speed } }, { diff: false });
    await base.update({ system: { speed: 5, toughness: 2 } });
    const { speed, toughness } = actor.system;
    same({ written: Boolean(written), speed, toughness }, { written: true, speed: 30, toughness: 2 });
  },

  async listsReplace(sandbox) {
    const { actor } = await sandbox.token();
    const write = (list: object[]) => actor.update(unchecked({ flags: { [SYSTEM_ID]: { list } } }), { diff: false });
    await write([{ one: 1 }, { two: 2 }]);
    await write([{ three: null }]);
    same(Reflect.get(actor.flags, SYSTEM_ID), { list: [{ three: null }] });
  },

  async optionsTravel(sandbox) {
    const { actor, base } = await sandbox.token();
    const heard: unknown[] = [];
    sandbox.on("updateActor", (_actor, _changed, options) => {
      if ("armorGradeProbe" in options) heard.push(options.armorGradeProbe);
    });
    for (const each of [base, actor]) {
      const operation = { diff: false, armorGradeProbe: { token: each.isToken } };
      present(await each.update({ system: { toughness: 1 } }, operation), "Actor#update");
    }
    same(heard, [{ token: false }, { token: true }]);
  },

  async batchVetoed(sandbox) {
    const actor = await sandbox.actor({ items: ["1", "2"].map((name) => ({ name, type: "gear" })) });
    const { contents: items } = actor.items;
    sandbox.on("preUpdateItem", (item) => item !== items[0]);
    await writeCounts(
      actor,
      items.map(({ id }) => ({ _id: id, system: { quantity: 5 } })),
    );
    same(items.map(countOf), [1, 1]);
  },

  async creationData(sandbox) {
    const isLinked = async (data: object) =>
      (await sandbox.actor({ type: "character", ...data })).prototypeToken.actorLink;
    same([await isLinked({}), await isLinked({ prototypeToken: { actorLink: false } })], [true, false]);
  },

  unsavedActor({ name }) {
    const suit = { _id: "agCheckSuit00000", name, type: "armor", system: { class: "medium" } };
    const { system } = new Actor.implementation(
      unchecked({ name, type: "npc", items: [suit], system: { worn: suit._id } }),
    );
    same(system.defense.grade, 3);
  },

  async unknownSetting() {
    const settings: { get(scope: string, key: string): unknown } = game.settings;
    same(await outcomeOf(() => settings.get(SYSTEM_ID, "noSuchSetting")), "throws");
  },
};
