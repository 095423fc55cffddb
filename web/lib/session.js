// A worker that serves requests, one at a time.
import { LinesmithError } from "./errors.js";
import { compiled, cores, startAThread } from "./platform.js";

/** @import { Handlers } from "./host.js" */
/** @import { Thread } from "./platform.js" */

/**
 * The worker waits for the answers of the handlers in `asked`, and not for those in `told`.
 * @typedef {{ caller: "site" | "package", request: unknown, attachments?: Uint8Array[], threads?: number,
 *   signal?: AbortSignal, asked?: Handlers, told: Handlers }} Request
 */

export class Session {
  /** @type {Thread | null} */
  #thread = null;
  /** @type {(message: any) => void} */
  #hear = () => {};
  /** @type {(error: unknown) => void} */
  #fail = () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * Serves a request, after those before it. If a handler throws, so does this, and the worker is replaced.
   * @param {Request} request
   */
  serve(request) {
    const served = this.#queue.then(() => this.#serve(request));
    this.#queue = served.catch(() => {});
    return served;
  }

  /** Asks the work in hand to stop. */
  stop() {
    this.#thread?.send(["stop"]);
  }

  /**
   * Ends the worker at once. A request in hand fails with this.
   * @param {unknown} [reason]
   */
  end(reason) {
    this.#thread?.end();
    this.#thread = null;
    this.#hear = () => {};
    this.#fail(reason);
  }

  /** @param {Request} request */
  async #serve({ caller, request, attachments = [], threads = cores(), signal, asked = {}, told }) {
    const thread = (this.#thread ??= this.#start(await compiled()));
    thread.keepAlive(true);
    const stop = () => this.stop();
    signal?.addEventListener("abort", stop);
    await new Promise((resolve, reject) => {
      this.#fail = reject;
      this.#hear = async ({ name, argument, bytes, hasEnded, failure }) => {
        try {
          if (hasEnded) {
            resolve(null);
          } else if (failure) {
            throw new LinesmithError({ message: failure, code: "system" });
          } else if (name in asked) {
            thread.send(["answer", await asked[name](argument, bytes)]);
          } else {
            told[name](argument, bytes);
          }
        } catch (error) {
          this.end(error);
        }
      };
      thread.send(["serve", { caller, request, attachments, threads, asked: Object.keys(asked), told: Object.keys(told) }]);
      if (signal?.aborted) {
        stop();
      }
    }).finally(() => signal?.removeEventListener("abort", stop));
    thread.keepAlive(false);
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const thread = startAThread((error) => this.end(error));
    thread.listen((message) => thread === this.#thread && this.#hear(message));
    thread.send(["module", module]);
    return thread;
  }
}
