import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Serves a folder on loopback and gives its address. Port 0 takes any free port. */
export async function serve(dir: string, port: number): Promise<string> {
  const server = createServer(sirv(dir, { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
