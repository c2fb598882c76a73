/** The keys of the language file, and sentences that are stored by key. A key that the file lacks does not compile. */
import * as v from "valibot";
import type english from "../../lang/en.json";

type Paths<Tree> = {
  [Name in keyof Tree & string]: Tree[Name] extends string ? Name : `${Name}.${Paths<Tree[Name]>}`;
}[keyof Tree & string];

/** Every key under `ARMOR_GRADE`. */
export type Key = Paths<(typeof english)["ARMOR_GRADE"]>;

/** What may follow this prefix in a key. */
export type KeyUnder<Prefix extends string, Full = Key> = Full extends `${Prefix}.${infer Rest}` ? Rest : never;

/** What fills a sentence's placeholders. */
export type Words = Record<string, string | number>;

/** Text that a user typed, or else a word of the system's by its key. */
export const NameSchema = v.union([v.string(), v.object({ key: v.string() })]);
export type Name = v.InferOutput<typeof NameSchema>;

/** A sentence as it is stored: by its key, so that each user reads it in their own language. */
export const SentenceSchema = v.object({
  key: v.string(),
  words: v.optional(v.record(v.string(), v.union([v.number(), NameSchema]))),
});
export type Sentence = v.InferOutput<typeof SentenceSchema>;

/** Text that a user typed, or else a sentence of the system's. */
export type Wording = string | Sentence;

/** Makes a sentence, whose key the compiler checks. */
export const sentence = (key: Key, words?: Sentence["words"]): Sentence => ({ key, ...(words && { words }) });

export const signed = (value: number) => (value < 0 ? `−${-value}` : `+${value}`);
