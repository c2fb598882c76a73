/** Plays seeded fights in the simulator, and then with the same choices and dice through real cards. */
import { expect, test } from "vitest";
import { Fight } from "../../src/forecast/fight.ts";
import { setupOf } from "../../src/forecast/forecast.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { isDead } from "../../src/rules/dying.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { drawn, openStage } from "../support/table.ts";
import { encounterOf, imported, PARTY } from "./support.ts";

const standingOf = (health, stacks, dead) => ({ health, stacks: { ...stacks }, dead });

/** Each deed with its dice, and with how everyone stood as it began. */
async function simulate(foes, seed) {
  const [roll, deeds] = [seededRoller(seed), []];
  const noting = (count, faces) => {
    const rolled = roll(count, faces);
    deeds.at(-1).faces.push(...rolled);
    return rolled;
  };
  const standing = () =>
    [...fight.party, ...fight.foes].map(({ health, state }) => standingOf(health, state.stacks, isDead(state.dying)));
  const setup = setupOf(await encounterOf(foes), { ...STANDARD_RULES, squads: false });
  const fight = new Fight(setup, noting, (deed) => deeds.push({ ...deed, faces: [], before: standing() }));
  fight.play();
  return { deeds, end: standing(), bodies: [...fight.party, ...fight.foes] };
}

const FIGHTS = [
  [13, ["Torchbearer", "Bile Beetle", "Rime Stalker", "Dust Prophet", "Sentry Drone", "Husk"], 1],
  [14, ["Ash Wyrm", "Dune Scorpion"], 2],
  [14, ["Warlord", "Sun Zealot", "Grenadier"], 3],
];

test.each(FIGHTS)(
  "as v%i, cards leave the same health, stacks and supplies against %j",
  async (generation, foes, seed) => {
    const { deeds, end, bodies } = await simulate(foes, seed);
    const stage = await openStage(generation);
    const { gm } = stage;
    // With no tokens, as with no map, a melee attack comes from within 5 ft and an area catches those that it names.
    const actors = [];
    for (const name of [...PARTY, ...foes])
      actors.push(await imported(stage, name, { prototypeToken: { actorLink: true } }));
    const order = [...new Set(deeds.filter(({ type }) => type === "turnStart").map(({ who }) => who))];
    const combat = await stage.play(gm.globals.Combat.create({ active: true }));
    const combatants = order.map((who, place) => ({ actorId: actors[who].id, initiative: 100 - place }));
    await stage.play(combat.createEmbeddedDocuments("Combatant", combatants));
    const standing = () =>
      actors.map(({ system }) =>
        standingOf(system.health.value, system.stacks, system.isCharacter && system.life.state === "dead"),
      );

    let card;
    const play = {
      turnStart: () => (combat.started ? combat.nextTurn() : combat.startCombat()),
      putOut: ({ who }) => gm.globals.armorGrade.stacks(actors[who], "burning", -1),
      async use({ who, item, ammunition, targets }) {
        card = await gm.globals.armorGrade.attack(actors[who].items.get(item), {
          ammunition,
          targets: targets.map((at) => actors[at]),
        });
      },
      defend: ({ who, item }) =>
        drawn(gm, card).querySelector(`[data-target="${actors[who].uuid}"] [data-feature="${item}"]`).click(),
    };
    for (const [index, deed] of deeds.entries()) {
      if (["initiative", "choice"].includes(deed.type)) continue;
      if (deed.type === "turnEnd") {
        expect(standing(), `before deed ${index}`).toEqual(deed.before);
        continue;
      }
      gm.clearDice();
      gm.dice(...deed.faces);
      await stage.play(play[deed.type](deed));
    }
    expect(standing()).toEqual(end);
    for (const [at, { profile, left }] of bodies.entries())
      for (const rounds of profile.fighter.rounds)
        expect(actors[at].items.get(rounds.id).system.quantity).toBe(left[profile.supplies.indexOf(rounds)]);
    expect(deeds.map(({ type }) => type)).toContain("defend");
  },
  120_000,
);
