import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hash } from "../../src/hash.ts";
import { Book } from "../../src/ledger/book.ts";
import { applyChange, editBetween } from "../../src/ledger/change.ts";
import { newLedger, predates, record, replay } from "../../src/ledger/ledger.ts";
import { receiptOf } from "../../src/ledger/receipt.ts";
import { settleHealth } from "../../src/rules/health.ts";
import { stacksOf } from "../../src/rules/statuses.ts";
import { check, whole } from "../rules/support.ts";

const WHOLE = { health: { value: 20, max: 20, necrotic: 0, mended: 0 }, stacks: stacksOf() };
const START = newLedger(WHOLE);

const anyChange = fc.oneof(
  fc.record({
    damage: whole(1, 9),
    necrotic: whole(0, 1),
    stacks: fc.record({ chilled: whole(0, 2), burning: whole(0, 1) }),
  }),
  fc.record({ heal: whole(1, 9) }),
  fc.record({ stacks: fc.record({ chilled: fc.constant(-1) }) }),
);
const numbered = (changes) => changes.map((change, index) => receiptOf(`r${index}`, change));
const played = (changes) => changes.reduce(applyChange, START.baseline);

describe("A ledger", () => {
  test("after an undo stands where the other changes alone would put it", () => {
    check(fc.array(anyChange, { minLength: 1, maxLength: 80, size: "max" }), fc.nat(49), (changes, back) => {
      const index = Math.max(0, changes.length - 1 - back);
      const receipts = numbered(changes);
      const ledger = record(record(START, receipts), [{ ...receipts[index], revision: 1, undone: true }]);
      expect(replay(ledger)).toEqual(played(changes.toSpliced(index, 1)));
    });
  });

  test("never makes a change whose receipt is there", () => {
    check(fc.array(anyChange, { maxLength: 40 }), (changes) => {
      const ledger = record(START, numbered(changes));
      expect(record(ledger, numbered(changes).reverse())).toEqual(ledger);
    });
  });

  test("keeps 50 changes and 100 receipts, and remembers the newest card that it let go", () => {
    const cards = (count, change) =>
      Array.from({ length: count }, (_, index) =>
        receiptOf(`r${index}`, change, { card: { id: "c", posted: index + 1, seal: "" } }),
      );
    const ledger = record(START, cards(60, { heal: 1 }));
    expect([ledger.receipts.length, ledger.folded, predates(10, ledger), predates(11, ledger)]).toEqual([
      50,
      10,
      true,
      false,
    ]);
    expect(record(START, cards(130, { damage: 0, stacks: {}, effects: [] })).receipts).toHaveLength(100);
  });

  test("an edit takes any vitals to any others", () => {
    const vitals = fc
      .tuple(whole(0, 30), whole(1, 30), whole(0, 9), whole(0, 1), whole(0, 3))
      .map(([value, max, necrotic, mended, chilled]) => ({
        health: settleHealth({ value, max, necrotic, mended }),
        stacks: stacksOf({ chilled }),
        effects: [],
      }));
    check(vitals, vitals, (before, after) => {
      expect(applyChange(before, editBetween(before, after))).toEqual(after);
    });
  });

  test("a second hit renews an effect, and clearing leaves one that has no end", () => {
    const [fear, curse] = [
      { id: "fear", turns: 2 },
      { id: "curse", turns: null },
    ];
    const renewed = [{ effects: [fear, curse] }, { turnEnds: true }, { effects: [fear] }];
    expect(played(renewed).effects).toEqual([curse, fear]);
    expect(played([...renewed, { clear: true }]).effects).toEqual([curse]);
  });
});

