import { host } from "./globals.ts";

/** What promises, JSON, Handlebars and test runners ask of any object. */
const PROBES = /^(then|toJSON|toHTML|length|nodeType|tagName|asymmetricMatch|inspect|_isMockFunction|[$@]{2}.*)$/;

export function lacks(member: string): never {
  const error = new Error(`The practice table has no ${member}: see docs/foundry.md.`);
  host.report("missing", error.stack ?? error.message);
  throw error;
}

/** Reading a member that the object lacks throws, unless Foundry is known to lack it too. */
export function strict<T extends object>(name: string, object: T, absent: string[] = []): T {
  return new Proxy(object, {
    get(target, key, receiver) {
      if (typeof key === "symbol" || key in target) return Reflect.get(target, key, receiver);
      return PROBES.test(key) || absent.includes(key) ? undefined : lacks(`${name}.${key}`);
    },
  });
}

/** The same for every instance of a class. Only a failed lookup reaches the proxy. */
export function strictInstances(type: { prototype: object }, name: string, absent?: string[]): void {
  const inherited = Object.create(Object.getPrototypeOf(type.prototype));
  Object.setPrototypeOf(type.prototype, strict(name, inherited, absent));
}
