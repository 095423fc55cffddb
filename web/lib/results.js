// What training and measuring give.

/**
 * A mean with its 95% interval. With `capped` games, it is only a lower bound.
 * @typedef {{ mean: number | null, interval: [number, number] | null, method: "estimate" | "games",
 *   samples: number, capped: number }} Score
 */
/**
 * A row of the run's history. The manual's page on saved files has its other keys.
 * @typedef {{ generation: number, pieces: number, best: number, median: number } & Record<string, unknown>} Generation
 */
/**
 * The keys of `linesmith eval --json`, in camel case, and each game's score.
 * @typedef {{ meanLines?: number | null, meanPoints?: number | null, meanAttack?: number | null,
 *   interval?: [number, number] | null, perGame: number[] | null, seed: number } & Record<string, any>} Evaluation
 */

/** A run, as it stood when training ended. It is a player too, wherever one is taken. */
export class Run {
  /** @type {{ rules?: object, search?: object }} */
  #game;

  /**
   * Only `train` and `resume` make one.
   * @param {any} facts
   * @param {Uint8Array} checkpoint
   */
  constructor(facts, checkpoint) {
    /** The champion's weights. A net has none. @type {Record<string, number>} */
    this.weights = facts.weights;
    /** Any formulas that they name. @type {Record<string, string>} */
    this.formulas = facts.formulas;
    /** The champion's score. @type {Score | null} */
    this.score = facts.score;
    /** That of the weights that it started from. @type {Score | null} */
    this.startScore = facts.start_score;
    /** @type {Generation[]} */
    this.history = facts.history;
    /** @type {number} */
    this.seed = facts.seed;
    /** The pieces that it has played. @type {number} */
    this.pieces = facts.pieces;
    /** @type {number} */
    this.seconds = facts.seconds;
    /** Its settings, as TOML. @type {string} */
    this.settings = facts.settings;
    /** The whole run. Saved as `checkpoint.bin` in a folder, it is a run of the command line. */
    this.checkpoint = checkpoint;
    this.#game = { rules: facts.rules, search: facts.search };
  }

  /**
   * As JSON it is a weights file with its rules, which also has the whole run in base 64.
   * @returns {Record<string, unknown>}
   */
  toJSON() {
    const checkpoint = btoa(Array.from(this.checkpoint, (byte) => String.fromCharCode(byte)).join(""));
    return { weights: this.weights, formulas: this.formulas, ...this.#game, checkpoint };
  }
}

/**
 * The checkpoint in a run, in a copy of one, or in its JSON.
 * @param {any} run
 */
export function checkpointIn(run) {
  // Every checkpoint begins so in base 64.
  if (typeof run?.checkpoint === "string" && /^TElORVNNVE[\w+/]*=*$/.test(run.checkpoint)) {
    return Uint8Array.from(atob(run.checkpoint), (letter) => letter.charCodeAt(0));
  }
  return run?.checkpoint instanceof Uint8Array ? run.checkpoint : null;
}

/**
 * The same data, whose keys are in camel case. Those of a table that the user names must not pass through this.
 * @type {(data: any) => any}
 */
export function inCamelCase(data) {
  if (Array.isArray(data) || typeof data !== "object" || data === null) {
    return data;
  }
  const name = (/** @type {string} */ key) => key.replace(/_(\w)/g, (_, letter) => letter.toUpperCase());
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [name(key), inCamelCase(value)]));
}