describe("A book", () => {
  const fresh = { ...WHOLE, ledger: {} };
  const written = (stored, draft) => ({ ...draft, health: { ...stored.health, ...draft.health } });

  test("that saw every write loses no receipt, however stale each writer was", () => {
    check(fc.array(fc.tuple(anyChange, whole(0, 4)), { minLength: 1, maxLength: 70, size: "max" }), (writes) => {
      const history = [fresh];
      const witness = new Book("actor", fresh);
      for (const [index, [change, lag]] of writes.entries()) {
        const seen = history[Math.max(0, history.length - 1 - lag)];
        history.push(written(seen, new Book("actor", seen).draft([receiptOf(`r${index}`, change)], `w${index}`)));
        witness.observe(history.at(-1));
      }
      const { health, stacks } = played(writes.map(([change]) => change));
      const repaired = written(fresh, witness.draft([], "repair"));
      expect(repaired).toMatchObject({ health, stacks });
      witness.observe(repaired);
      expect(witness.ahead).toBe(false);
    });
  });

  test("that began at a stale write takes the order that a repair gives", () => {
    const write = (book, receipts, stamp) => written(fresh, book.draft(receipts, stamp));
    const [healed, hurt] = [{ heal: 1 }, { damage: 9 }].map((change, index) =>
      write(new Book("actor", fresh), [receiptOf(`r${index}`, change)], `w${index}`),
    );
    const crossing = write(new Book("actor", healed), [], "crossing");
    const [elder, joiner] = [new Book("actor", healed), new Book("actor", hurt)];
    for (const page of [hurt, crossing]) elder.observe(page);
    joiner.observe(crossing);
    joiner.observe(write(elder, [], "repair"));
    expect([joiner.ahead, replay(joiner.ledger).health.value]).toEqual([false, 11]);
  });

  test("keeps an edit that the very first write crossed, whatever is written next", () => {
    const witness = new Book("actor", { ...fresh, health: { ...fresh.health, value: 15 } });
    const first = written(fresh, new Book("actor", fresh).draft([receiptOf("r0", { damage: 1 })], "w0"));
    const next = written(fresh, new Book("actor", first).draft([receiptOf("r1", { damage: 2 })], "w1"));
    for (const page of [first, next]) witness.observe(page);
    expect([witness.ahead, replay(witness.ledger).health.value]).toEqual([true, 12]);
  });

  test("that saw the last of two edits outranks one that saw only the first", () => {
    const first = written(fresh, new Book("actor", fresh).draft([], "w0"));
    const [to15, to18] = [15, 18].map((value) => ({ ...first, health: { ...first.health, value } }));
    const stale = written(fresh, new Book("actor", to15).draft([], "w1"));
    const [witness, joiner] = [new Book("actor", to18), new Book("actor", stale)];
    witness.observe(stale);
    joiner.observe(written(fresh, joiner.draft([receiptOf("hit", { damage: 1 })], "w2")));
    joiner.observe(written(fresh, witness.draft([], "crossing")));
    expect(replay(joiner.ledger).health.value).toBe(17);
  });

  test("that began at a stale write puts what a repair restores before its own later changes", () => {
    const first = written(fresh, new Book("actor", fresh).draft([], "w0"));
    const hurt = written(fresh, new Book("actor", first).draft([receiptOf("hit", { damage: 9 })], "w1"));
    const stale = written(fresh, new Book("actor", first).draft([], "w2"));
    const [elder, joiner] = [new Book("actor", hurt), new Book("actor", stale)];
    elder.observe(stale);
    joiner.observe(written(fresh, joiner.draft([receiptOf("heal", { heal: 5 })], "w3")));
    joiner.observe(written(fresh, elder.draft([receiptOf("last", { damage: 1 })], "crossing")));
    expect(joiner.ledger.receipts.map(({ id }) => id)).toEqual(["hit", "heal", "last"]);
  });

  test("takes another creature's ledger, or a damaged one, as none", () => {
    const hurt = written(fresh, new Book("base", fresh).draft([receiptOf("hit", { damage: 8 })], "w"));
    for (const book of [
      new Book("token", hurt),
      new Book("base", { ...hurt, ledger: { ...hurt.ledger, receipts: "x" } }),
    ]) {
      expect([book.ledger.receipts, replay(book.ledger).health.value]).toEqual([[], 12]);
    }
  });

  test("records a new maximum, so that undo plays within it", () => {
    const hit = receiptOf("hit", { damage: 8 });
    const hurt = written(fresh, new Book("actor", fresh).draft([hit], "w"));
    const book = new Book("actor", { ...hurt, health: { ...hurt.health, max: 15 } });
    expect(book.draft([{ ...hit, revision: 1, undone: true }], "undo").health.value).toBe(15);
  });
});

test("digests are as saved worlds hold them", () => {
  expect(hash({ title: "Pump Shotgun" })).toMatchInlineSnapshot(`"bfaf7a5d930fbcb0"`);
});
