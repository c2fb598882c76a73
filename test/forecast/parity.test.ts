/** Plays seeded fights in the simulator, and then with the same choices and dice through real cards. */
import { expect } from "vitest";
import { Fight } from "../../src/forecast/fight.ts";
import { setupOf } from "../../src/forecast/forecast.ts";
import { fighterOfSource } from "../../src/forecast/sources.ts";
import { sourceNamed } from "../../src/packs/fighters.ts";
import { itemOf, ITEMS } from "../../src/packs/items.ts";
import { isDead } from "../../src/rules/dying.ts";
import { STANDARD_RULES } from "../../src/rules/house-rules.ts";
import { seededRoller } from "../../src/rules/random.ts";
import { blankGear } from "../../src/spreadsheet/gear.ts";
import { sheetOf } from "../sheets/support.ts";
import { drawn, openStage } from "../support/table.ts";
import { PARTY } from "./support.ts";
import { slowTest } from "../support/versions.ts";

function trigger(name, system) {
  const whole = { ...blankGear("weapon", "").system, kind: "power", parts: [], ...system };
  return { _id: name.padEnd(16, "0"), name, type: "weapon", system: whole, effects: [] };
}

const spines = { dice: "1d6", flat: 0, type: "acid", delivery: "", element: "", potency: 1 };
const TRIGGERED = [
  trigger("Spines", { trigger: "stopped", range: 60, parts: [spines] }),
  trigger("Mend", { trigger: "halfHealth", action: "heal", healing: "2d4" }),
];

const packed = (...keys) => keys.map((key) => itemOf(key, ITEMS[key], "parity"));

/**
 * What places, and Guard, need a map. So does Hide, which is made to work in the open. Manoeuvres that are added take the
 * place of the creature's own.
 */
function sourceOf(name, more = []) {
  const source = structuredClone(sourceNamed(name));
  const isReplaced = ({ system }) => system.manoeuvre && more.some((item) => item.system.manoeuvre);
  const own = source.items.filter((item) => !item.system.places?.length && item.name !== "Guard" && !isReplaced(item));
  const items = [...own, ...structuredClone(more)];
  for (const { system } of items) if (system.requires === "cover") system.requires = "";
  return { ...source, items };
}

/** Each event with its dice, and with everyone's state as it began. `seen` names what happened. */
function simulate(setup, seed) {
  const roll = seededRoller(seed);
  const events = [];
  const noting = (count, faces) => {
    const rolled = roll(count, faces);
    events.at(-1).faces.push(...rolled);
    return rolled;
  };
  const states = () =>
    [...fight.party, ...fight.foes].map(({ health, state: { stacks, dying }, derived }) => ({
      health,
      grade: derived.defense.grade,
      stacks: { ...stacks },
      dead: isDead(dying),
      stable: dying?.stable === true,
    }));
  // The members of a squad start and end their turns together, with one move of the tracker.
  const isSameMove = ({ type }) => ["turnStart", "turnEnd"].includes(type) && events.at(-1).type === type;
  // An NPC's trigger fires unasked, so its dice follow those of its cause.
  const seen = new Set();
  const note = (event) => {
    const { type, who, item } = event;
    const { profile, derived } = [...fight.party, ...fight.foes][who];
    const used = profile.options.find(({ weapon }) => weapon.id === item);
    const { diceChanges = [] } = type === "use" && used ? derived.attackWith(used) : {};
    const name = profile.supplies.find(({ id }) => id === item)?.name;
    for (const each of [type, event.trigger, name, ...diceChanges]) seen.add(each);
    if (event.trigger === "halfHealth") events.at(-1).halved = who;
    if (type === "trigger" || isSameMove(event)) return;
    events.push({
      ...event,
      faces: [],
      before: states(),
      roll: type === "use" && used && derived.attackWith(used).roll,
    });
  };
  const fight = new Fight(setup, noting, note);
  fight.play();
  if (events.some(({ roll: test, faces }) => test?.keen && test.mode !== "disadvantage" && faces[0] === 19))
    seen.add("keen");
  return { events, seen, turns: setup.turns, end: states(), combatants: [...fight.party, ...fight.foes] };
}

