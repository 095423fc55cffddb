// All that differs between node and a browser.
import { LinesmithError, faultOf } from "./errors.js";

/**
 * One end of a line between two threads.
 * @typedef {{ send: (message: unknown) => void, listen: (hear: (message: any) => void) => void }} Port
 */
/**
 * `keepAlive` says whether the program should wait for the thread before it ends.
 * @typedef {Port & { end: () => void, keepAlive: (isSo: boolean) => void }} Thread
 */

/** A module with one function, which makes a vector. */
const WITH_SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
const NO_SIMD =
  "linesmith needs WebAssembly with SIMD, which is missing or turned off here. " +
  "Use Chrome or Edge 91, Firefox 114, Safari 16.4 or node 20.16, or any later one.";

/** node's own modules. They are not imported, so that a bundler does not look for them. */
const builtIn = globalThis.process?.versions?.node ? globalThis.process.getBuiltinModule : undefined;
export const files = builtIn?.("node:fs/promises");
const threads = builtIn?.("node:worker_threads");

export function cores() {
  return builtIn?.("node:os").availableParallelism() ?? (navigator.hardwareConcurrency || 1);
}

/** @type {Promise<WebAssembly.Module> | null} */
let compiling = null;

/** The module. All threads share its code. */
export function compiled() {
  compiling ??= compile().catch((error) => {
    compiling = null;
    throw error;
  });
  return compiling;
}

async function compile() {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(WITH_SIMD))) {
    throw new LinesmithError({ message: NO_SIMD, code: "system" });
  }
  // As bytes, since a plain host may not know its media type.
  return load(new URL("./linesmith.wasm", import.meta.url), (bytes) => WebAssembly.compile(bytes));
}

/**
 * The file of a preset that is a net.
 * @param {string} name
 */
export function fileOfANet(name) {
  return load(new URL(`./nets/${name}.json`, import.meta.url), async (bytes) => bytes);
}

/**
 * What `take` makes of one of the package's own files.
 * @type {<T>(address: URL, take: (bytes: Uint8Array<ArrayBuffer>) => Promise<T>) => Promise<T>}
 */
async function load(address, take) {
  try {
    if (files) {
      return await take(new Uint8Array(await files.readFile(address)));
    }
    const reply = await fetch(address);
    if (!reply.ok) {
      throw new Error(`status ${reply.status}`);
    }
    return await take(new Uint8Array(await reply.arrayBuffer()));
  } catch (error) {
    const advice = address.pathname.includes("/.vite/") ? ' For Vite, set optimizeDeps: { exclude: ["linesmith"] }.' : "";
    const message = `${address} could not be loaded (${error}). Check that the file is there, and try again.${advice}`;
    throw new LinesmithError({ message, code: "system" });
  }
}

/**
 * Starts worker.js on a new thread.
 * @type {(fail: (error: Error) => void) => Thread}
 */
export function startAThread(fail) {
  if (threads) {
    // The program's own flags, such as --input-type, may not suit a file.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("error", (error) => fail(faultOf(error.message)));
    return {
      send: (message) => worker.postMessage(message),
      listen: (hear) => worker.on("message", hear),
      end: () => worker.terminate(),
      keepAlive: (isSo) => (isSo ? worker.ref() : worker.unref()),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    const message = `a Web Worker could not be started (${event.message ?? "its script did not load"}); load the page again`;
    fail(new LinesmithError({ message, code: "system" }));
  });
  return { ...portOf(worker), end: () => worker.terminate(), keepAlive: () => {} };
}

/**
 * In a worker, the line to the thread that started it.
 * @returns {Port}
 */
export function toTheParent() {
  const port = threads?.parentPort;
  return port
    ? { send: (message) => port.postMessage(message), listen: (hear) => port.on("message", hear) }
    : portOf(/** @type {any} */ (globalThis));
}

/** @type {(end: Worker) => Port} */
function portOf(end) {
  return {
    send: (message) => end.postMessage(message),
    listen: (hear) => end.addEventListener("message", (event) => hear(event.data)),
  };
}
