import { LIMITS } from "../../../src/rules/limits.ts";
import { asMoney, priceOf } from "../../../src/rules/trade.ts";
import { creaturesAmong, targetedTokens } from "../../canvas/selection.ts";
import { combatRefusal, leftOf } from "../../cards/merchant.ts";
import { Library } from "../../characters/library.ts";
import { askedFor, isStock, resaleFor, sells } from "../../data/merchants.ts";
import { ITEM_TYPES } from "../../data/models.ts";
import { copyTo } from "../../inventory/give.ts";
import { requireEditable } from "../../inventory/handling.ts";
import { buyFromMerchant, merchantsInSight } from "../../inventory/merchants.ts";
import { isCatalogueClosed, obstacleTo, paysForGear } from "../../inventory/prices.ts";
import { sell } from "../../inventory/trade.ts";
import { wear } from "../../inventory/wear.ts";
import { tag } from "../../utils/describe.ts";
import { t } from "../../utils/i18n.ts";
import { readWhole } from "../../utils/input.ts";
import { nameOf, selectedTokens } from "../../utils/lookup.ts";
import { notify, Refusal } from "../../utils/notices.ts";
import { houseRules } from "../../utils/settings.ts";
import { templatePath } from "../../utils/system.ts";
import { LiveApp } from "../live-app.ts";
import { carriedTags } from "../sheets/item-view.ts";
import { bestMeansOf, comparisonOf } from "./comparison.ts";
import { classLabels, summaryOf } from "./worth.ts";

type Creature = Actor.Implementation;
type Gear = Item.Implementation;

/** Who shops when a user clicks on a merchant's sheet: their selected token, their character, or the only one that they own. */
function customerFor(merchant: Creature): Creature {
  const selected = creaturesAmong(selectedTokens()).find(({ actor }) => actor !== merchant)?.actor;
  const owned = game.actors.filter(({ type, isOwner }) => type === "character" && isOwner);
  const customer = selected ?? game.user.character ?? (owned.length === 1 ? owned[0] : undefined);
  if (!customer) throw new Refusal("Merchant.noCustomer");
  return customer;
}

