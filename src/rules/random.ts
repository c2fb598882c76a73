import { uniformFloat32 } from "pure-rand/distribution/uniformFloat32";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { hash } from "../schema/hash.ts";

/** Gives the faces of some like dice. */
export type Roller = (count: number, faces: number) => number[];

/** The same seed gives the same dice. Seeds are hashed, since small ones would give related streams. */
export function seededRoller(seed: string | number): Roller {
  const state = [0, 1, 2, 3].map((word) => Number.parseInt(hash([word, String(seed)]).slice(0, 8), 16) | 0);
  const generator = xoroshiro128plusFromState(state);
  return (count, faces) => {
    const results = Array<number>(count);
    for (let at = 0; at < count; at++) results[at] = 1 + Math.floor(uniformFloat32(generator) * faces);
    return results;
  };
}
