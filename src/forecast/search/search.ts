/** Builds fights for a party. Casts are drawn by lot and sorted by the estimate, and the likeliest are played and tuned. */
import { sum } from "../../rules/tables.ts";
import { adviceFor } from "../advice.ts";
import type { Forecast } from "../forecast.ts";
import { Casting } from "./casts.ts";
import { hookOf } from "./hooks.ts";
import { type Lineup, lineupOf, type Role, type Taste } from "./lineup.ts";
import { Moment } from "./moment.ts";
import { type Trial, Trials } from "./trials.ts";
import {
  type Foe,
  type Found,
  type Offer,
  OFFERS,
  type Reason,
  ROUNDS,
  type Row,
  type Steps,
  type Wishes,
} from "./wishes.ts";

/** The casts that are drawn at a time, how many of those are played at most, and how often that is done. */
const DRAWN = 48;
const PLAYED = 10;
const DRAWS = 4;
/** The lineups that are played of one cast. */
const TRIES = 5;
/** A lineup that costs more than this by the estimate is too far off to play, once its cast has had a first look. */
const FAR_OFF = 25;
/** Lineups that cost less than this are equally good, so that the lot decides among them. */
const NEAR = 2.5;
/** The fewest kinds that are drawn on for a character's moment. */
const FAVOURITES = 4;
/** The shares of the progress that the odds and the draws take. The offers take the rest. */
const SHARE = { odds: 0.15, draws: 0.25 };

type Proposal<Handle> = Lineup<Handle> & { cast: Role<Handle>[] };

const because = (key: Reason["key"], words: Reason["words"] = {}): Reason => ({ key, words });

class Search<Handle> {
  readonly trials: Trials;
  readonly #wishes: Wishes<Handle>;
  readonly #casting: Casting<Handle>;
  readonly #taste: Taste;
  readonly #offers: Offer<Handle>[] = [];
  readonly #seen: Trial<Handle>[] = [];
  readonly #moment: Moment<Handle> | undefined;
  /** The last character who could hurt nobody in a lineup. */
  #helpless = "";

  constructor(wishes: Wishes<Handle>) {
    this.trials = new Trials(wishes);
    this.#wishes = wishes;
    this.#casting = new Casting(wishes, this.trials.mostEnemies);
    this.#moment = wishes.moment === undefined ? undefined : new Moment(wishes.moment, this.trials);
    this.#taste = { mostEnemies: this.trials.mostEnemies, loyalty: 0.1, punctuality: wishes.length ? 2 : 1 };
  }

