export type Words = Record<string, string | number>;

/** The sentence under `ARMOR_GRADE.<key>`, as plain text. */
export function t(key: string, words: Words = {}): string {
  const texts = Object.entries(words).map(([name, word]) => [name, String(word)]);
  return game.i18n.format(`ARMOR_GRADE.${key}`, Object.fromEntries(texts));
}

/** Each id with its language key, as a field's `choices` and `selectOptions` take them. */
export const choicesOf = <Id extends string>(ids: readonly Id[], prefix: string) =>
  Object.fromEntries(ids.map((id) => [id, `ARMOR_GRADE.${prefix}.${id}`])) as Record<Id, string>;

export const listed = (names: readonly string[]) => game.i18n.getListFormatter().format(names);

export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);
