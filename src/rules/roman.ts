const UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];

/** AP is written in Roman numerals, which have no zero and grow unreadable past XXXIX. */
export const roman = (ap: number): string =>
  ap < 1 || ap > 39 ? String(ap) : "X".repeat(Math.floor(ap / 10)) + UNITS[ap % 10];
