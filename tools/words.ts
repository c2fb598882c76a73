import language from "../lang/en.json" with { type: "json" };

/** The sentence under `ARMOR_GRADE.<key>`, for the commands, which have no Foundry to ask. */
export function say(key: string, values: Record<string, string | number> = {}): string {
  const sentence = key
    .split(".")
    .reduce<unknown>((node, step) => Reflect.get(Object(node), step), language.ARMOR_GRADE);
  return String(sentence).replace(/\{(\w+)\}/g, (_, name: string) => String(values[name]));
}

export function stop(message: string): never {
  console.error(message);
  process.exit(2);
}