/** The first seed's fight in which all of these things happen. */
function fightWith(mustHappen, party, foes) {
  const fighters = new Map([...party, ...foes].map((source) => [source, fighterOfSource(source)]));
  const side = (sources) => sources.map((source) => fighters.get(source));
  const setup = setupOf({ party: side(party), foes: side(foes), fire: "spread" }, STANDARD_RULES);
  const missing = new Set(mustHappen);
  for (let seed = 1; seed <= 1000; seed++) {
    const simulated = simulate(setup, seed);
    if (mustHappen.every((each) => simulated.seen.has(each))) return simulated;
    for (const each of simulated.seen) missing.delete(each);
  }
  throw new Error(`No fight had all of ${mustHappen.join(", ")}. None had: ${[...missing].join(", ")}.`);
}

/**
 * With no token, as with no map, a melee attack comes from within 5 ft and an area catches those that it names. So
 * only a squad gets tokens, which it needs, and they stand far apart until a blast is to catch several.
 */
async function actorsFor(stage, sources) {
  const bases = new Map();
  const actors = [];
  for (const source of sources) {
    const { name } = source;
    const actorLink = sources.indexOf(source) === sources.lastIndexOf(source);
    const data = { ...structuredClone(source), folder: null, prototypeToken: { actorLink } };
    if (!bases.has(source)) bases.set(source, await stage.play(stage.gm.globals.Actor.create(data)));
    const base = bases.get(source);
    actors.push(actorLink ? base : (await stage.place(base.id, { name, x: 1000 * actors.length })).actor(stage.gm));
  }
  return actors;
}

/** Stands these creatures' tokens side by side while `attack` runs, so that one area catches them and no others. */
async function bunched(stage, actors, attack) {
  const tokens = actors.flatMap(({ token }) => token ?? []);
  const places = tokens.map(({ x }) => x);
  for (const [index, token] of tokens.entries()) await stage.play(token.update({ x: places[0] + 100 * index }));
  const card = await stage.play(attack());
  for (const [index, token] of tokens.entries()) await stage.play(token.update({ x: places[index] }));
  return card;
}

/** The tracker rolls initiative with the simulator's dice. Only the simulator's random tie-breaks are then added. */
async function combatOf(stage, actors, { events, turns }) {
  const { gm } = stage;
  const combat = await stage.play(gm.globals.Combat.create({ active: true }));
  const data = actors.map(({ id, token }) => ({ actorId: id, tokenId: token?.id, sceneId: token?.parent.id }));
  const combatants = await stage.play(combat.createEmbeddedDocuments("Combatant", data));
  const facesOf = (wanted) => events.filter(({ type }) => type === wanted).flatMap(({ faces }) => faces);
  gm.dice(...facesOf("initiative"));
  await stage.play(combat.rollAll());
  expect([gm.clearDice(), gm.game.messages.filter(({ isRoll }) => isRoll).length]).toEqual([[], turns.length]);
  const tieBreaks = facesOf("choice");
  const updates = turns.flatMap((members, turn) =>
    members.map((who) => ({ _id: combatants[who].id, initiative: combatants[who].initiative + tieBreaks[turn] / 2e6 })),
  );
  await stage.play(combat.updateEmbeddedDocuments("Combatant", updates));
  return combat;
}

/** The version, the foes, what must happen in the fight, and the items that are added to creatures by name. */
const FIGHTS = [
  [14, ["Enforcer", "Husk"], ["stopped", "halfHealth"], { Enforcer: TRIGGERED }],
  [13, ["Torchbearer", "Bile Beetle", "Rime Stalker", "Dust Prophet", "Sentry Drone", "Husk"], ["defend"], {}],
  [14, ["Ash Wyrm", "Dune Scorpion"], ["defend"], {}],
  [13, ["Siege Walker"], ["standUp"], {}],
  [14, ["Warlord", "Sun Zealot", "Grenadier"], ["defend", "Unstoppable"], { Warlord: packed("unstoppable") }],
  [14, ["Warlord", "Raider", "Raider", "Raider"], ["defend", "stabilise"], {}],
  [
    13,
    ["Torchbearer", "Torchbearer", "Bile Beetle", "Bile Beetle", "Enforcer", "Enforcer"],
    ["stabilise", "standUp"],
    {},
  ],
  [
    14,
    ["Veteran Raider", "Veteran Raider", "Veteran Raider"],
    ["Aim", "Hide", "grow", "keen", "Whisper Doom"],
    { Outrider: packed("heavyLoad", "keenEye"), Sharpshooter: packed("hide"), Mystic: packed("whisperDoom") },
  ],
  [
    13,
    ["Veteran Enforcer", "Elite Raider"],
    ["Brace", "Shove", "standUp", "fuse", "Call the Gap", "Quick Jab"],
    {
      Outrider: packed("loadSlugs"),
      Vanguard: packed("shove"),
      Sharpshooter: packed("callTheGap"),
      Mystic: packed("quickJab"),
      "Veteran Enforcer": packed("aim", "brace"),
    },
  ],
];

