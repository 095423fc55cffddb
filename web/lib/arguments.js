// A function's arguments, as the module takes them. crates/web/src/arguments.rs has the other side.
import { LinesmithError, badValue } from "./errors.js";
import { files } from "./platform.js";
import { checkpointIn } from "./results.js";

/** @import { Diagnostic } from "./errors.js" */

/** The method by which a `Player` gives its text. */
export const ENCODE = Symbol("encode");
/** What a name must have to be a path. */
const OF_A_PATH = /[./\\]/;

/** @param {Diagnostic} warning */
export function warnOnTheConsole({ message }) {
  console.warn(`linesmith: ${message}`);
}

/**
 * `source` is the player or the run that the function is about, if it has one.
 * @type {(source: unknown[], options: object) => Promise<{ fields: object, attachments: Uint8Array[] }>}
 */
export async function argumentsOf(source, options) {
  /** @type {Uint8Array[]} */
  const attachments = [];
  /** @type {(name: string, content: Uint8Array | string) => [string, number]} */
  const attach = (name, content) => [
    name,
    attachments.push(typeof content === "string" ? new TextEncoder().encode(content) : content) - 1,
  ];

  /** @type {(name: string, bytes: Uint8Array) => object} */
  const fileOf = (name, bytes) => ({ file: attach(name, checkpointIn(parsed(bytes)) ?? bytes) });

  /** @param {any} given */
  async function sourceOf(given) {
    const checkpoint = checkpointIn(given);
    if (checkpoint) {
      return { file: attach("the run", checkpoint) };
    } else if (typeof given === "string" && given.trimStart().startsWith("{")) {
      return fileOf("the text", new TextEncoder().encode(given));
    } else if (typeof given === "string" || given instanceof URL) {
      return OF_A_PATH.test(String(given)) ? fileOf(String(given), await read(given)) : { preset: given };
    } else if (given instanceof Uint8Array || given instanceof ArrayBuffer) {
      return fileOf("the file", new Uint8Array(given));
    } else if (given?.[ENCODE]) {
      return { player: attach("the player", given[ENCODE]()) };
    } else if (typeof given === "object" && given !== null && !(given instanceof Promise)) {
      return { file: attach("the weights", JSON.stringify(plain(given, "a weight"))) };
    }
    const advice = given instanceof Promise ? "await it first" : "give a preset's name, an object of weights, a Player or a Run";
    throw badValue(`${String(given)} is no player; ${advice}`);
  }

  const { start, opponent, ...settings } = /** @type {Record<string, unknown>} */ (options);
  const fields = {
    source: source.length > 0 ? await sourceOf(source[0]) : null,
    start: start == null ? null : await sourceOf(start),
    opponent: opponent == null ? null : await sourceOf(opponent),
    options: Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, plain(value, name)])),
  };
  return { fields, attachments };
}

/**
 * The data in a file, if that is JSON.
 * @param {Uint8Array} bytes
 */
function parsed(bytes) {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

/**
 * The options of a call, which are an object.
 * @type {<T>(options: T) => T}
 */
export function checked(options) {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw badValue(`the options are ${JSON.stringify(options)}; give an object, as in { board: "10x20" }`);
  }
  for (const [name, value] of Object.entries(options).filter(([, value]) => value !== undefined)) {
    if (name === "signal" && !(value instanceof AbortSignal)) {
      throw badValue("signal is no AbortSignal; give a controller's signal");
    } else if (["onWarning", "onGeneration"].includes(name) && typeof value !== "function") {
      throw badValue(`${name} is no function; give one, or leave it out`);
    }
  }
  return options;
}

/**
 * The value as JSON can hold it. That would turn NaN into null, and leave a function out.
 * @type {(value: any, what: string) => unknown}
 */
export function plain(value, what) {
  if (["function", "symbol"].includes(typeof value) || (typeof value === "number" && !Number.isFinite(value))) {
    throw badValue(`${what} is ${typeof value === "number" ? `${value}; give a finite number` : `a ${typeof value}; give a value`}`);
  } else if (typeof value !== "object" || value === null) {
    return typeof value === "bigint" ? String(value) : (value ?? null);
  } else if (Symbol.iterator in value && !(value instanceof Map)) {
    return Array.from(value, (item) => plain(item, what));
  }
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return Object.fromEntries(entries.map(([key, item]) => [key, plain(item, what)]));
}

/**
 * The bytes of a file, or of the checkpoint in a run's folder.
 * @param {string | URL} path
 */
async function read(path) {
  if (!files) {
    throw badValue(`${path} is a path, which only node can read; fetch the file, and give its text or its bytes`);
  }
  try {
    return await files.readFile((await files.stat(path)).isDirectory() ? `${await files.realpath(path)}/checkpoint.bin` : path);
  } catch (error) {
    const message = `${path} cannot be read (${/** @type {Error} */ (error).message}); name a weights file or a run's folder`;
    throw new LinesmithError({ message, code: "not-found" });
  }
}
