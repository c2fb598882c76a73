const UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/** AP is written in Roman numerals, which have no zero and grow unreadable past XXXIX. */
export const roman = (ap: number): string =>
  ap < 1 || ap > 39 ? String(ap) : "X".repeat(Math.floor(ap / 10)) + UNITS[ap % 10];

/** Reads `AP II`, `II` or `2`, as far as Roman numerals go. */
export function apOf(text: string): number | undefined {
  const rating = text.toUpperCase().replace(/^\s*AP-?|\s/g, "");
  return Array.from({ length: 40 }, (_, ap) => ap).find((ap) => rating === String(ap) || rating === roman(ap));
}
