/** Plays a worked case the whole way: actors, items, scripted dice, the tracker, the card and the target. */
import type { Tab } from "../../practice/headless/table.ts";
import type { Data, Loose } from "../../practice/shared/objects.ts";
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { type Creature, drawn, type Stage } from "../stage.ts";
import type { Aim, AttackCase, FightCase, OddsCase, Rolls, Target } from "./form.ts";

export interface Seats {
  stage: Stage;
  player: Tab;
}

function placeTarget(stage: Stage, target: Target): Promise<Creature> {
  const {
    armor = "unarmored",
    grade,
    powered,
    proficient = true,
    dexterity = 0,
    health,
    statuses = {},
    ...system
  } = target;
  return stage.creature({
    health,
    armor: { class: armor, grade: grade ?? null, powered: powered ?? false },
    system: {
      ...system,
      abilities: { dex: dexterity },
      stacks: statuses,
      armorProficiencies: proficient ? ARMOR_CLASSES : [],
    },
  });
}

/** A character is played from the player's seat, and an NPC from the GM's. */
async function arm({ stage, player }: Seats, { attacker, weapon: { melee, ...weapon }, ammo }: Aim) {
  const { kind = "character", bonus = 0, statuses = {}, mode } = attacker;
  const system = {
    ...weapon,
    kind: melee ? "melee" : "ranged",
    attackBonus: bonus,
    proficient: false,
    ammo: { kind: ammo ? "rounds" : "" },
  };
  const items = [
    { name: "Weapon", type: "weapon", system },
    { name: "Rounds", type: "ammunition", system: { ...ammo, kind: "rounds" } },
  ];
  const owner = kind === "character" ? "player" : undefined;
  const creature = await stage.creature({ name: "Attacker", type: kind, owner, system: { stacks: statuses }, items });
  const tab = owner ? player : stage.gm;
  return { tab, mode, item: creature.actor(tab).items.getName("Weapon") };
}

/** Gives each roll its own list of faces, so that those it does not need are left unused. */
async function withDice<Result>(tab: Tab, facesFor: (roll: Loose) => number[], action: () => Promise<Result>) {
  const { prototype } = tab.globals.Roll;
  const { evaluate } = prototype;
  prototype.evaluate = function (this: Loose, options: Data) {
    tab.clearDice();
    tab.dice(...facesFor(this));
    return evaluate.call(this, options);
  };
  try {
    return await action();
  } finally {
    prototype.evaluate = evaluate;
    tab.clearDice();
  }
}

async function attack(seats: Seats, aim: Aim & { rolls: Rolls }, target: Creature): Promise<Loose> {
  const { tab, mode, item } = await arm(seats, aim);
  const { attack: d20s = [], damage = [], ignition } = aim.rolls;
  const lists = [d20s, ...damage.filter((_, index) => /d/i.test(aim.weapon.parts[index]?.dice ?? ""))];
  const facesFor = (roll: Loose) =>
    roll.options.type || lists[0] === d20s ? (lists.shift() ?? []) : ignition ? [ignition] : [];
  return withDice(tab, facesFor, () =>
    seats.stage.play(tab.globals.armorGrade.attack(item, { targets: target.token(tab), mode })),
  );
}

function numberIn(element: Element | null, name: string): number {
  const [number] = /-?\d+/.exec(element?.textContent ?? "") ?? [];
  if (number === undefined) throw new Error(`the card shows no ${name}`);
  return Number(number);
}

export async function playAttack(seats: Seats, worked: AttackCase): Promise<Data> {
  const target = await placeTarget(seats.stage, worked.target);
  const before = target.stacks;
  const card = drawn(seats.stage.gm, await attack(seats, worked, target));
  const parts = [...card.querySelectorAll(".ag-part")];
  const outcome = card.querySelector<HTMLElement>(".ag-outcome")?.dataset.outcome;
  if (!outcome) throw new Error("the card shows no outcome");
  const amount = card.querySelector(".ag-amount strong");
  const gains = Object.entries(target.stacks).map(
    ([status, count]) => [status, count - (before[status] ?? 0)] as const,
  );
  return {
    evasion: numberIn(card.querySelector(".ag-versus"), "Evasion"),
    outcome,
    kept:
      parts.length > 0
        ? parts.map((part) => [...part.querySelectorAll(".ag-die:not(.ag-stopped)")].map((die) => numberIn(die, "die")))
        : undefined,
    damage: outcome === "miss" && !amount ? 0 : numberIn(amount, "damage"),
    health: target.health,
    necrotic: target.stored.system.health.necrotic,
    gains: Object.fromEntries(gains.filter(([, count]) => count !== 0)),
  };
}

export async function playOdds(seats: Seats, worked: OddsCase): Promise<Data> {
  const { stage } = seats;
  const target = await placeTarget(stage, worked.target);
  const { item, mode } = await arm(seats, worked);
  return stage.play(stage.gm.globals.armorGrade.odds(item.uuid, target.token(stage.gm), { mode }));
}

/** From the turn before the target's to the turn after. Resolves to the turn's card, if it has one. */
async function takeTurn(stage: Stage, combatId: string, faces: { burning?: number; corroding?: number }) {
  const { gm } = stage;
  const cards = gm.game.messages.size;
  const facesFor = (roll: Loose) =>
    [roll.options.type === "fire" ? faces.burning : faces.corroding].filter((face) => face !== undefined);
  await withDice(gm, facesFor, () => stage.play(gm.game.combats.get(combatId).nextTurn()));
  await stage.play(gm.game.combats.get(combatId).nextTurn());
  return gm.game.messages.contents[cards];
}

/** Clicks Undo on each row of a card that dealt damage or healed. */
async function undo(stage: Stage, card: Loose): Promise<void> {
  const next = () => {
    const rows = card ? [...drawn(stage.gm, card).querySelectorAll(".ag-row")] : [];
    const buttons = rows.map(
      (row) => row.querySelector(".ag-amount") && row.querySelector<HTMLElement>("[data-card-action=undo]"),
    );
    return buttons.find(Boolean);
  };
  if (!next()) throw new Error("undo: that step's card shows no damage or healing with an Undo button");
  // A card has at most two such rows: Burning and Corroding.
  for (let row = 0; row < 2; row++) await stage.play(next()?.click());
}

export async function playFight(seats: Seats, worked: FightCase): Promise<Data> {
  const { stage } = seats;
  const target = await placeTarget(stage, worked.target);
  const combatId = await stage.combat([await stage.creature({ name: "Bystander" }), target]);
  await stage.play(stage.gm.game.combats.get(combatId).startCombat());
  const cards: Loose[] = [];
  for (const step of worked.steps) {
    if ("heal" in step)
      cards.push(await stage.play(stage.gm.globals.armorGrade.heal(target.token(stage.gm), step.heal)));
    else if ("turn" in step) cards.push(await takeTurn(stage, combatId, step.turn));
    else if ("rolls" in step) cards.push(await attack(seats, step, target));
    else if (step.undo in cards) cards.push(await undo(stage, cards[step.undo]));
    else throw new Error(`undo: step ${step.undo} has not happened`);
  }
  return { health: target.health, necrotic: target.stored.system.health.necrotic, statuses: target.stacks };
}
