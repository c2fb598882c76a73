/** The window's search for fights: what is asked, the search that is running, and the fights that were last found. */
import { EncounterError } from "../../../src/forecast/limits.ts";
import { fightersOf, type Offer, OFFERS, type Terms } from "../../../src/forecast/search/wishes.ts";
import { t } from "../../utils/i18n.ts";
import { Latest } from "../../utils/live.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import type { Choices } from "./answers.ts";
import { Candidates, search, type Watcher } from "./candidates.ts";
import { FightRequest } from "./fight-request.ts";
import { fighterMaker, signatureOf } from "./fighters.ts";
import { type Member, rowNameOf } from "./member.ts";
import { refusalOf } from "./run.ts";
import { Side } from "./side.ts";
import { figuresOf } from "./view.ts";

/** The share of the progress that reading the enemies takes. */
const READING = 0.1;

interface Fight {
  offer: Offer<Member>;
  foes: Side;
  isPlaced: boolean;
}

interface Results {
  fights: Fight[];
  /** Why there is no fight. */
  nothing: string;
  /** The signature of the party, the rules and the fights' enemies, as they were when the fights were played. */
  signature: string;
}

/** What the left of the window tells a search. */
async function termsOf({ party, fire, cover }: Choices) {
  return { party: await Promise.all(party.roster.map(fighterMaker())), fire, cover, rules: houseRules() };
}

function fightOf(offer: Offer<Member>): Fight {
  const members = offer.rows.flatMap(({ foe, count }) => Array.from({ length: count }, () => ({ ...foe.handle })));
  return { offer, foes: new Side(members), isPlaced: false };
}

const countedName = (row: readonly [Member, ...Member[]]) =>
  t("Builds.row", { count: row.length, name: rowNameOf(row[0]) });

export class FightBuilder {
  readonly request = new FightRequest();
  /** How far the running search has come, from 0 to 1. */
  done = 0;
  readonly #latest = new Latest();
  #isSearching = false;
  /** The seed of the last search. Each has a new one, so that asking again gives other fights. */
  #seed = 0;
  #results: Results | null = null;

  async #find(terms: Omit<Terms, "want">, party: Side, { isWanted, onProgress }: Required<Watcher>) {
    const { want, length, mostEnemies, mostKinds, kept } = this.request;
    const asked = { want, length, mostEnemies, mostKinds, moment: this.request.momentIn(party), seed: ++this.#seed };
    const actors = await this.request.enemies();
    const candidates = await Candidates.open();
    const keep = [];
    for (const row of kept.rows.values()) keep.push({ foe: await candidates.one(row[0]), count: row.length });
    const pool = await candidates.pool(actors, { isWanted, onProgress: (done) => onProgress(READING * done) });
    return search(
      { ...terms, ...asked, pool, keep },
      { isWanted, onProgress: (done) => onProgress(READING + (1 - READING) * done) },
    );
  }

  /** Starts a search in place of any that is running, and resolves when it ends. */
  async build(choices: Choices, onProgress: () => void): Promise<void> {
    if (choices.party.members.length === 0) throw new Refusal("noPartyToBuildFor");
    const isWanted = this.#latest.begin();
    const advance = (done: number) => {
      if (isWanted()) this.done = done;
      onProgress();
    };
    this.done = 0;
    this.#isSearching = true;
    try {
      const terms = await termsOf(choices);
      const found = await this.#find(terms, choices.party, { isWanted, onProgress: advance });
      if (!found) return;
      const { offers, nothing } = found;
      this.#results = {
        fights: offers.map(fightOf),
        nothing: nothing ? t(`Search.Nothing.${nothing.key}`, nothing.words) : "",
        signature: signatureOf([terms, offers.map(({ rows }) => fightersOf(rows))]),
      };
    } catch (error) {
      throw error instanceof EncounterError ? refusalOf(error) : error;
    } finally {
      if (isWanted()) this.#isSearching = false;
    }
  }

  /** The fights that were found before stay. */
  cancel(): void {
    this.#latest.end();
    this.#isSearching = false;
  }

  /** The fight that holds this control. */
  fightAt(control: Element): Fight | undefined {
    return this.#results?.fights[Number(control.closest<HTMLElement>("[data-result]")?.dataset.result)];
  }

  /** Whether the party, an enemy or a rule has changed since the fights were played. */
  async isStale(choices: Choices): Promise<boolean> {
    const results = this.#results;
    if (!results) return false;
    const fighterOf = fighterMaker();
    const foes = await Promise.all(results.fights.map((fight) => Promise.all(fight.foes.members.map(fighterOf))));
    return signatureOf([await termsOf(choices), foes]) !== results.signature;
  }

  #fightView({ offer: { forecast, hook }, foes, isPlaced }: Fight, index: number) {
    return {
      index,
      title: t("Builds.fight", { number: index + 1 }),
      verdict: forecast.verdict,
      word: t(`Forecast.Verdict.${forecast.verdict}`),
      figures: figuresOf(forecast),
      hook: t(`Search.Hook.${hook.key}`, hook.words),
      isPlaced,
      rows: [...foes.rows].map(([key, row]) => ({
        key,
        name: countedName(row),
        img: row[0].actor.img,
        isKept: this.request.keeps(row),
      })),
    };
  }

  async view(choices: Choices) {
    const kept = [...this.request.kept.rows].map(([key, row]) => ({ key, name: countedName(row) }));
    if (this.#isSearching) return { kept, isSearching: true };
    const isStale = await this.isStale(choices);
    const { fights = [], nothing = "" } = this.#results ?? {};
    return {
      kept,
      isStale,
      hasAsked: Boolean(this.#results),
      nothing: !isStale && nothing,
      areFew: !isStale && fights.length > 0 && fights.length < OFFERS,
      fights: fights.map((fight, index) => this.#fightView(fight, index)),
    };
  }
}
