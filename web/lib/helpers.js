// The threads that run one instance's tasks. crates/web/src/helpers.rs has the other side.
import { startAThread } from "./platform.js";

/** @import { Thread } from "./platform.js" */

/** The most milliseconds that the instance waits, so that it can show its progress and be stopped. */
const PATIENCE = 100;

export class Helpers {
  /** How many may work at once. They are started as they are needed. */
  most = 1;
  /** @type {Thread[]} */
  #idle = [];
  /** Each with the index of its task. @type {Map<Thread, number>} */
  #busy = new Map();
  /** @type {[number, Uint8Array][]} */
  #waiting = [];
  /** Each task's index and its result, as JSON. @type {string[]} */
  #finished = [];
  /** @type {Error | null} */
  #failure = null;
  #wake = () => {};
  #module;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /** @type {(index: number, task: Uint8Array) => void} */
  start(index, task) {
    this.#waiting.push([index, task]);
    this.#handOut();
  }

  /** The results that have come since the last call, in JSON. They stay text, as their numbers can have 64 bits. */
  async finished() {
    if (this.#finished.length === 0 && !this.#failure) {
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, PATIENCE);
        this.#wake = () => resolve(clearTimeout(timer));
      });
    }
    if (this.#failure) {
      throw this.#failure;
    }
    return new TextEncoder().encode(`[${this.#finished.splice(0)}]`);
  }

  /** Forgets every task. A busy thread reads no message, so it is ended. */
  drop() {
    [...this.#busy.keys()].forEach((thread) => thread.end());
    this.#busy.clear();
    [this.#waiting, this.#finished] = [[], []];
  }

  #handOut() {
    for (let next; this.#busy.size < this.most && (next = this.#waiting.shift()); ) {
      const thread = this.#idle.pop() ?? this.#startAThread();
      this.#busy.set(thread, next[0]);
      thread.send(["task", next[1]]);
    }
  }

  #startAThread() {
    const fail = (/** @type {Error} */ error) => {
      this.#failure = error;
      this.#wake();
    };
    const thread = startAThread(fail);
    thread.listen(({ done, failure }) => {
      const index = this.#busy.get(thread);
      if (failure) {
        fail(new Error(failure));
      } else if (this.#busy.delete(thread)) {
        this.#finished.push(`[${index},${done}]`);
        this.#idle.push(thread);
        this.#handOut();
        this.#wake();
      }
    });
    thread.send(["module", this.#module]);
    return thread;
  }
}
