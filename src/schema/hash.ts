function fnv1a(text: string, basis: number): string {
  let hash = basis;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/**
 * Sixteen characters that stand for some JSON, and so also a document id. Worlds store these: never change it.
 * It notices edits and is no signature; Web Crypto is missing on plain http.
 */
export function hash(value: unknown): string {
  const text = JSON.stringify(value);
  return fnv1a(text, 0x811c9dc5) + fnv1a(text, 0x9747b28c);
}

/** For objects whose keys come in one order, as a schema's output does. */
export const sameJson = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);
