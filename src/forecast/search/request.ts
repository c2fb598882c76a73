/** Reads an encounter that asks for a fight, from a file or a macro, and writes the answer to it. */
import * as v from "valibot";
import type { Key, Words } from "../../schema/language.ts";
import { between } from "../../schema/values.ts";
import { countedOf, EncounterSchema, type Find, parsed, readSide } from "../encounter.ts";
import type { Fighter } from "../fighter.ts";
import { VERDICTS } from "../forecast.ts";
import { EncounterError, MOST_CREATURES } from "../limits.ts";
import { type Candidate, type Found, LENGTHS, nameOfRow, type Row, type Wishes } from "./wishes.ts";

const Limit = v.optional(between(1, MOST_CREATURES - 1));

const RequestSchema = v.strictObject({
  ...v.omit(EncounterSchema, ["foes", "exactWin"]).entries,
  want: v.picklist(VERDICTS),
  foes: v.optional(
    v.pipe(v.array(v.unknown()), v.empty("An encounter with want has no foes. List those that it must have in keep.")),
  ),
  length: v.optional(v.picklist(LENGTHS)),
  moment: v.optional(v.unknown()),
  from: v.optional(v.array(v.unknown())),
  keep: v.optional(v.array(v.unknown()), []),
  mostEnemies: Limit,
  mostKinds: Limit,
});

export interface Lookups<Handle> {
  /** As `readEncounter` takes it. */
  fighter: Find<Fighter>;
  /** An entry of `from` or `keep`, without its count. One that names a rank is to have no `ranked`. */
  candidate: Find<Candidate<Handle>>;
  /** The enemies to draw on if the encounter has no `from`. */
  pool(): Promise<Candidate<Handle>[]> | Candidate<Handle>[];
}

/** Whether an encounter is for `readWishes`, and not for `readEncounter`. */
export const asksForFight = (data: unknown) => Reflect.get(Object(data), "want") !== undefined;

async function rowsIn<Handle>(key: string, entries: unknown[], find: Find<Candidate<Handle>>) {
  const rows = new Map<string, Row<Handle> & { foe: Candidate<Handle> }>();
  for (const [index, given] of entries.entries()) {
    const path = `${key}.${index}`;
    const [foe, count] = typeof given === "string" ? await countedOf(given, path, find) : [await find(given), 1];
    if (!foe || count === 0) throw new EncounterError("noEnemy", { path });
    rows.set(foe.name, { foe, count: count + (rows.get(foe.name)?.count ?? 0) });
  }
  return [...rows.values()];
}

/** `given` is an entry of the party as it was written, or the name of one of its members. */
async function indexIn(party: readonly Fighter[], given: unknown, find: Find<Fighter>): Promise<number> {
  const isNamed = (wanted: unknown) => (member: Fighter) =>
    typeof wanted === "string" && member.name.toLowerCase() === wanted.trim().toLowerCase();
  const index = party.findIndex(isNamed(given));
  if (index >= 0) return index;
  const found = await find(given);
  const member = party.find((each) => each === found) ?? party.find(isNamed(found?.name));
  if (!member) throw new EncounterError("noMember", { party: party.map(({ name }) => name).join(", ") });
  return party.indexOf(member);
}

/** The caller adds the house rules, the seed and the count of fights. */
export async function readWishes<Handle>(
  data: unknown,
  find: Lookups<Handle>,
): Promise<Wishes<Handle> & { name: string }> {
  const { foes: _none, from, ...request } = parsed(RequestSchema, data);
  if (from?.length === 0) throw new EncounterError("empty", { path: "from" });
  const party = await readSide("party", request.party, find.fighter);
  return {
    ...request,
    party,
    moment: request.moment === undefined ? undefined : await indexIn(party, request.moment, find.fighter),
    keep: await rowsIn("keep", request.keep, find.candidate),
    pool: from ? (await rowsIn("from", from, find.candidate)).map(({ foe }) => foe) : await find.pool(),
  };
}

/** The first fight's forecast, with all the fights as `offers`. If nothing fits, `chosen` is empty and `nothing` says why. */
export function answerOf({ offers, nothing, played }: Found, say: (key: Key, words: Words) => string) {
  const fights = offers.map(({ rows, forecast, hook, advice }) => ({
    chosen: rows.map(nameOfRow),
    hook: say(`Search.Hook.${hook.key}`, hook.words),
    ...forecast,
    advice: advice.map(({ key, words }) => say(`Forecast.Advice.${key}`, words)),
  }));
  const first = nothing ? { chosen: [], nothing: say(`Search.Nothing.${nothing.key}`, nothing.words) } : fights[0]!;
  return { ...first, played, offers: fights };
}
