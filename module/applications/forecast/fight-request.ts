/** What a GM asks for in the window, and the form in which they say it. */
import type { Verdict } from "../../../src/forecast/forecast.ts";
import { type Length, LENGTHS, ROUNDS, USUAL_LIMITS } from "../../../src/forecast/search/wishes.ts";
import { isOneOf, keysOf } from "../../../src/rules/tables.ts";
import { t } from "../../utils/i18n.ts";
import { knownEnemies } from "./enemies.ts";
import { baseActorOf, type Member, rowKeyOf, rowNameOf } from "./member.ts";
import { Side } from "./side.ts";
import { enemiesOffered } from "./sides-view.ts";

const WANTS = ["easy", "fair", "hard", "deadly"] as const satisfies Verdict[];
const MOST_ENEMIES = [1, 2, 4, 6, 8, USUAL_LIMITS.enemies, 20, 30];
const MOST_KINDS = [1, 2, USUAL_LIMITS.kinds, 4, 5];

/** The key of the pool that the GM picks enemy by enemy. */
const CHOSEN = "chosen";

export class FightRequest {
  want: Verdict = "fair";
  length: Length | undefined;
  mostEnemies = USUAL_LIMITS.enemies;
  mostKinds = USUAL_LIMITS.kinds;
  /** The rows that every fight must have. */
  kept = new Side();
  /** The key of the party's row whose moment it should be. */
  #moment = "";
  /** The key of the pool to draw on. */
  #from = "";
  #chosen = new Side();

  /** Takes the new value of one of the form's lists. */
  set(name: string, value: string): void {
    if (name === "want" && isOneOf(WANTS, value)) this.want = value;
    else if (name === "length") this.length = isOneOf(LENGTHS, value) ? value : undefined;
    else if (name === "mostEnemies" || name === "mostKinds") this[name] = Number(value);
    else if (name === "moment") this.#moment = value;
    else if (name === "from") this.#from = value;
  }

  /** From now on, the search draws on the chosen enemies alone. */
  choose(actor: Actor.Implementation): void {
    const member = { actor: baseActorOf(actor) };
    this.#from = CHOSEN;
    if (!this.#chosen.rows.has(rowKeyOf(member))) this.#chosen = this.#chosen.with(member);
  }

  unchoose(key: string): void {
    this.#chosen = this.#chosen.without(key);
  }

  keeps([first, ...others]: readonly [Member, ...Member[]]): boolean {
    return this.kept.rows.get(rowKeyOf(first))?.length === others.length + 1;
  }

  /** Keeps a row in place of any other count of the same enemy, or lets it go if it is kept already. */
  toggleKept(row: readonly [Member, ...Member[]]): void {
    const added = this.keeps(row) ? [] : row;
    this.release(rowKeyOf(row[0]));
    this.kept = new Side([...this.kept.members, ...added]);
  }

  release(key: string): void {
    this.kept = new Side(this.kept.members.filter((member) => rowKeyOf(member) !== key));
  }

  /** The place in the party's roster of the one whose moment it should be, if they are still in the party. */
  momentIn({ roster }: Side): number | undefined {
    const index = roster.findIndex((member) => rowKeyOf(member) === this.#moment);
    return index < 0 ? undefined : index;
  }

  async enemies(): Promise<Actor.Implementation[]> {
    return this.#from === CHOSEN
      ? this.#chosen.members.map(({ actor }) => actor)
      : (await knownEnemies()).in(this.#from);
  }

  async view(party: Side) {
    const option = (value: string | number, name: string, current: string | number = "") => ({
      value,
      name,
      selected: value === current,
    });
    const numbers = (values: number[], current: number) => values.map((value) => option(value, String(value), current));
    const members = [...party.rows].map(([key, [first]]) => option(key, rowNameOf(first), this.#moment));
    const groups = (await knownEnemies()).groups.map(({ group, pools }) => ({
      group,
      options: pools.map(({ key, name }) => option(key, name, this.#from)),
    }));
    const lists = {
      want: WANTS.map((want) => option(want, t(`Forecast.Verdict.${want}`), this.want)),
      length: [
        option("", t("Builds.anyLength"), this.length),
        ...LENGTHS.map((length) => option(length, t(`Builds.Length.${length}`, ROUNDS[length]), this.length)),
      ],
      moment: [option("", t("Builds.nobody"), this.#moment), ...members],
      from: [option("", t("Builds.allEnemies"), this.#from), option(CHOSEN, t("Builds.chosenEnemies"), this.#from)],
      mostEnemies: numbers(MOST_ENEMIES, this.mostEnemies),
      mostKinds: numbers(MOST_KINDS, this.mostKinds),
    };
    return {
      lists: keysOf(lists).map((name) => ({
        name,
        label: t(`Builds.Field.${name}`),
        options: lists[name],
        groups: name === "from" && groups,
      })),
      choosing: this.#from === CHOSEN && {
        offered: await enemiesOffered(),
        chosen: [...this.#chosen.rows].map(([key, [first]]) => ({ key, name: rowNameOf(first) })),
      },
    };
  }
}
