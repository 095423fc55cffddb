// This thread's instance of the module.
import * as bindings from "./bindings.js";
import { faultOf } from "./errors.js";
import { call } from "./host.js";

/** @import { Handlers } from "./host.js" */

/** The bytes for the local variables of a suspended call and of its callers. */
const ROOM = 1 << 20;
/** Two of Asyncify's states. */
const RUNNING = 0;
const REWINDING = 2;

/** The module's exports, with those that Asyncify adds. @type {any} */
let wasm = null;
let room = 0;

/** @param {WebAssembly.Module} module */
export async function instantiate(module) {
  if (wasm === null) {
    wasm = await bindings.default({ module_or_path: module });
    room = bindings.prepare(ROOM);
    // Asyncify reads there where the rest of its room begins and ends.
    new Uint32Array(wasm.memory.buffer, room, 2).set([room + 8, room + ROOM]);
    call.wait = suspendOrGoOn;
  }
}

function suspendOrGoOn() {
  if (wasm.asyncify_get_state() === REWINDING) {
    wasm.asyncify_stop_rewind();
  } else if (call.answer instanceof Promise) {
    wasm.asyncify_start_unwind(room);
  }
}

/**
 * Calls the module, whose own calls must be answered at once.
 * @type {<T>(handlers: Handlers, work: () => T) => T}
 */
export function withHandlers(handlers, work) {
  let words = "";
  call.handlers = { ...handlers, fault: (text) => (words = text) };
  try {
    return work();
  } catch (error) {
    throw error instanceof WebAssembly.RuntimeError ? faultOf(words || error.message) : error;
  }
}

/**
 * Has the module serve one request, and suspends it whenever an answer is a promise.
 * @param {Handlers} handlers
 */
export async function serve(handlers) {
  for (;;) {
    withHandlers(handlers, bindings.serve);
    if (wasm.asyncify_get_state() === RUNNING) {
      return;
    }
    wasm.asyncify_stop_unwind();
    call.answer = await call.answer;
    wasm.asyncify_start_rewind(room);
  }
}
