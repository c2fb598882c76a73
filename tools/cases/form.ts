/** The forms of a worked case. A key that is not here is refused. */
import * as v from "valibot";
import { ARMOR_CLASSES } from "../../src/rules/armor.ts";
import { DAMAGE_TYPES, DELIVERIES, ELEMENTS } from "../../src/rules/damage-types.ts";
import { FLAMMABILITIES } from "../../src/rules/defense.ts";
import { STATUSES } from "../../src/rules/statuses.ts";

const some = <Entries extends v.ObjectEntries>(entries: Entries) => v.partial(v.strictObject(entries));
/** What a case expects. One that expected nothing could not fail. */
const expected = <Entries extends v.ObjectEntries>(entries: Entries) =>
  v.pipe(
    some(entries),
    v.check((values) => Object.keys(values).length > 0, "expects nothing"),
  );
const Whole = v.pipe(v.number(), v.integer());
const Stacks = v.record(v.picklist(STATUSES), Whole);
const Types = v.array(v.picklist(DAMAGE_TYPES));
const Element = v.picklist(ELEMENTS);

const Part = v.strictObject({
  ...some({ dice: v.string(), flat: Whole, delivery: v.picklist(DELIVERIES), element: Element, potency: Whole })
    .entries,
  type: v.picklist(DAMAGE_TYPES),
});

const AIM = {
  attacker: v.optional(
    some({
      kind: v.picklist(["character", "npc"]),
      bonus: Whole,
      mode: v.picklist(["advantage", "disadvantage"]),
      statuses: Stacks,
    }),
    {},
  ),
  weapon: v.strictObject({
    ...some({ melee: v.boolean(), ap: Whole, ignoresArmor: v.boolean(), magic: Whole }).entries,
    parts: v.array(Part),
  }),
  ammo: v.optional(some({ ap: Whole, element: Element, potency: Whole })),
};
const Aim = v.strictObject(AIM);
export type Aim = v.InferOutput<typeof Aim>;

const Rolls = some({ attack: v.array(Whole), damage: v.array(v.array(Whole)), ignition: Whole });
export type Rolls = v.InferOutput<typeof Rolls>;

const Target = some({
  armor: v.picklist(ARMOR_CLASSES),
  grade: Whole,
  proficient: v.boolean(),
  powered: v.boolean(),
  dexterity: Whole,
  toughness: Whole,
  health: Whole,
  flammability: v.picklist(FLAMMABILITIES),
  statuses: Stacks,
  wards: Types,
  resist: Types,
  immune: Types,
  vulnerable: Types,
});
export type Target = v.InferOutput<typeof Target>;

const CASE = { name: v.string(), target: v.optional(Target, {}) };

const AttackCase = v.strictObject({
  ...CASE,
  ...AIM,
  rolls: Rolls,
  expect: expected({
    evasion: Whole,
    outcome: v.picklist(["miss", "hit", "critical"]),
    kept: v.array(v.array(Whole)),
    damage: Whole,
    health: Whole,
    necrotic: Whole,
    gains: Stacks,
  }),
});
export type AttackCase = v.InferOutput<typeof AttackCase>;

const OddsCase = v.strictObject({
  ...CASE,
  ...AIM,
  odds: expected({ hit: v.number(), wound: v.number(), down: v.number(), burning: v.number(), mean: v.number() }),
});
export type OddsCase = v.InferOutput<typeof OddsCase>;

const has = (input: unknown, key: string) => typeof input === "object" && input !== null && key in input;

const Step = v.lazy((input) => {
  if (has(input, "heal")) return v.strictObject({ heal: Whole });
  if (has(input, "undo")) return v.strictObject({ undo: Whole });
  if (has(input, "turn")) return v.strictObject({ turn: some({ burning: Whole, corroding: Whole }) });
  return v.strictObject({ ...AIM, rolls: Rolls });
});

const FightCase = v.strictObject({
  ...CASE,
  steps: v.array(Step),
  expect: expected({ health: Whole, necrotic: Whole, statuses: Stacks }),
});
export type FightCase = v.InferOutput<typeof FightCase>;

export function readCase(input: unknown): AttackCase | OddsCase | FightCase {
  const result = v.safeParse(has(input, "steps") ? FightCase : has(input, "odds") ? OddsCase : AttackCase, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Error(
    `${v.getDotPath(issue) ?? "the case"}: ${issue.expected === "never" ? "unknown key" : issue.message}`,
  );
}