slowTest.each(FIGHTS)(
  "as v%i, cards leave the same health, stacks and supplies against %j, with %j",
  async (generation, names, mustHappen, added) => {
    const sources = new Map([...PARTY, ...names].map((name) => [name, sourceOf(name, added[name])]));
    const party = PARTY.map((name) => sources.get(name));
    const foes = names.map((name) => sources.get(name));
    const simulated = fightWith(mustHappen, party, foes);
    const { events, end, combatants } = simulated;
    const stage = await openStage(generation);
    const { gm } = stage;
    const actors = await actorsFor(stage, [...party, ...foes]);
    const combat = await combatOf(stage, actors, simulated);
    const states = () =>
      actors.map(({ system: { health, stacks, isCharacter, life, defense } }) => ({
        health: health.value,
        grade: defense.grade,
        stacks: { ...stacks },
        dead: isCharacter && life.state === "dead",
        stable: life.state === "stable",
      }));

    let card;
    const undone = [];
    const play = {
      turnStart: () => stage.play(combat.started ? combat.nextTurn() : combat.startCombat()),
      standUp: ({ who }) => stage.play(actors[who].toggleStatusEffect("prone", { active: false })),
      putOut: ({ who }) => stage.play(gm.globals.armorGrade.stacks(actors[who], "burning", -1)),
      async use({ who, item, ammunition, targets }) {
        const options = { ammunition, targets: targets.map((at) => actors[at]) };
        const attack = () => gm.globals.armorGrade.attack(actors[who].items.get(item), options);
        card = await (targets.length > 1 ? bunched(stage, options.targets, attack) : stage.play(attack()));
      },
      manoeuvre: ({ who, item, targets }) =>
        stage.play(actors[who].items.get(item).use({ targets: targets.map((at) => actors[at]) })),
      async defend({ who, item }) {
        await stage.play(
          drawn(gm, card).querySelector(`[data-target="${actors[who].uuid}"] [data-feature="${item}"]`).click(),
        );
        // At the table the hit has landed first. The GM undoes what it set off, which the simulator never fires.
        const messages = [...gm.game.messages];
        for (const later of messages.slice(messages.findIndex(({ id }) => id === card.id) + 1)) {
          const undo = drawn(gm, later).querySelector('[data-card-action="undoTrigger"]');
          if (!undo) continue;
          await stage.play(undo.click());
          undone.push({ who, card: later });
        }
      },
      async stabilise({ who, target }) {
        // With no map, the helper is the user's own character.
        await stage.play(gm.game.user.update({ character: actors[who].id }));
        await (await sheetOf(stage, gm, actors[target], "play")).click("Stabilise");
        await stage.play(actors[target].sheet.close());
      },
    };
    for (const [index, event] of events.entries()) {
      if (event.type === "turnEnd") expect(states(), `before event ${index}`).toEqual(event.before);
      gm.clearDice();
      gm.dice(...event.faces);
      await play[event.type]?.(event);
      // A half-health trigger that was undone does not fire again, so the GM redoes it when it is due.
      const due = undone.findLast(({ who }) => who === event.halved);
      if (due) await stage.play(drawn(gm, due.card).querySelector('[data-card-action="redo"]').click());
      if (event.type === "manoeuvre") expect(gm.clearDice(), `after event ${index}`).toEqual([]);
    }
    expect(states()).toEqual(end);
    for (const [at, { profile, left }] of combatants.entries())
      for (const rounds of profile.fighter.rounds)
        expect(actors[at].items.get(rounds.id).system.quantity).toBe(left[profile.supplies.indexOf(rounds)]);
  },
  120_000,
);