/** What one creature can buy and sell, in the world's catalogue or at a merchant's. */
export class Catalogue extends LiveApp {
  static override DEFAULT_OPTIONS = {
    classes: ["ag-catalogue"],
    position: { width: 940, height: 620 },
    window: { title: "ARMOR_GRADE.Catalogue.title", icon: "fa-solid fa-store", resizable: true },
    actions: {
      open: LiveApp.action(Catalogue.#open),
      buy: LiveApp.action(Catalogue.#buy),
      sell: LiveApp.action(Catalogue.#sell),
    },
  };

  static override PARTS = { page: { template: templatePath("campaign/catalogue"), scrollable: [".ag-shelf"] } };

  readonly #actor: Actor.Implementation;
  readonly #library: Library;
  /** `trader` is a merchant's UUID, or blank for the world's catalogue. */
  #filters = { trader: "", side: "buy", type: "", rare: false };
  /** The merchant from whose sheet the window was opened. */
  #visited: Creature | null = null;
  /** The merchants that were last listed, with their names. */
  #merchants = new Map<Creature, string>();

  private constructor(actor: Actor.Implementation, library: Library) {
    super();
    this.#actor = actor;
    this.#library = library;
  }

  /** Opens at the merchant that is given, or else at one that the user has targeted. */
  static async open(actor: Creature, merchant?: Creature): Promise<void> {
    const trader = merchant ?? targetedTokens().find((token) => sells(token.actor))?.actor;
    const turnToTrader = (window: Catalogue) => {
      window.#visited = merchant ?? window.#visited;
      if (trader) window.#filters.trader = trader.uuid;
      return window;
    };
    const fresh = turnToTrader(new Catalogue(actor, await Library.open()));
    const shown = await fresh.render({ force: true });
    if (shown !== fresh && shown.rendered) await turnToTrader(shown).refresh();
  }

  /** Opens a merchant's stock from its sheet. The sheet of a sidebar actor stands for its token on the scene. */
  static async visit(actor: Creature): Promise<void> {
    const merchant = [...merchantsInSight(actor).keys()].find(
      (each) => each === actor || each.token?.baseActor === actor,
    );
    if (!merchant) throw new Refusal("Merchant.closed");
    await Catalogue.open(customerFor(merchant), merchant);
  }

  protected override get key(): string {
    return `catalogue ${this.#actor.uuid}`;
  }

  /** With a merchant about, other creatures' changes matter too. */
  protected override get subject(): Creature | null {
    const hasMerchants = this.#merchants.size > 0 || canvas.scene?.tokens.some(({ actor }) => sells(actor));
    return hasMerchants ? null : this.#actor;
  }

  get #merchant(): Creature | undefined {
    return [...this.#merchants.keys()].find(({ uuid }) => uuid === this.#filters.trader);
  }

  /** Lists the traders again. If the chosen one has gone, the first takes its place. */
  #listTraders() {
    this.#merchants = merchantsInSight(this.#visited);
    this.#merchants.delete(this.#actor);
    const traders = [
      ...(isCatalogueClosed() ? [] : [{ value: "", label: t("Catalogue.title") }]),
      ...[...this.#merchants].map(([{ uuid }, label]) => ({ value: uuid, label })),
    ];
    if (!this.#merchant) this.#filters.trader = traders[0]?.value ?? "";
    return traders;
  }

  get #isSelling(): boolean {
    return this.#filters.side === "sell" && houseRules().trade;
  }

  get #wares(): Gear[] {
    const { type, rare } = this.#filters;
    const merchant = this.#merchant;
    if (!merchant && isCatalogueClosed()) return [];
    const offered = () =>
      merchant?.items.filter((item) => isStock(item) && leftOf(item) > 0) ??
      this.#library.items.filter(
        (item) => obstacleTo(item) === null || (obstacleTo(item) === "tooRare" && (rare || !houseRules().trade)),
      );
    const wares = this.#isSelling ? this.#actor.items.filter((item) => Boolean(item.system.ware?.quantity)) : offered();
    return ITEM_TYPES.flatMap((each) => (type && type !== each ? [] : wares.filter((item) => item.type === each)));
  }

  protected override onChange({ name, value, checked }: HTMLInputElement): void {
    this.#filters = { ...this.#filters, [name]: name === "rare" ? checked : value };
  }

  #whyGone(button: HTMLElement): Refusal {
    if (!this.#merchant && isCatalogueClosed()) return new Refusal("findMerchant");
    const name = button.closest("li")?.dataset.name ?? "";
    return this.#merchant && !this.#isSelling ? new Refusal("Merchant.soldOut", { name }) : new Refusal("itemGone");
  }

  /** The item of a button's row, and how many of it were typed there. */
  #rowOf(button: HTMLElement): { item: Gear; count?: number } {
    const item = this.#wares.find(({ uuid }) => uuid === this.uuidAt(button));
    if (!item) throw this.#whyGone(button);
    const typed = button.closest("li")?.querySelector("input")?.value;
    const label = t("HandOver.amount");
    return { item, count: typed === undefined ? undefined : readWhole(typed, label, 1, LIMITS.count) };
  }

  static #open(this: Catalogue, button: HTMLElement): unknown {
    const item = this.#wares.find(({ uuid }) => uuid === this.uuidAt(button));
    // A customer has no permission on a merchant's item, and so is shown an unsaved copy.
    const ownership = { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    const shown =
      item?.actor && !item.actor.isOwner ? new Item.implementation({ ...item.toObject(), ownership }) : item;
    return shown?.sheet?.render(true);
  }

