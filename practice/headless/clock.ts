export interface Task {
  time: number;
  run(): void;
  /** A repeating timer never ends, so waiting for quiet ignores it. */
  repeats: boolean;
}

const PATIENCE = 3_600_000;

/** Lets every promise that can settle do so. */
const drain = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

/** Virtual time. Tasks run one at a time, by time and then in the order that they were set. */
export class Clock {
  readonly #tasks: Task[] = [];

  constructor(public now: number) {}

  at(time: number, run: () => void, repeats = false): Task {
    const task = { time, run, repeats };
    this.#tasks.splice(this.#tasks.findLastIndex((other) => other.time <= time) + 1, 0, task);
    return task;
  }

  /** Puts tasks ahead of all that wait. */
  first(runs: (() => void)[]): void {
    this.#tasks.unshift(...runs.map((run) => ({ time: this.now, run, repeats: false })));
  }

  cancel(task: Task): void {
    const index = this.#tasks.indexOf(task);
    if (index >= 0) this.#tasks.splice(index, 1);
  }

  async #runWhile(more: () => boolean, patience = PATIENCE): Promise<void> {
    const limit = this.now + patience;
    await drain();
    while (more()) {
      const task = this.#tasks.shift();
      if (!task) throw new Error("The promise can never settle: no message or timer is left.");
      if (task.time > limit) throw new Error("The table is still busy after an hour of virtual time.");
      this.now = Math.max(this.now, task.time);
      task.run();
      await drain();
    }
  }

  async run<T>(promise: T | PromiseLike<T>): Promise<T> {
    let pending = true;
    const done = () => void (pending = false);
    Promise.resolve(promise).then(done, done);
    await this.#runWhile(() => pending);
    return promise;
  }

  settle(): Promise<void> {
    return this.#runWhile(() => this.#tasks.some((task) => !task.repeats));
  }

  async advance(milliseconds: number): Promise<void> {
    const end = this.now + milliseconds;
    await this.#runWhile(() => (this.#tasks[0]?.time ?? Infinity) <= end, Infinity);
    this.now = Math.max(this.now, end);
  }
}
