import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";

export type Random = () => number;

const hash = (text: string): number =>
  Array.from(text).reduce((sum, letter) => {
    const mixed = Math.imul(sum ^ letter.charCodeAt(0), 0x85ebca6b);
    return mixed ^ (mixed >>> 13);
  }, 0x9e3779b9);

/** A stream of numbers in [0, 1) for each name. Names are hashed, since small seeds give related streams. */
export function seededRandom(name: string): Random {
  const generator = xoroshiro128plusFromState(["a", "b", "c", "d"].map((word) => hash(`${word}${name}${word}.`)));
  return () => uniformFloat32(generator);
}

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

export const randomId = (random: Random, length = 16): string =>
  Array.from({ length }, () => LETTERS[Math.floor(random() * LETTERS.length)]).join("");
