import { marked } from "marked";
import { idOf } from "./ids.ts";
import { RULES_JOURNAL } from "./starters.ts";

/** A page starts at a comment that gives its stable key, followed by its heading. */
const PAGE_START = /^(?=<!-- page: )/m;
const PAGE = /^<!-- page: (\w+) -->\s+#+ (.+)([^]*)$/;

/** From CONST.JOURNAL_ENTRY_PAGE_FORMATS. */
const HTML = 1;

function pageOf(journal: string, section: string, index: number) {
  const [, key, name, body] = PAGE.exec(section) ?? [];
  if (!key || !name || !body) throw new Error(`This page lacks a key or a heading: ${section.slice(0, 60)}`);
  return {
    _id: idOf(`${journal}.${key}`),
    name,
    type: "text",
    sort: index + 1,
    title: { show: true, level: 1 },
    text: { format: HTML, content: marked.parse(body, { async: false }) },
  };
}

export const pagesOf = (journal: string, markdown: string) =>
  markdown.split(PAGE_START).map((section, index) => pageOf(journal, section, index));

/** The rules journal, from the text of docs/rules.md. */
export const journalOf = (markdown: string) => ({
  _id: RULES_JOURNAL,
  name: "Rules of Armor Grade",
  folder: null,
  categories: [],
  pages: pagesOf("rules", markdown),
});