  *run(): Generator<void, Found<Handle>> {
    const obstacle = yield* this.#prepare();
    for (let draw = 0; !obstacle && draw < DRAWS && this.#wantsMore; draw++) {
      if (draw > 0) yield* this.#casting.audition(this.trials.estimator);
      // A small pool cannot give three fights that share no enemy, and not every party has a fight of the usual length.
      const leeway = { mayShare: draw > 0, mayLast: draw > 1 && !this.#wishes.length };
      if (leeway.mayLast) this.trials.tried.clear();
      yield* this.#play(yield* this.#propose(DRAWN * (draw + 1)), leeway);
      this.#advance(draw + 1);
    }
    const nothing = this.#offers.length > 0 ? null : (obstacle ?? this.#reason());
    return { offers: this.#offers, nothing, played: this.trials.played };
  }

  get #wantsMore(): boolean {
    return this.#offers.length < OFFERS && this.trials.hasRoom;
  }

  #advance(draws: number): void {
    const rest = 1 - SHARE.odds - SHARE.draws;
    this.trials.done = SHARE.odds + (SHARE.draws * draws) / DRAWS + (rest * this.#offers.length) / OFFERS;
  }

  /** Works out the odds, and says what stands in the way of any fight. */
  *#prepare(): Generator<void, Reason | null> {
    const { estimator } = this.trials;
    const { keep = [], moment, want } = this.#wishes;
    const { room, kinds } = this.#casting;
    if (!estimator.armed.some(({ health }) => health > 0)) return because("party");
    const down = estimator.party.find(({ health, isDead }) => health === 0 && !isDead);
    if (down && (want === "trivial" || want === "easy")) return because("down", { name: down.name });
    if (moment !== undefined && !estimator.standing.some(({ index }) => index === moment))
      return because("absent", { name: this.#wishes.party[moment]?.name ?? moment });
    if (room.enemies < 0 || room.kinds < 0) return because("kept");
    for (const { foe } of keep)
      if (!(yield* estimator.measure(foe.fighter))) return because("unfit", { name: foe.name });
    yield* this.#casting.audition(estimator, (done) => (this.trials.done = SHARE.odds * done));
    return kinds.length + keep.length === 0 ? because("pool") : null;
  }

  /** Casts with their likeliest lineups, the best first. */
  *#propose(count: number): Generator<void, Proposal<Handle>[]> {
    const { estimator, aim } = this.trials;
    yield* this.#moment?.study(this.#casting.kinds) ?? [];
    const kinds = this.#moment?.favourites(FAVOURITES) ?? this.#casting.kinds;
    const proposals = new Map<string, Proposal<Handle>>();
    for (let drawn = 0; drawn < count; drawn++) {
      const cast = drawn === 0 && this.#wishes.keep?.length ? this.#casting.alone : this.#casting.draw(kinds);
      const lineup = yield* lineupOf(cast, estimator, aim, this.#taste, this.trials.tried);
      if (!lineup || !this.#isFairToAll(lineup.rows)) continue;
      const names = lineup.rows.map(({ foe }) => foe.name);
      proposals.set(names.sort().join(), { ...lineup, cast });
    }
    const byCost = (one: Proposal<Handle>, other: Proposal<Handle>) =>
      Math.max(NEAR, one.cost) - Math.max(NEAR, other.cost);
    return [...proposals.values()].sort(byCost);
  }

  #isFairToAll(rows: readonly Row[]): boolean {
    const { helpless } = this.trials.estimator.of(rows);
    if (helpless) this.#helpless = helpless.name;
    return !helpless;
  }

  *#play(proposals: Proposal<Handle>[], { mayShare = false, mayLast = false }): Generator<void, void> {
    const suits = (forecast: Forecast) =>
      (mayLast || this.#hasLength(forecast)) && (this.#moment?.isIn(forecast) ?? true);
    const taste = mayLast ? { ...this.#taste, punctuality: 0.2 } : this.#taste;
    // A lead that has failed once is likely to fail with other company too.
    const leads = new Set<Foe | undefined>();
    for (const { cast, rows } of proposals) {
      if (!this.#wantsMore || leads.size === PLAYED) return;
      if (leads.has(this.#leadOf(rows)) || !this.#isDifferent(rows, cast, mayShare)) continue;
      leads.add(this.#leadOf(rows));
      let looks = 0;
      const allows = (tuned: Row<Handle>[], cost: number) =>
        (looks++ === 0 || cost < FAR_OFF) && this.#isFairToAll(tuned) && this.#isDifferent(tuned, cast, mayShare);
      const trials = yield* this.trials.tune(cast, taste, TRIES, allows, suits);
      this.#seen.push(...trials);
      const last = trials.at(-1);
      if (last && this.trials.isRight(last) && suits(last.forecast)) this.#offer(last);
    }
  }

  #hasLength({ rounds }: Forecast): boolean {
    const { least, most } = ROUNDS[this.#wishes.length ?? "usual"];
    return rounds >= least && rounds <= most;
  }

  /** The enemy that has most of the health, kept rows aside. */
  #leadOf(rows: readonly Row[]): Foe | undefined {
    const healthOf = (row: Row) => row.count * this.trials.estimator.measureOf(row).enemy.health;
    return rows.slice(this.#wishes.keep?.length ?? 0).sort((one, other) => healthOf(other) - healthOf(one))[0]?.foe;
  }

  /** Kept rows aside, it shares no kind with an offer. With `mayShare`, it is enough that it has another lead. */
  #isDifferent(rows: readonly Row[], cast: readonly Role<Handle>[], mayShare: boolean): boolean {
    const added = cast.slice(this.#wishes.keep?.length ?? 0).flatMap(({ ladder }) => ladder);
    return this.#offers.every(
      (offer) =>
        this.#leadOf(offer.rows) !== this.#leadOf(rows) &&
        (mayShare || !offer.rows.some(({ foe }) => added.includes(foe))),
    );
  }

  #offer(trial: Trial<Handle>): void {
    const { rows, forecast } = trial;
    const advice = adviceFor(trial.forecaster);
    const said = this.#offers.map(({ hook }) => hook);
    const hook = this.#moment?.hookOf(forecast) ?? hookOf(trial, advice, said);
    this.#offers.push({ rows, forecast, hook, advice });
    this.trials.done += (1 - SHARE.odds - SHARE.draws) / OFFERS;
  }

  /** What the lineups that were played had in common. */
  #reason(): Reason {
    const { moment, party, length } = this.#wishes;
    const seen = this.#seen;
    if (seen.length === 0) return this.#helpless ? because("helpless", { name: this.#helpless }) : because("none");
    const sides = sum(seen.map(({ side }) => side));
    if (sides !== 0 && !this.#casting.canAdd) return because(sides > 0 ? "keptTooStrong" : "keptTooWeak");
    if (sides === seen.length) return because("tooStrong");
    if (sides === -seen.length) return because("tooWeak", { most: this.trials.mostEnemies });
    const near = seen.filter(({ side }) => side === 0).map(({ forecast }) => forecast);
    if (near.length === 0) return because("none");
    if (length && !near.some((forecast) => this.#hasLength(forecast))) return because("length");
    return moment === undefined ? because("none") : because("moment", { name: party[moment]!.name });
  }
}

/** Up to three different fights with the verdict that is wanted. Throws an `EncounterError` if the party is refused. */
export function searchFights<Handle>(wishes: Wishes<Handle>): Steps<Found<Handle>> {
  const search = new Search(wishes);
  return search.trials.reporting(search.run());
}
