/** A level's choices as its window lists them, each with what it would change. */
import { choicesIn, NO_GAINS } from "../../../src/rules/levels.ts";
import { hash } from "../../../src/schema/hash.ts";
import { signed } from "../../../src/schema/language.ts";
import { testFor } from "../../attack/check.ts";
import { broughtBy, itemsApartFrom, nextGains } from "../../characters/levels.ts";
import type { Feature, Library } from "../../characters/library.ts";
import { type Chosen, type Offers, picksOf } from "../../characters/offers.ts";
import { t } from "../../utils/i18n.ts";
import { houseRules } from "../../utils/settings.ts";
import { changed, copyWith, type Difference, differencesOf, linesBetween, restingSource } from "./differences.ts";
import { summaryOf } from "./worth.ts";

type Character = Actor.Implementation;

/** A modifier shows only this many of the numbers that it changes. */
const MODIFIER_LINES = 3;

export class LevelOptions {
  readonly #actor: Character;
  readonly #library: Library;
  /** Each talent needs a copy of the character, which is too slow to make again at every click. */
  readonly #known = new Map<string, Difference[]>();

  constructor(actor: Character, library: Library) {
    this.#actor = actor;
    this.#library = library;
  }

  /** One group of radio buttons for each thing that the level asks. */
  groupsOf(level: number, offers: Offers, chosen: Chosen) {
    const source = restingSource(this.#actor, itemsApartFrom(this.#actor, level));
    const before = copyWith(source);
    const state = hash([source, houseRules()]);
    const adding = (gains: object) => choicesIn(source.system, { ...NO_GAINS, ...gains }, 1);

    const talentOf = (talent: Feature) => {
      const { items, armor } = broughtBy(talent, this.#actor, level, this.#library);
      const key = hash([state, armor, items.map((item) => ({ ...item, _id: null }))]);
      const differences = this.#known.get(key) ?? differencesOf(source, before, { items, system: adding({ armor }) });
      this.#known.set(key, differences);
      const isOwn = Boolean(talent.system.archetype);
      return { value: talent.uuid, label: talent.name, text: summaryOf(talent), isOwn, differences };
    };

    const abilities = offers.abilities.map((ability) => {
      const more = nextGains(this.#actor, { ability }).health - nextGains(this.#actor).health;
      const lines = [
        ...(more > 0 ? [t("Levels.moreHealth", { more })] : []),
        ...linesBetween(before, copyWith(source, { system: adding({ ability }) })).slice(0, MODIFIER_LINES),
      ];
      const words = { name: t(`Ability.${ability}`), value: signed(source.system.abilities[ability] + 1) };
      return { value: ability, label: t("Levels.raise", words), differences: [{ lines }] };
    });

    const { ability = null } = picksOf(offers, chosen);
    const trained = { ...adding({ ability }), skills: offers.skills.map(({ id }) => id) };
    const after = offers.skills.length > 0 ? copyWith(source, { system: trained }) : before;
    const skills = offers.skills.map((skill) => {
      const bonusOf = (copy: Character) => signed(testFor(copy, { ...skill, skill: skill.id }).bonus);
      return { value: skill.id, label: changed(skill.name, bonusOf(before), bonusOf(after))[0] ?? skill.name };
    });

    const groups = [
      { name: "talent", title: t("Refusal.chooseTalent"), options: offers.talents.map(talentOf) },
      { name: "ability", title: t("Refusal.chooseModifier"), options: abilities },
      { name: "skill", title: t("Refusal.chooseSkill"), options: skills },
    ] as const;
    return groups
      .filter(({ options }) => options.length > 0)
      .map(({ name, title, options }) => ({
        name,
        title,
        options: options.map((option) => ({
          ...option,
          chosen: option.value === chosen[name],
          isSuggested: option.value === offers.suggested[name],
        })),
      }));
  }
}
