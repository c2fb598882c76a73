const ENTITIES = [
  ["&", "&amp;"],
  ["<", "&lt;"],
  [">", "&gt;"],
] as const;

/** Typed text stays text: each line becomes a paragraph. */
export function htmlOf(text: string): string {
  const escaped = ENTITIES.reduce((html, [mark, entity]) => html.replaceAll(mark, entity), text);
  return text && `<p>${escaped.replaceAll("\n", "</p><p>")}</p>`;
}

/** The text that would give exactly this HTML, or null if it has formatting that a cell cannot hold. */
export function textOf(html: string): string | null {
  const lines = html.slice("<p>".length, -"</p>".length).replaceAll("</p><p>", "\n");
  const text = ENTITIES.reduceRight((plain, [mark, entity]) => plain.replaceAll(entity, mark), lines).trim();
  return htmlOf(text) === html ? text : null;
}
