// The calls that the module makes. crates/web/src/host.rs has the other side.

/**
 * What answers a call of each name. An answer is bytes or JSON, or a promise of either.
 * @typedef {Record<string, (argument: any, bytes: Uint8Array) => unknown>} Handlers
 */

/** A thread has one instance, which makes one call at a time. */
export const call = {
  /** @type {Handlers} */
  handlers: {},
  /** @type {unknown} */
  answer: null,
  /** Suspends the instance, or lets it go on. */
  wait: () => {},
};

const encoder = new TextEncoder();

/** @type {(name: string, argument: string, bytes: Uint8Array) => void} */
export function begin_a_call(name, argument, bytes) {
  // The bytes are a view of the instance's memory.
  call.answer = call.handlers[name](JSON.parse(argument), bytes.slice());
}

export function wait_for_the_call() {
  call.wait();
}

export function answer_to_the_call() {
  return call.answer instanceof Uint8Array ? call.answer : encoder.encode(JSON.stringify(call.answer ?? null));
}
