/** A check creates and replaces things only through its sandbox, so that `close` can undo all of it. */
import { t } from "../utils/i18n.ts";
import { present, Skip, unchecked } from "./check.ts";
import { markedId, sweep } from "./sweep.ts";

export interface Placed {
  token: TokenDocument.Implementation;
  /** The unlinked token's own actor. */
  actor: Actor.Implementation;
  base: Actor.Implementation;
}

export class Sandbox {
  readonly name = t("SelfCheck.name");
  readonly #undoings: (() => Promise<unknown>)[] = [];
  #scene: Scene.Implementation | undefined;
  #closed = false;

  /** A check that ran out of time may still be running, and must create nothing more. */
  #requireOpen(): void {
    if (this.#closed) throw new Error(t("SelfCheck.tooSlow"));
  }

  newId(): string {
    this.#requireOpen();
    return markedId();
  }

  /** Has `close` run `undo`, newest first. Calling the returned function runs it earlier. It runs only once. */
  defer(undo: () => unknown): () => Promise<unknown> {
    this.#requireOpen();
    let done: Promise<unknown> | undefined;
    const once = () => (done ??= Promise.resolve().then(undo));
    this.#undoings.unshift(once);
    return once;
  }

  /** Replaces a property of an object while `action` runs. */
  async swapping<Result>(owner: object, key: string, value: unknown, action: () => Promise<Result>): Promise<Result> {
    const own = Object.getOwnPropertyDescriptor(owner, key);
    const restore = this.defer(() =>
      own ? Object.defineProperty(owner, key, own) : Reflect.deleteProperty(owner, key),
    );
    Object.defineProperty(owner, key, { value, configurable: true, writable: true });
    return action().finally(restore);
  }

  on<Hook extends Hooks.HookName>(hook: Hook, listener: Hooks.Function<Hook>): void {
    this.defer(() => Hooks.off(hook, listener));
    Hooks.on(hook, listener);
  }

  async actor(data: object = {}): Promise<Actor.Implementation> {
    const source = unchecked({ _id: this.newId(), name: this.name, type: "npc", ...data });
    const [actor] = await Actor.implementation.createDocuments([source], { keepId: true });
    return present(actor, "Actor");
  }

  /** The sandbox's scene. It is neither active nor in the navigation bar, so that no player is shown it. */
  async scene(): Promise<Scene.Implementation> {
    const source = { _id: this.newId(), name: this.name, active: false, navigation: false };
    return (this.#scene ??= present(await Scene.create(source, { keepId: true }), "Scene"));
  }

  /** Shows this user the sandbox's scene, until `close` restores their scene, selection and targets. */
  async visit(): Promise<void> {
    const home = canvas.ready ? canvas.scene : null;
    if (!home) throw new Skip("noCanvas");
    const controlled = canvas.tokens?.controlled.map(({ id }) => id) ?? [];
    const targets = [...game.user.targets].map(({ id }) => id);
    this.defer(async () => {
      await home.view();
      for (const id of controlled) canvas.tokens?.get(id)?.control({ releaseOthers: false });
      for (const id of targets) canvas.tokens?.get(id)?.setTarget(true, { releaseOthers: false });
    });
    await (await this.scene()).view();
  }

  /** An unlinked token of a new actor, or of this one. */
  async token(of?: Actor.Implementation): Promise<Placed> {
    const base = of ?? (await this.actor());
    const scene = await this.scene();
    const source = { name: this.name, actorId: base.id, actorLink: false, x: 1000 + 200 * scene.tokens.size, y: 1000 };
    const token = present((await scene.createEmbeddedDocuments("Token", [source]))?.[0], "Token");
    return { token, actor: present(token.actor, "Token#actor"), base };
  }

  /** A combat in this order, not yet begun. */
  async combat(...creatures: Placed[]): Promise<Combat.Implementation> {
    const source = { _id: this.newId(), scene: (await this.scene()).id, active: false };
    const combat = present(await Combat.create(source, { keepId: true }), "Combat");
    for (const [index, creature] of creatures.entries()) await this.join(combat, creature, 10 - index);
    return combat;
  }

  async join(combat: Combat.Implementation, { token, base }: Placed, initiative: number): Promise<void> {
    const source = { tokenId: token.id, sceneId: token.parent?.id, actorId: base.id, initiative };
    await combat.createEmbeddedDocuments("Combatant", [source]);
  }

  /** Posts a message that is whispered to this user. */
  async message(data: object): Promise<ChatMessage.Implementation> {
    const source = unchecked({ _id: this.newId(), whisper: [game.user.id], ...data });
    const [message] = await ChatMessage.createDocuments([source], { keepId: true });
    return present(message, "ChatMessage");
  }

  /** Undoes all that the check did. Resolves to the errors of any steps that failed. */
  async close(): Promise<unknown[]> {
    this.#closed = true;
    const errors: unknown[] = [];
    for (const undo of this.#undoings) await undo().catch((error: unknown) => errors.push(error));
    return [...errors, ...(await sweep())];
  }
}
