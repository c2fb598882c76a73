import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { readGear, refusedFor } from "../src/spreadsheet/read.ts";
import { refusalInWords, type Say } from "../src/spreadsheet/refusal.ts";
import { checkSize } from "../src/spreadsheet/sheet.ts";
import { say as sentence, stop } from "./words.ts";

const say: Say = (key, values) => sentence(`Gear.${key}`, values);

function read(file: string) {
  // npm runs a script in the project's root, wherever it was called from.
  const path = resolve(process.env.INIT_CWD ?? "", file);
  try {
    checkSize(statSync(path).size);
    return readGear(readFileSync(path));
  } catch (error) {
    if (error instanceof Error && "syscall" in error) stop(say("Command.Unreadable", { file, reason: error.message }));
    return refusedFor(error);
  }
}

const [file, ...more] = process.argv.slice(2);
if (!file || more.length > 0 || ["-h", "--help"].includes(file)) stop(say("Command.Usage", {}));

const { entries, refusal, unread, headings } = read(file);
const refusals = refusal ? [refusal] : entries.flatMap((entry) => (entry.verdict === "refuse" ? entry.refusals : []));
const gear = entries.flatMap((entry) => (entry.verdict === "refuse" ? [] : [entry.gear]));

if (!refusal) console.log(JSON.stringify(gear, null, 2));
if (unread.length > 0) console.error(say("Unread", { columns: unread.join(", ") }));
if (headings.length > 0) console.error(say("Headings", { rows: headings.join(", ") }));
for (const one of [...entries.flatMap((entry) => (entry.verdict === "refuse" ? [] : entry.notes)), ...refusals])
  console.error(refusalInWords(one, say));
if (refusals.length > 0) process.exitCode = 1;
