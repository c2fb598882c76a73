import type { Data, Loose } from "../../shared/objects.ts";
import type { Notice, Request, Write } from "../../shared/protocol.ts";
import { game, host, ui } from "./globals.ts";
import { Hooks } from "./hooks.ts";
import { escapeHTML } from "./utils.ts";

type Listener = (...values: Loose[]) => void;
type World = Extract<Notice, { type: "world" }>;
type ApplyWrite = (write: Write, userId: string) => Data[];

const listeners = new Map<string, Listener[]>();
const answers = new Map<number, { resolve: Listener; reject?: Listener }>();
let lastId = 0;
let handle: (notice: Notice) => void;

const send = (request: Request): void => host.send(JSON.stringify(request));

function fire(event: string, ...values: unknown[]): void {
  for (const listener of listeners.get(event) ?? []) listener(...values);
}

export const socket = {
  connected: true,
  on(event: string, listener: Listener): void {
    listeners.set(event, [...(listeners.get(event) ?? []), listener]);
  },
  off(event: string, listener: Listener): void {
    listeners.set(event, listeners.get(event)?.filter((other) => other !== listener) ?? []);
  },
  /** Reaches every other connection. */
  emit(channel: string, payload: unknown): void {
    send({ type: "emit", channel, payload });
  },
};

/** Resolves to the documents written, once the write has been applied on this client. */
export function sendWrite(write: Write): Promise<Loose[]> {
  return new Promise((resolve, reject) => {
    answers.set(++lastId, { resolve, reject });
    send({ type: "write", id: lastId, write });
  });
}

/** `CONFIG.queries`. */
export const queries: Record<string, (data: Loose) => unknown> = {};

export function sendQuery(userId: string, name: string, data: unknown): Promise<unknown> {
  return new Promise((resolve) => {
    if (!(name in queries)) throw new Error(`The query "${name}" is not registered.`);
    answers.set(++lastId, { resolve });
    send({ type: "query", id: lastId, userId, name, data });
  });
}

function takeAnswer(id = 0): { resolve: Listener; reject?: Listener } | undefined {
  const answer = answers.get(id);
  answers.delete(id);
  return answer;
}

function receive(notice: Notice, apply: ApplyWrite): void {
  switch (notice.type) {
    case "write": {
      const documents = apply(notice.write, notice.userId);
      return takeAnswer(notice.id)?.resolve(documents);
    }
    case "refusal":
      ui.notifications.error(escapeHTML(notice.message));
      return takeAnswer(notice.id)?.reject?.(new Error(notice.message));
    case "answer":
      return takeAnswer(notice.id)?.resolve(notice.result);
    case "query": {
      const answer = async () => queries[notice.name]!(notice.data);
      return void answer().then((result) => send({ type: "answer", query: notice.query, result }));
    }
    case "emit":
      return fire(notice.channel, notice.payload, notice.userId);
    case "presence": {
      const user = game.users.get(notice.userId);
      if (user.isSelf) return;
      user.active = notice.active;
      return void Hooks.callAll("userConnected", user, notice.active);
    }
    default:
      socket.connected = notice.type === "connect";
      fire(notice.type);
  }
}

/** Fetches the world. What is broadcast while the client loads waits until `catchUp` is called. */
export function connect(apply: ApplyWrite): Promise<World & { catchUp: () => void }> {
  const backlog: Notice[] = [];
  const catchUp = (): void => {
    handle = (notice) => receive(notice, apply);
    backlog.splice(0).forEach(handle);
  };
  return new Promise((resolve) => {
    handle = (notice) => (notice.type === "world" ? resolve({ ...notice, catchUp }) : backlog.push(notice));
    host.listen((text) => handle(JSON.parse(text)));
    send({ type: "join" });
  });
}