  static async #buy(this: Catalogue, button: HTMLElement): Promise<void> {
    const actor = this.#actor;
    const { item, count } = this.#rowOf(button);
    requireEditable(actor, "notYourReceiver", item.name);
    const merchant = this.#merchant;
    // The row may be a moment behind the merchant, and nobody pays a price that they have not seen.
    const isAsShown = String(askedFor(item, 1)) === button.closest("li")?.dataset.price;
    const price = isAsShown ? undefined : asMoney(Number(button.closest("li")?.dataset.price) * (count ?? 1));
    const held = await (merchant ? buyFromMerchant(item, actor, count, price) : copyTo(item, actor, count));
    if (held && !merchant && !paysForGear())
      notify("info", t("Inventory.given", { name: held.name, to: nameOf(actor) }));
    if (held?.is("armor") && !actor.system.armor) await wear(actor, held);
  }

  static async #sell(this: Catalogue, button: HTMLElement): Promise<void> {
    const { item, count = 1 } = this.#rowOf(button);
    await sell(item, count, this.#merchant);
  }

  protected override async _prepareContext() {
    const actor = this.#actor;
    const traders = this.#listTraders();
    const merchant = this.#merchant;
    const selling = this.#isSelling;
    const { trade, onSale } = houseRules();
    const atStock = merchant !== undefined && !selling;
    const terms = selling ? "Catalogue.half" : merchant ? "Merchant.terms" : "Catalogue.onSale";
    const inCombat = (trade || merchant) && combatRefusal(game.user, actor, merchant);
    const best = bestMeansOf(actor);
    const verb = selling ? "sell" : paysForGear() || (merchant && trade) ? "buy" : "take";
    return {
      ...this.#filters,
      traders: this.#merchants.size > 0 && traders,
      notice: traders.length === 0 ? t("Refusal.findMerchant") : inCombat && inCombat.message,
      isSoldOut: atStock && !merchant.items.some((item) => isStock(item) && leftOf(item) > 0),
      hasRare: trade && !selling && !merchant && traders.length > 0,
      trade,
      action: selling ? "sell" : "buy",
      purse: t("Catalogue.purse", { name: nameOf(actor), money: actor.system.money }),
      terms: trade && traders.length > 0 && t(terms, { rarity: t(`Rarity.${onSale}`) }),
      sides: { buy: "ARMOR_GRADE.Catalogue.buy", sell: "ARMOR_GRADE.Catalogue.sell" },
      types: ITEM_TYPES.filter((type) => type !== "feature").map((type) => ({
        value: type,
        label: t(`Sheet.Group.${type}`),
      })),
      classes: classLabels(),
      wares: this.#wares.map((item) => {
        const ware = item.system.ware ?? { price: 0, quantity: 1, rarity: "common" };
        const isRare = !selling && !merchant && trade && obstacleTo(item) !== null;
        // A merchant's item would be judged in the merchant's hands.
        const judged = atStock ? new Item.implementation(item.toObject()) : item;
        const listed = selling && ware.quantity === 1 ? resaleFor(item, 1) : priceOf(ware, selling ? 0.5 : 1);
        return {
          uuid: item.uuid,
          name: item.name,
          img: item.img,
          tags: [
            ...(atStock ? [tag(t("Merchant.left", { left: leftOf(item) }), "ap")] : []),
            ...(item.is("armor") && item.system.worn ? [tag(t("Catalogue.worn"), "fire")] : []),
            ...carriedTags(item),
            ...(judged.is("armor") ? judged.system.tagsFor(actor) : judged.system.tags),
          ],
          text: summaryOf(item),
          count: (item.system.isStackable || ware.quantity > 1) && {
            value: atStock ? 1 : Math.max(1, ware.quantity),
            label: t("Catalogue.count", { name: item.name }),
          },
          price: atStock ? askedFor(item, 1) : listed,
          rarity: isRare && t(`Rarity.${ware.rarity}`),
          barred: isRare && paysForGear(),
          button: t(`Catalogue.${verb}`),
          ...comparisonOf(judged, actor, best, selling),
        };
      }),
    };
  }

  /** Hides each row that lacks any of the words in the search box. */
  #search(): void {
    const words = this.text("search").toLowerCase().split(/\s+/);
    for (const row of this.element.querySelectorAll<HTMLElement>(".ag-wares li[data-uuid]"))
      row.hidden = !words.every((word) => row.textContent?.toLowerCase().includes(word));
  }

  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    this.element.addEventListener("input", () => this.#search(), { capture: true });
  }

  protected override async _onRender(): Promise<void> {
    this.#search();
  }
}
