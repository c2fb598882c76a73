/** The keys of the language file, as types. Code that names a key which the file lacks does not compile. */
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
