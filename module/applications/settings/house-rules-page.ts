import { type HouseRules, STANDARD_RULES } from "../../../src/rules/house-rules.ts";
import { LIMITS } from "../../../src/rules/limits.ts";
import { STATUS, STATUSES } from "../../../src/rules/statuses.ts";
import { keysOf, tableOf } from "../../../src/rules/tables.ts";
import { RARITIES } from "../../../src/rules/trade.ts";
import { stacksImage } from "../../ledger/icons.ts";
import { choicesOf, labelUnder, t } from "../../utils/i18n.ts";
import { readDice, readWhole } from "../../utils/input.ts";
import { attempt, confirm, readPlainFormula } from "../../utils/notices.ts";
import { confirmation, type Confirmation, CONFIRMATIONS, houseRules } from "../../utils/settings.ts";
import { SYSTEM_ID, templatePath } from "../../utils/system.ts";
import { FormApp } from "../form-app.ts";
import { loadSheetPartials } from "../sheets/parts.ts";

const labelOf = (path: string) => labelUnder("HouseRules.Rule", path);

function ruleControl(path: string) {
  const value = foundry.utils.getProperty(houseRules(), path);
  const standard = foundry.utils.getProperty(STANDARD_RULES, path);
  const control = { name: path, label: labelOf(path), value };
  if (typeof standard === "boolean") return { ...control, kind: "checkbox" };
  const hint = t("HouseRules.standard", { value: String(standard) });
  return { ...control, kind: typeof standard === "number" ? "number" : "text", hint };
}

/** The paths of the house rules that are about one status. */
const pathsOf = (status: string) =>
  [`tick.${status}`, `perStack.${status}`, `decay.${status}`, `${status}Disadvantage`].filter((path) =>
    foundry.utils.hasProperty(STANDARD_RULES, path),
  );

const HINDERING = STATUSES.filter((status) => STATUS[status].disadvantage).map(
  (status) => `${status}Disadvantage` as const,
);

const ATTACK_SWITCHES = [
  "npcCriticalDoubles",
  "flatAlwaysCounts",
  "rangeDisadvantage",
  "armorInSight",
  "squads",
  "playersUndo",
] as const;
const CONDITION_SWITCHES = ["conditionsWork", "untrainedDisadvantage", "poweredAdvantage"] as const;
/** Blank sets no limit. */
const OPTIONAL_LIMITS = ["shortRests", "mostGradeBonus"] as const;

async function save(rules: Partial<HouseRules>, choice: Confirmation): Promise<void> {
  await game.settings.set(SYSTEM_ID, "houseRules", rules);
  await game.settings.set(SYSTEM_ID, "confirmation", choice);
}

export class HouseRulesPage extends FormApp {
  static override DEFAULT_OPTIONS = {
    id: "ag-house-rules",
    classes: ["ag-sheet", "ag-settings"],
    position: { width: 560 },
    window: { title: "ARMOR_GRADE.HouseRules.title", icon: "fa-solid fa-scale-balanced" },
    actions: { reset: HouseRulesPage.#onReset },
  };

  static override PARTS = {
    rules: { template: templatePath("house-rules/rules") },
    footer: { template: templatePath("house-rules/footer") },
  };

  static #onReset(this: HouseRulesPage): void {
    attempt(async () => {
      if (!(await confirm(t("HouseRules.reset"), t("HouseRules.resetQuestion")))) return;
      await save({}, "none");
      await this.render();
    });
  }

  protected override async _prepareContext() {
    await loadSheetPartials();
    const choices = choicesOf(CONFIRMATIONS, "HouseRules.Confirmation");
    const applying = { name: "confirmation", label: labelOf("confirmation"), kind: "select", choices };
    return {
      general: [{ ...applying, value: confirmation() }, ruleControl("evasionBase")],
      switches: ATTACK_SWITCHES.map(ruleControl),
      limits: [
        ruleControl("dyingTurns"),
        ...OPTIONAL_LIMITS.map((rule) => ({ ...ruleControl(rule), placeholder: t("Sheet.noLimit") })),
      ],
      conditions: CONDITION_SWITCHES.map(ruleControl),
      trade: ["trade", "catalogue"].map(ruleControl),
      market: [
        { ...ruleControl("onSale"), kind: "select", choices: choicesOf(RARITIES, "Rarity"), hint: "" },
        ruleControl("budget"),
      ],
      statuses: STATUSES.map((id) => ({
        img: stacksImage(id, 0),
        label: t(`Status.${id}`),
        controls: pathsOf(id).map(ruleControl),
      })),
    };
  }

  protected async accept(): Promise<void> {
    const whole = (path: string, most = 100) => readWhole(this.text(path), labelOf(path), 0, most);
    const dice = (path: string) => readDice(this.text(path), labelOf(path), readPlainFormula);
    const rules: HouseRules = {
      evasionBase: whole("evasionBase"),
      dyingTurns: whole("dyingTurns", LIMITS.dyingTurns),
      ...tableOf(OPTIONAL_LIMITS, (rule) => (this.text(rule) ? whole(rule) : null)),
      onSale: this.choice("onSale", RARITIES) ?? STANDARD_RULES.onSale,
      budget: whole("budget", LIMITS.count),
      ...tableOf(["trade", "catalogue", ...ATTACK_SWITCHES, ...CONDITION_SWITCHES, ...HINDERING], (rule) =>
        this.checked(rule),
      ),
      tick: tableOf(keysOf(STANDARD_RULES.tick), (status) => dice(`tick.${status}`)),
      perStack: tableOf(keysOf(STANDARD_RULES.perStack), (status) => whole(`perStack.${status}`)),
      decay: tableOf(STATUSES, (status) => whole(`decay.${status}`)),
    };
    await save(rules, this.choice("confirmation", CONFIRMATIONS) ?? "none");
    await this.close();
  }
}
