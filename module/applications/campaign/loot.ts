import { sum } from "../../../src/rules/tables.ts";
import { sharesOf } from "../../../src/rules/trade.ts";
import { onCombatEnded } from "../../combat/aftermath.ts";
import { dealLoot, type LootLot, lotsOf, moneyOn, type Takers } from "../../inventory/loot.ts";
import { t } from "../../utils/i18n.ts";
import { readWhole } from "../../utils/input.ts";
import { isFallen, party } from "../../utils/lookup.ts";
import { Refusal } from "../../utils/notices.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";

type Creature = Actor.Implementation;

/** Values of a row's `<select>`, besides a character's UUID and blank for Leave. */
const EVENLY = "evenly";
const SPLIT = "split";

/** The key of the row of money. */
const MONEY = "money";

/** The living characters who were there; or all who live, if none of the party was. */
function takersAmong(present: readonly Creature[]): Creature[] {
  const living = party().filter(({ system }) => system.life.state !== "dead" && !system.conditions.has("dead"));
  return party().some((actor) => present.includes(actor)) ? living.filter((actor) => present.includes(actor)) : living;
}

/** Deals out what the fallen carry. What is left stays on them. */
export class Loot extends LiveApp {
  static override DEFAULT_OPTIONS = {
    classes: ["ag-loot"],
    position: { width: 480, left: 40 },
    window: { title: "ARMOR_GRADE.Loot.title", icon: "fa-solid fa-sack-dollar" },
    actions: { deal: LiveApp.action(Loot.#deal) },
  };

  static override PARTS = { page: { template: templatePath("campaign/loot"), scrollable: [".ag-lines"] } };

  readonly #present: readonly Creature[];
  /** The value of each row's `<select>`, by the row's key. */
  readonly #choices = new Map([[MONEY, EVENLY]]);

  private constructor(present: readonly Creature[]) {
    super();
    this.#present = present;
  }

  /**
   * Opens for all the creatures of a combat or a scene. Resolves to false if there is no loot, or nobody to take it.
   */
  static async open(creatures: readonly Creature[]): Promise<boolean> {
    const loot = new Loot([...new Set(creatures)]);
    const hasLoot = moneyOn(loot.#fallen) > 0 || lotsOf(loot.#fallen).length > 0;
    return hasLoot && loot.#takers.length > 0 && Boolean(await loot.render({ force: true }));
  }

  protected override get key(): string {
    return `loot ${this.#present.map(({ uuid }) => uuid).join()}`;
  }

  get #fallen(): Creature[] {
    return this.#present.filter(isFallen);
  }

  get #takers(): Creature[] {
    return takersAmong(this.#present);
  }

  /** Rounds are first offered to someone who can fire them. */
  #choiceFor({ key, item }: LootLot): string {
    const canFire = ({ items }: Creature) =>
      item.is("ammunition") && items.some((gun) => gun.is("weapon") && gun.system.fires(item));
    return this.#choices.get(key) ?? this.#takers.find(canFire)?.uuid ?? "";
  }

  /** The characters that a `<select>`'s value stands for: one, all, or none. */
  #named(choice: string | undefined): Creature[] {
    return this.#takers.filter(({ uuid }) => choice === EVENLY || choice === SPLIT || choice === uuid);
  }

  /** A split lot has a field for each taker, which starts at an even share. */
  #sharesOf(lot: LootLot) {
    const takers = this.#named(this.#choiceFor(lot));
    const counts = sharesOf(lot.quantity, takers.length);
    return takers.map((taker, index) => ({
      taker,
      count: counts[index] ?? 0,
      field: `${lot.key}-${taker.id}`,
      label: t("Loot.share", { name: lot.item.name, taker: taker.name }),
    }));
  }

  #takersOf(lot: LootLot): Takers {
    const isSplit = this.#choiceFor(lot) === SPLIT;
    const takers = this.#sharesOf(lot).map(
      ({ taker, count, field, label }) =>
        [taker, isSplit ? readWhole(this.text(field) || "0", label, 0, lot.quantity) : count] as const,
    );
    const dealt = sum(takers.map(([, count]) => count));
    if (dealt > lot.quantity) throw new Refusal("overDealt", { name: lot.item.name, dealt, quantity: lot.quantity });
    return takers;
  }

  protected override onChange(input: HTMLInputElement): void {
    const keys = input.name === "all" ? lotsOf(this.#fallen).map(({ key }) => key) : [this.uuidAt(input)];
    for (const key of keys) this.#choices.set(key, input.value);
  }

  static async #deal(this: Loot): Promise<void> {
    await dealLoot(this.#fallen, (lot) => this.#takersOf(lot), this.#named(this.#choices.get(MONEY)));
    await this.close();
  }

  protected override async _prepareContext() {
    const fallen = this.#fallen;
    const takers = this.#takers.map(({ uuid, name }) => ({ value: uuid, label: name }));
    return {
      from: t("Loot.from", { count: fallen.length }),
      takers,
      money: moneyOn(fallen) > 0 && {
        amount: moneyOn(fallen),
        choice: this.#choices.get(MONEY),
        choices: [{ value: EVENLY, label: t("Loot.evenly") }, ...takers],
      },
      lots: lotsOf(fallen).map((lot) => ({
        key: lot.key,
        name: lot.item.name,
        img: lot.item.img,
        quantity: lot.quantity,
        price: lot.price,
        choice: this.#choiceFor(lot),
        choices: lot.quantity > 1 ? [...takers, { value: SPLIT, label: t("Loot.split") }] : takers,
        shares:
          this.#choiceFor(lot) === SPLIT &&
          this.#sharesOf(lot).map(({ taker, ...share }) => ({ ...share, name: taker.name })),
      })),
    };
  }
}

export const offerLoot = () => onCombatEnded(Loot.open);
