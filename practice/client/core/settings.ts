import { deepClone, equal, type Data, type Loose } from "../../shared/objects.ts";
import { DataField } from "../data/fields.ts";
import { guarded } from "./hooks.ts";
import { sendWrite } from "./socket.ts";

const stored = new Map<string, unknown>();

function definition(namespace: string, key: string): Data {
  const found = settings.settings.get(`${namespace}.${key}`);
  if (!found) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return found;
}

export function storeSetting({ _id, value }: Data): void {
  const changed = !equal(stored.get(_id), value);
  stored.set(_id, value);
  const found = settings.settings.get(_id);
  if (changed && found?.onChange) guarded(_id, () => found.onChange(settings.get(found.namespace, found.key)));
}

export const settings = {
  settings: new Map<string, Data>(),
  menus: new Map<string, Data>(),

  register(namespace: string, key: string, data: Data): void {
    settings.settings.set(`${namespace}.${key}`, { scope: "client", ...data, namespace, key });
  },

  registerMenu(namespace: string, key: string, data: Data): void {
    settings.menus.set(`${namespace}.${key}`, { ...data, namespace, key });
  },

  get(namespace: string, key: string): Loose {
    const { type, default: initial } = definition(namespace, key);
    const id = `${namespace}.${key}`;
    const value = deepClone(stored.has(id) ? stored.get(id) : initial);
    if (type instanceof DataField) return type.initialize(type.clean(value));
    if (type?.defineSchema) return new type(value ?? {});
    return [String, Number, Boolean].includes(type) && value !== undefined && value !== null ? type(value) : value;
  },

  async set(namespace: string, key: string, given: Loose): Promise<Loose> {
    const { type, scope } = definition(namespace, key);
    let value = type?.defineSchema ? new type(given.toObject?.() ?? given).toObject() : given;
    if (type instanceof DataField) type.check((value = type.clean(deepClone(value))));
    const data = [{ _id: `${namespace}.${key}`, value }];
    if (scope !== "world") data.forEach(storeSetting);
    else {
      const options = { keepId: true };
      await sendWrite({ action: "create", documentName: "Setting", parentUuid: null, pack: null, data, options });
    }
    return settings.get(namespace, key);
  },
};
