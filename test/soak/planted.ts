/** Faults that the tests plant in the system, to show that the soak can catch them. */
import { expect } from "vitest";
import { soak } from "../../tools/soak/soak.ts";
import { builtWith } from "../support/build.ts";

/**
 * By test file. Each fault puts a `wrong` expression in the place of the `right` one. The soak plays `only` the actions
 * that can show it, from the `seed` that last caught it soonest.
 */
export const PLANTED = {
  rules: {
    "Half and Double do nothing": {
      file: "src/rules/attack.ts",
      right: "scale ?? 1",
      wrong: "1",
      only: ["attack", "rule"],
      seed: 1,
    },
    "a Wound takes no turn from the dying": {
      file: "src/rules/dying.ts",
      right: "wounded && isNewCause",
      wrong: "false",
      only: ["attack", "writeMaximum"],
      seed: 1,
    },
    "a wall shelters nobody": {
      file: "module/canvas/area.ts",
      right: "ground.isClear(source, spot)",
      wrong: "true",
      only: ["throwGrenade"],
      seed: 1,
    },
    "an applied effect never ends": {
      file: "src/rules/turns.ts",
      right: "effect.turns - 1",
      wrong: "effect.turns",
      only: ["applyEffect", "nextTurn"],
      seed: 1,
    },
  },
  ledger: {
    "a change that two tabs record counts twice": {
      file: "src/ledger/replay.ts",
      right: "isPlayed || folded.has(id)",
      wrong: "folded.has(id)",
      only: ["attack", "useTab"],
      seed: 1,
    },
    "a correction erases the one before it": {
      file: "src/ledger/replay.ts",
      right: "{ ...corrections, ...entry.set }",
      wrong: "entry.set",
      only: ["heal", "rule", "undo"],
      seed: 1,
    },
    "a macro's write is ignored": {
      file: "module/ledger/direct-writes.ts",
      right: "isEmpty(change) && max === actor.system.health.max",
      wrong: "max === actor.system.health.max",
      only: ["writeHealth"],
      seed: 1,
    },
  },
  tabs: {
    "a write that a dropped socket lost is not sent again": {
      file: "module/sync/connection.ts",
      right: "resend && send()",
      wrong: "false",
      only: ["stepStack"],
      seed: 6,
    },
    "crossed writes leave the stored health wrong": {
      file: "module/cards/upkeep.ts",
      right: "scheduleStoredFields(actor)",
      wrong: "undefined",
      only: ["editBar", "stepStack"],
      seed: 2,
    },
    "a shot takes no ammunition": {
      file: "src/rules/supplies.ts",
      right: "quantity - taken",
      wrong: "quantity",
      only: ["spend"],
      seed: 1,
    },
  },
  map: {
    "fire does not spread to what touches it": {
      file: "src/space/fire.ts",
      right: "touches(source.piece, other.piece, ground)",
      wrong: "false",
      only: ["lightObject", "nextRound"],
      seed: 1,
    },
    "a barrel that is wrecked does not burst": {
      file: "src/rules/triggers.ts",
      right: '["down"]',
      wrong: "[]",
      only: ["shootObject"],
      seed: 1,
    },
    "a trigger spends no use": {
      file: "module/cards/triggers/fire.ts",
      right: "cost.length === 0",
      wrong: "true",
      only: ["strikeInMelee"],
      seed: 1,
    },
    "an undone placing leaves its tokens": {
      file: "module/cards/placing.ts",
      right: "removeTokens(tokensPlacedBy(placing), combatantsPlacedBy(placing))",
      wrong: "undefined",
      only: ["place", "undoPlacing"],
      seed: 1,
    },
  },
};

const FAULTS = Object.assign({}, ...Object.values(PLANTED));
const MOST_SEEDS = 12;

let built;

/** One build holds every fault, each of which a global switches on. */
function scriptWithFaults() {
  built ??= builtWith(
    Object.entries(FAULTS).map(([name, { file, right, wrong }]) => [
      file,
      right,
      `(globalThis.plantedFault === ${JSON.stringify(name)} ? (${wrong}) : (${right}))`,
    ]),
  );
  return built;
}

/** If the first seed no longer catches the fault, the test is only slower, and notes the seed to put in the table. */
export async function expectCaught(name, { annotate }) {
  const { only, seed: first } = FAULTS[name];
  const script = `globalThis.plantedFault = ${JSON.stringify(name)};${await scriptWithFaults()}`;
  const run = { actions: 60, actionsPerAudit: 20, generation: 14, harsh: true, only, patch: () => script };
  for (let seed = first; seed < first + MOST_SEEDS; seed++) {
    const { faults } = await soak({ seed: `fault-${seed}`, ...run });
    if (!faults.some((fault) => /the model says|nothing explains|was lost|never applied/.test(fault))) continue;
    if (seed > first) await annotate(`Seed ${seed} caught it.`);
    return;
  }
  expect.fail(`None of ${MOST_SEEDS} seeds caught it.`);
}
