import { meansTaken } from "../../../src/odds/worth.ts";
import { spreadOf, START, TOP_LEVEL } from "../../../src/rules/advancement.ts";
import { ABILITIES, isProficientIn } from "../../../src/rules/creature.ts";
import { levelsUpTo } from "../../../src/rules/levels.ts";
import { clamp, isOneOf } from "../../../src/rules/tables.ts";
import { signed } from "../../../src/schema/language.ts";
import { mayBuild } from "../../characters/built.ts";
import { Library } from "../../characters/library.ts";
import { Plan } from "../../characters/plan.ts";
import { ITEM_TYPES } from "../../data/models.ts";
import { listed, t } from "../../utils/i18n.ts";
import { Refusal } from "../../utils/notices.ts";
import { houseRules, skills } from "../../utils/settings.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { amount } from "../odds/numbers.ts";
import { setEditing } from "../sheets/mode.ts";
import { classLabels, meansOf, summaryOf } from "./worth.ts";

/** One click adds or removes this many rounds of ammunition. */
const ROUNDS_STEP = 2;

const leftOf = (count: number) => ({
  isOver: count < 0,
  text: t(count < 0 ? "Builder.over" : "Builder.left", { count: Math.abs(count) }),
});

/** The lists from which one of the later levels is chosen. */
function choicesAt({ level, offers, talent, ability, skill }: Plan["gains"]["levels"][number]) {
  const { talents, abilities } = offers;
  const lists = [
    { name: "talent", value: talent?.uuid, options: talents.map(({ uuid, name }) => ({ value: uuid, label: name })) },
    { name: "ability", value: ability, options: abilities.map((id) => ({ value: id, label: t(`Ability.${id}`) })) },
    { name: "skill", value: skill, options: offers.skills.map(({ id, name }) => ({ value: id, label: name })) },
  ] as const;
  return lists
    .filter(({ options }) => options.length > 0)
    .map((list) => ({ ...list, level, label: t(`Builder.At.${list.name}`, { level }) }));
}

/** Makes a new character on one page. Nothing is written until it is finished. */
export class Builder extends LiveApp {
  static override DEFAULT_OPTIONS = {
    classes: ["ag-builder"],
    position: { width: 1000, height: 650, left: 12 },
    window: { title: "ARMOR_GRADE.Builder.title", icon: "fa-solid fa-user-plus", resizable: true },
    actions: {
      lower: this.action<Builder>(function (button) {
        this.#stepAbility(button, -1);
      }),
      raise: this.action<Builder>(function (button) {
        this.#stepAbility(button, 1);
      }),
      fewer: this.action<Builder>(function (button) {
        this.#stepGear(button, -1);
      }),
      more: this.action<Builder>(function (button) {
        this.#stepGear(button, 1);
      }),
      build: this.action(Builder.#onBuild),
    },
  };

  static override PARTS = {
    page: { template: templatePath("campaign/builder"), scrollable: [".ag-who", ".ag-kit", ".ag-means"] },
  };

  readonly #plan: Plan;

  private constructor(plan: Plan) {
    super();
    this.#plan = plan;
  }

  static async open(actor: Actor.Implementation): Promise<void> {
    if (!mayBuild(actor)) throw new Refusal("builtAlready", { name: actor.name });
    const plan = new Plan(actor, await Library.open());
    const [first] = plan.library.features("archetype");
    if (first) plan.follow(first);
    await new Builder(plan).render({ force: true });
  }

  protected override get key(): string {
    return `builder ${this.subject.uuid}`;
  }

  protected override get subject(): Actor.Implementation {
    return this.#plan.actor;
  }

  #addToKit(item: Item.Implementation | undefined, by: number): void {
    const { kit } = this.#plan;
    if (!item) return;
    const quantity = clamp((kit.get(item) ?? 0) + by, 0, this.#plan.mostOf(item));
    if (quantity > 0) kit.set(item, quantity);
    else kit.delete(item);
  }

  #stepAbility(button: HTMLElement, by: number): void {
    const { abilities } = this.#plan;
    const id = this.uuidAt(button);
    if (isOneOf(ABILITIES, id)) abilities[id] = clamp(abilities[id] + by, START.least, START.most);
  }

