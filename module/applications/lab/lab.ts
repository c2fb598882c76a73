/** The button that opens the lab. Its code is fetched at the first click. */
import { addDirectoryButton } from "../../utils/buttons.ts";

export const LAB_ICON = "fa-solid fa-flask";

export function registerLab(): void {
  const run = async () => (await import("./lab-window.ts")).openLab();
  addDirectoryButton("renderItemDirectory", { label: "Lab.title", icon: LAB_ICON, run });
}
