import { SYSTEM_ID } from "../../utils/system.ts";
import { HouseRulesPage } from "./house-rules-page.ts";
import { SelfCheckButton } from "./self-check.ts";
import { SkillsPage } from "./skills-page.ts";

function menu(prefix: string, icon: string) {
  const title = `ARMOR_GRADE.${prefix}.title`;
  return { name: title, label: title, hint: `ARMOR_GRADE.${prefix}.hint`, icon: `fa-solid ${icon}`, restricted: true };
}

export function registerMenus(): void {
  game.settings.registerMenu(SYSTEM_ID, "houseRulesPage", {
    ...menu("HouseRules", "fa-scale-balanced"),
    type: HouseRulesPage,
  });
  game.settings.registerMenu(SYSTEM_ID, "skillsPage", {
    ...menu("HouseRules.Skills", "fa-list-check"),
    type: SkillsPage,
  });
  game.settings.registerMenu(SYSTEM_ID, "selfCheck", { ...menu("SelfCheck", "fa-flask"), type: SelfCheckButton });
}