  #stepGear(button: HTMLElement, by: number): void {
    const item = this.#plan.library.find(this.uuidAt(button));
    this.#addToKit(item, item?.is("ammunition") ? by * ROUNDS_STEP : by);
  }

  static async #onBuild(this: Builder): Promise<void> {
    // A second click waits for the first, which closes the window.
    if (!this.rendered) return;
    await this.#plan.build();
    setEditing(this.subject, false);
    await this.close();
  }

  protected override onChange({ name, value, checked, dataset }: HTMLInputElement): void {
    const plan = this.#plan;
    const item = plan.library.find(value);
    const level = Number(dataset.key);
    if (level) plan.chosen[level] = { ...plan.chosen[level], [name]: value };
    else if (name === "level") plan.level = clamp(Number(value), 1, TOP_LEVEL);
    else if (name === "finds") plan.takesFinds = checked;
    else if (name === "skill") plan.skills[checked ? "add" : "delete"](value);
    else if (name === "archetype" && item?.is("feature")) plan.follow(item);
    else if (name === "origin" && item?.is("feature")) plan.origin = item;
    else this.#addToKit(item, (item && item.system.ware?.quantity) || 1);
  }

  protected override async _prepareContext() {
    const plan = this.#plan;
    const rules = houseRules();
    const { archetype, origin, library, faults } = plan;
    const preview = plan.preview();
    // The character gets its mods' powers only once it is made.
    const granted = await Promise.all([...new Set(preview.system.armor?.system.powers)].map((uuid) => fromUuid(uuid)));
    const modPowers = granted.filter((power) => power instanceof Item.implementation);
    const { first, levels } = plan.gains;
    const { defense, health, suit, armorProficiencies } = preview.system;
    const options = (kind: "archetype" | "origin") =>
      library.features(kind).map(({ uuid, name }) => ({ value: uuid, label: name }));
    const forSale = library.items.filter((item) => item.system.ware && !plan.kit.has(item) && plan.mostOf(item) > 0);
    return {
      level: game.user.isGM && {
        value: String(plan.level),
        options: [1, ...levelsUpTo(TOP_LEVEL)].map((level) => ({
          value: String(level),
          label: t("Builder.Path.level", { level }),
        })),
      },
      takesFinds: plan.takesFinds,
      finds: game.user.isGM
        ? [...plan.finds].map(([item, quantity]) => ({
            name: item.name,
            img: item.img,
            text: summaryOf(item),
            quantity,
          }))
        : [],
      choices: [
        {
          name: "archetype",
          label: t("FeatureKind.archetype"),
          options: options("archetype"),
          value: archetype?.uuid,
          text: summaryOf(archetype),
        },
        {
          name: "origin",
          label: t("FeatureKind.origin"),
          options: options("origin"),
          value: origin?.uuid,
          text: summaryOf(origin),
        },
      ],
      points: leftOf(START.total - spreadOf(plan.abilities)),
      abilities: ABILITIES.map((id) => ({
        id,
        name: t(`Ability.${id}`),
        short: t(`Sheet.Short.${id}`),
        value: signed(plan.abilities[id]),
      })),
      skillsLeft: leftOf(Math.min(START.skills, skills().length) - plan.skills.size),
      skills: skills().map(({ id, name }) => ({ id, name, trained: plan.skills.has(id) })),
      money: {
        isOver: plan.money < 0,
        text: t(plan.money < 0 ? "Builder.overspent" : "Builder.money", {
          money: Math.abs(plan.money),
          budget: rules.budget,
        }),
      },
      levels: levels.flatMap(choicesAt),
      kit: [...plan.kit].map(([item, quantity]) => ({
        uuid: item.uuid,
        name: item.name,
        img: item.img,
        quantity,
        cost: plan.costOf(item),
        text: summaryOf(item),
        many: quantity > 2 * ROUNDS_STEP,
        full: quantity >= plan.mostOf(item),
      })),
      shelves: ITEM_TYPES.map((type) => ({
        label: t(`Sheet.Group.${type}`),
        options: forSale
          .filter((item) => item.type === type)
          .map((item) => ({
            value: item.uuid,
            label: t("Builder.priced", { name: item.name, price: item.system.ware?.price ?? 0 }),
          })),
      })),
      figures: [
        { label: t("Creature.FIELDS.health.label"), value: health.max },
        { label: t("Sheet.Derived.grade"), value: defense.grade },
        { label: t("Sheet.Derived.evasion"), value: defense.evasion },
      ],
      taken: meansTaken(defense, rules).map(({ id, mean }) => ({
        label: t(`Builder.Threat.${id}`),
        mean: amount(mean),
      })),
      classes: classLabels(),
      dealt: [...preview.items, ...modPowers].flatMap((item) => {
        const means = meansOf(item, preview);
        return means ? [{ name: item.name, means: means.map(amount) }] : [];
      }),
      features: [...first, ...levels.flatMap(({ items }) => items)]
        .filter((item) => item !== archetype && item !== origin)
        .map((item) => ({ name: item.name, text: summaryOf(item) })),
      armor: listed([...armorProficiencies].map((each) => t(`ArmorClass.${each}`))),
      warnings: [
        ...(isProficientIn(suit.class, preview.system) ? [] : [t("Builder.untrained")]),
        ...preview.items
          .filter((item) => item.is("weapon") && item.system.needsAmmunition && !item.system.ammunition)
          .map(({ name }) => t("Builder.unloaded", { name })),
      ],
      faults,
    };
  }
}
