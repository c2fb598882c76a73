/** Describes each of the server's writes in a line, for `--trace`. */
import type { Tab } from "../../practice/headless/tab.ts";
import type { WriteEvent } from "../../practice/server/server.ts";
import type { Data } from "../../practice/shared/objects.ts";
import { show } from "./compare.ts";
import { entriesIn } from "./entries.ts";

function detailOf(documentName: string, data: Data): string {
  const { name, system = {}, flags } = data;
  if (documentName === "Item") return show({ name, quantity: system.quantity, spent: system.uses?.spent, flags });
  if (documentName === "ChatMessage") {
    const { request: { kind, title, payments, lots } = {}, cost, pending, cancelled, done } = system;
    const pieces = lots?.flatMap((lot: Data) => lot.pieces.map(({ item, count }: Data) => `${item} ${count}`));
    return show({ kind, title, payments, pieces, cost: cost?.length || undefined, pending, cancelled, done });
  }
  const entries = entriesIn(data).map(([, { type, id, time, set }]) => [type, id, time, show(set)].join(" "));
  return entries.join("; ");
}

export function describeWrite({ tab, action, documentName, parentUuid, data }: WriteEvent<Tab>): string {
  const documents = data.map((each) => `${each._id} ${detailOf(documentName, each)}`);
  return `  ${tab.name} ${action}s ${documentName} ${parentUuid ?? ""} ${documents.join(", ")}`;
}
