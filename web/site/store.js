// The runs that this browser keeps. crates/web/src/site.rs has the other side.
//
// A run that the browser will not keep stays in this tab's memory, and the page says so.
import { Problem, trouble } from "../studio/page/problem.js";

/**
 * When a checkpoint was saved, in milliseconds, and its size.
 * @typedef {[number, number]} Stamp
 */

/** Other sites may share the host. */
const NAME = "linesmith";
/** Both are by the run's name. The stamps are apart, so that listing reads no checkpoint. */
const TABLES = ["stamps", "checkpoints"];
const SAVE_IT = "Download a run's checkpoint before you close this tab.";
const REFUSED = `This browser does not let the site store runs, so they last only as long as this tab. ${SAVE_IT}`;
const FULL = `This browser's store is full or has failed, so new work lasts only as long as this tab. Delete some runs. ${SAVE_IT}`;

/** The runs whose last save is only here. @type {Map<string, { stamp: Stamp, bytes: Uint8Array }>} */
const unsaved = new Map();
/** Those that this tab has claimed. @type {Set<string>} */
const claimed = new Set();

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open(NAME, 1);
  request.onupgradeneeded = () => TABLES.forEach((table) => request.result.createObjectStore(table));
  return resultOf(request);
}

const database = await open().catch(() => null);

function reportTrouble() {
  trouble.set(database === null ? REFUSED : unsaved.size > 0 ? FULL : "");
}
reportTrouble();
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());

/**
 * Does `work` on the two tables, all of it or none.
 * @type {<T>(mode: IDBTransactionMode, work: (...tables: IDBObjectStore[]) => Promise<T>) => Promise<T>}
 */
async function transact(mode, work) {
  if (database === null) {
    throw new Error("there is no store");
  }
  const transaction = database.transaction(TABLES, mode);
  const ending = new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  const result = await work(...TABLES.map((table) => transaction.objectStore(table)));
  if ((await ending).type === "abort") {
    throw transaction.error;
  }
  return result;
}

/** @type {(table: number, name: string) => Promise<any>} */
function stored(table, name) {
  return transact("readonly", (...tables) => resultOf(tables[table].get(name))).catch(() => undefined);
}

export async function names() {
  const keys = await transact("readonly", (stamps) => resultOf(stamps.getAllKeys())).catch(() => []);
  return [...new Set([...keys.map(String), ...unsaved.keys()])];
}

/** @type {(name: string) => Promise<Stamp | undefined>} */
export async function stampOf(name) {
  return unsaved.get(name)?.stamp ?? stored(0, name);
}

/** @type {(name: string) => Promise<Uint8Array<ArrayBuffer> | undefined>} */
export async function read(name) {
  return unsaved.get(name)?.bytes ?? stored(1, name);
}

/** @param {string} name */
export async function isInTraining(name) {
  const locks = await navigator.locks?.query().catch(() => null);
  return claimed.has(name) || (locks?.held ?? []).some((lock) => lock.name === `${NAME}:${name}`);
}

/** The right to write one run. */
export class Claim {
  /** The stamp that the store had when this last looked. @type {Stamp | undefined} */
  #known;
  #unlock = () => {};

  /**
   * It gives null if another has the run. The browser takes a closed tab's locks away.
   * @param {string} name
   */
  static async of(name) {
    if (claimed.has(name)) {
      return null;
    }
    claimed.add(name);
    const claim = new Claim(name);
    if (!(await claim.#lock())) {
      claimed.delete(name);
      return null;
    }
    claim.#known = await stored(0, name);
    return claim;
  }

  /**
   * That of a new run with this seed.
   * @param {string} seed
   */
  static async ofANewRun(seed) {
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? `run-${seed}` : `run-${seed}-${copy}`;
      const claim = await Claim.of(name);
      if (claim && !(await stampOf(name))) {
        return claim;
      }
      claim?.release();
    }
  }

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** A page over plain HTTP has no locks. Then only `save` keeps two tabs apart. */
  #lock() {
    return new Promise((resolve) => {
      /** @param {Lock | null} lock */
      const hold = (lock) => {
        resolve(lock !== null);
        return lock && new Promise((unlock) => (this.#unlock = () => unlock(null)));
      };
      const request = navigator.locks?.request(`${NAME}:${this.name}`, { ifAvailable: true }, hold);
      (request ?? Promise.reject()).catch(() => resolve(true));
    });
  }

  release() {
    claimed.delete(this.name);
    this.#unlock();
  }

  /** @param {Uint8Array} bytes */
  async save(bytes) {
    const last = (unsaved.get(this.name)?.stamp ?? this.#known)?.[0] ?? 0;
    /** @type {Stamp} */
    const stamp = [Math.max(Date.now(), last + 1), bytes.length];
    try {
      await transact("readwrite", async (stamps, checkpoints) => {
        if (String(await resultOf(stamps.get(this.name))) !== String(this.#known)) {
          throw new Problem(`another tab has changed ${this.name}; go on with it there`);
        }
        checkpoints.put(bytes, this.name);
        stamps.put(stamp, this.name);
      });
      this.#known = stamp;
      unsaved.delete(this.name);
    } catch (error) {
      if (error instanceof Problem) {
        throw error;
      }
      unsaved.set(this.name, { stamp, bytes });
    }
    reportTrouble();
  }
}

/** @param {string} name */
export async function claimOrRefuse(name) {
  const claim = await Claim.of(name);
  if (!claim) {
    throw new Problem(`${name} is in training, perhaps in another tab; stop it first`);
  }
  return claim;
}

/**
 * Deletes a run, and tries again to keep those that there was no room for.
 * @param {string} name
 */
export async function remove(name) {
  const claim = await claimOrRefuse(name);
  try {
    await (database && transact("readwrite", async (...tables) => tables.forEach((table) => table.delete(name))));
    unsaved.delete(name);
  } catch (error) {
    throw new Problem(`${name} could not be deleted (${error}); load the page again`);
  } finally {
    claim.release();
  }
  for (const [other, { bytes }] of [...unsaved]) {
    const own = await Claim.of(other);
    await own?.save(bytes).finally(() => own.release());
  }
  reportTrouble();
}
