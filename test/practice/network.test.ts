import { expect, test } from "vitest";
import { seatedTable } from "./probe.ts";

const CHANNEL = "system.armor-grade";
const jitter = (random) => random() * 200;

test("a seed replays exactly, and another seed does not", async () => {
  const play = async (seed) => {
    const { table, gm, player } = await seatedTable(14, { seed, latency: jitter });
    for (const tab of [gm, player, gm, player]) void tab.globals.ui.chat.processMessage("/r 3d6");
    await table.settle();
    return table.server.snapshot();
  };
  expect(await play(7)).toEqual(await play(7));
  expect(await play(7)).not.toEqual(await play(8));
});

test("a tab that joins amid writes gets each once, in order", async () => {
  const { table, gm } = await seatedTable(14, { latency: jitter });
  const sent = Array.from({ length: 40 }, (_, index) => String(index));
  let late;
  for (const content of sent) {
    void gm.globals.ChatMessage.create({ content });
    if (content === "20") late = table.open("gm");
    await table.advance(20);
  }
  await table.settle();
  expect(late.game.messages.map(({ content }) => content)).toEqual(sent);
  expect(table.errors).toEqual([]);
});

test("two writes from one reading lose one, as in Foundry", async () => {
  const { table, actor } = await seatedTable(14, { latency: jitter });
  const other = (await table.join("gm2")).game.actors.get(actor.id);
  for (const copy of [actor, other]) void copy.update({ "system.health.value": copy.system.health.value - 5 });
  await table.settle();
  expect([actor.system.health.value, other.system.health.value]).toEqual([15, 15]);
});

test("an emit reaches the others with its sender, and a query to oneself comes behind earlier broadcasts", async () => {
  const { table, gm, player } = await seatedTable(14, { latency: (_, tab) => (tab.name.startsWith("gm") ? 100 : 1) });
  const heard = [];
  gm.game.socket.on(CHANNEL, (word, sender) => heard.push([word, sender]));
  gm.globals.CONFIG.queries.echo = () => heard.push("query");
  gm.game.socket.emit(CHANNEL, "mine");
  void gm.game.user.query("echo", {}).then((answer) => heard.push(answer));
  player.game.socket.emit(CHANNEL, "theirs");
  await table.settle();
  expect(heard).toEqual([["theirs", player.game.user.id], "query", 2]);
});

test("a frozen tab catches up, a disconnected one does not, and a closed one's last write is stored", async () => {
  const { table, gm, player, actor } = await seatedTable(14, { latency: jitter });
  const frozen = await table.join("gm2");
  frozen.freeze();
  player.disconnect();
  void player.globals.ChatMessage.create({ content: "held back" });
  const write = actor.update({ name: "Changed" });
  await table.advance(0);
  gm.close();
  await expect(table.run(write)).rejects.toThrow("never settle");
  expect([frozen.game.actors.get(actor.id).name, table.server.snapshot().ChatMessage]).toEqual(["Raider", undefined]);
  frozen.thaw();
  player.reconnect();
  await table.settle();
  expect([frozen, player].map(({ game }) => game.actors.get(actor.id).name)).toEqual(["Changed", "Raider"]);
  expect([frozen.game.messages.size, frozen.game.users.activeGM.name]).toEqual([1, "gm2"]);
});
