import { EncounterError } from "../../../src/forecast/limits.ts";
import type { Measured } from "../../../src/forecast/measured.ts";
import { measure, PARTY_LEVELS, READY_PARTY } from "../../../src/forecast/suits.ts";
import { readyCharacterNamed } from "../../characters/ready.ts";
import { answered } from "../../sync/connection.ts";
import { inSlices } from "../../utils/live.ts";
import { isStored } from "../../utils/lookup.ts";
import { Refusal, requireGM } from "../../utils/notices.ts";
import { delay, SYSTEM_ID } from "../../utils/system.ts";
import { update } from "../../utils/update.ts";
import { fighterMaker } from "../forecast/fighters.ts";
import { refusalOf } from "../forecast/run.ts";

async function readyParty(level: number) {
  const party = [];
  for (const name of READY_PARTY) {
    const actor = await readyCharacterNamed(name, level);
    if (!actor) throw new Refusal("noReadyCharacter", { name });
    party.push(await fighterMaker()({ actor }));
    // Building a character takes a while, so the page gets a turn after each.
    await delay(0);
  }
  return party;
}

/** Works out whom a creature suits, and stores it. If the creature is edited meanwhile, the result is never shown. */
export async function measureActor(actor: Actor.Implementation): Promise<void> {
  requireGM();
  const { boss } = actor.system;
  const enemy = await fighterMaker()({ actor });
  const parties: Awaited<ReturnType<typeof readyParty>>[] = [];
  for (const level of PARTY_LEVELS) parties.push(await readyParty(level));
  let suits: Measured | undefined;
  function* work() {
    suits = yield* measure(enemy, boss, parties);
  }
  await inSlices(work(), () => isStored(actor)).catch((error: unknown) => {
    throw error instanceof EncounterError ? refusalOf(error) : error;
  });
  const flags: object = { [SYSTEM_ID]: { suits } };
  if (suits && isStored(actor)) await answered(() => update(actor, { flags }));
}
