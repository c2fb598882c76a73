/**
 * What the ledger assumes about keys in an update. The probes leave real entries alone, and write under
 * `system.ledger.probe`.
 */
import { deleting, withChanges } from "../../compat.ts";
import { update } from "../../utils/update.ts";
import { type Batch, present, same, Skip, unchecked } from "../check.ts";
import { Sandbox } from "../sandbox.ts";

const write = (actor: Actor.Implementation, probe: object, options: object = {}) =>
  update(actor, { system: { ledger: { probe } } }, { armorGrade: {}, ...options });

const probeOf = (actor: Actor.Implementation): object => Object(actor._source.system.ledger.probe);

/** The probe's keys, sorted, since Foundry does not keep the order of keys. */
const keysOn = (actor: Actor.Implementation) => Object.keys(probeOf(actor)).sort();

/** A world actor and an unlinked token's actor, which are stored in different ways. */
async function bothKinds(sandbox: Sandbox): Promise<Actor.Implementation[]> {
  return [await sandbox.actor(), (await sandbox.token()).actor];
}

/** Skips a check that cannot be made from one tab. docs/self-check.md has the steps to make it by hand. */
function byHand(): never {
  throw new Skip("byHand");
}

export const LEDGER_PROBES: Batch = {
  async keysMerge(sandbox) {
    for (const actor of await bothKinds(sandbox)) {
      // Both writes are sent before either is answered, as if from two tabs.
      await Promise.all([write(actor, { one: "1" }, { diff: false }), write(actor, { two: "2" }, { diff: false })]);
      same(keysOn(actor), ["one", "two"]);
    }
  },

  async stringsReplace(sandbox) {
    const actor = await sandbox.actor();
    await write(actor, { text: '{"one":1}', object: { one: 1 } });
    await write(actor, { text: '{"two":2}', object: { two: 2 } });
    same(probeOf(actor), { text: '{"two":2}', object: { one: 1, two: 2 } });
  },

  async keysInherited(sandbox) {
    const { actor, base } = await sandbox.token();
    await write(actor, { own: "1" });
    await write(base, { later: "2" });
    same([keysOn(actor), keysOn(base)], [["later", "own"], ["later"]]);
  },

  async keysDeleted(sandbox) {
    for (const actor of await bothKinds(sandbox)) {
      await write(actor, { one: "1", two: "2" });
      await write(actor, { ...deleting(["one"]), three: "3" }, { diff: false });
      same(keysOn(actor), ["three", "two"]);
    }
  },

  async inheritedKeyStays(sandbox) {
    const { actor, base } = await sandbox.token();
    await write(base, { inherited: "1" });
    await write(actor, { ...deleting(["inherited"]), own: "2" }, { diff: false });
    same([keysOn(actor), keysOn(base)], [["inherited", "own"], ["inherited"]]);
  },

  async directWrite(sandbox) {
    for (const actor of await bothKinds(sandbox)) {
      await actor.update({ system: { health: { value: 15 } } }, { noHook: true });
      await actor.update({ system: { health: { max: 30 } } });
      same([actor.system.health.value, actor._source.system.health.value], [25, 25]);
    }
  },

  async deltaWrite(sandbox) {
    const { actor, token } = await sandbox.token();
    await actor.update({ system: { health: { value: 5 } } });
    await update(token, { delta: { system: { health: { value: 12 } } } });
    const first = token.actor?.system.health.value;
    await update(present(token.delta, "Token#delta"), { system: { health: { value: 9 } } });
    same([first, token.actor?.system.health.value], [12, 9]);
  },

  async importData(sandbox) {
    const actor = await sandbox.actor();
    await actor.update({ system: { health: { value: 15 } } });
    const backup = JSON.stringify(actor.toObject());
    await actor.update({ system: { health: { value: 5 } } });
    await sandbox.swapping(
      ui.notifications,
      "info",
      () => {},
      () => actor.importFromJSON(backup),
    );
    await actor.modifyTokenAttribute("health", -1, true);
    same(actor.system.health.value, 14);
  },

  async barPrepared(sandbox) {
    const { actor, token } = await sandbox.token();
    await actor.createEmbeddedDocuments("ActiveEffect", [
      unchecked(
        withChanges({ name: sandbox.name, system: {} }, [{ key: "system.health.max", type: "add", value: "5" }]),
      ),
    ]);
    const bar = token.getBarAttribute("bar1");
    same([bar?.value, bar && "max" in bar && bar.max], [25, 25]);
  },

  twoWriters: byHand,
  reconnection: byHand,
  twoTabs: byHand,
};
