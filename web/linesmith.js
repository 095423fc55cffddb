// linesmith for node and browsers. It trains and measures Tetris players, and chooses their moves.
import { plain } from "./lib/arguments.js";
import { callInAWorker } from "./lib/calls.js";
import { badValue } from "./lib/errors.js";
import { inCamelCase } from "./lib/results.js";

export { LinesmithError } from "./lib/errors.js";
export { Move } from "./lib/grids.js";
export { Player } from "./lib/player.js";
export { Run } from "./lib/results.js";

/** @import { Controls, Watching } from "./lib/calls.js" */
/** @import { Run } from "./lib/results.js" */
/** @import * as Settings from "./lib/settings.js" */

/** @typedef {import("./lib/results.js").Evaluation} Evaluation */
/** @typedef {import("./lib/results.js").Generation} Generation */
/** @typedef {import("./lib/grids.js").Grid} Grid */
/** @typedef {import("./lib/player.js").Source} Source */
/** @typedef {import("./lib/player.js").Turn} Turn */
/**
 * @typedef {object} Players
 * @property {Source} [start] The player to start from.
 * @property {Source} [opponent] In versus, the player to beat.
 */

/**
 * Trains a player. The options are the flags of `linesmith train`, in camel case.
 * @param {Settings.TrainSettings & Players & Controls & Watching} [options]
 */
export async function train(options = {}) {
  return /** @type {Run} */ ((await callInAWorker((train) => ({ train }), [], options)).run);
}

/**
 * Goes on with a run. Its limits are totals for the whole run.
 * @param {Run | Uint8Array | ArrayBuffer | string | URL | object} run A run, its JSON, the bytes of a checkpoint, or in node a path.
 * @param {Settings.ResumeSettings & Controls & Watching} [options]
 */
export async function resume(run, options = {}) {
  // No preset is a run, so a bare name is a folder's.
  const source = typeof run === "string" && /^[^./\\{]+$/.test(run) ? `./${run}` : run;
  return /** @type {Run} */ ((await callInAWorker((resume) => ({ resume }), [source], options)).run);
}

/**
 * Measures a player.
 * @param {Source} player
 * @param {Settings.EvaluateSettings & Controls} [options]
 * @returns {Promise<Evaluation>}
 */
export async function evaluate(player, options = {}) {
  return inCamelCase((await callInAWorker((evaluate) => ({ evaluate }), [player], options)).answer);
}

/**
 * Scores weights as a run scores its candidates, but all on the same pieces.
 * @param {Iterable<Iterable<number>>} matrix A row for each candidate, with a weight for each feature.
 * @param {Settings.FitnessSettings & Players & Controls} [options]
 * @returns {Promise<number[]>}
 */
export async function fitness(matrix, options = {}) {
  const rows = plain(matrix, "a weight");
  const isARow = (/** @type {unknown} */ row) => Array.isArray(row) && row.every((weight) => typeof weight === "number");
  if (!Array.isArray(rows) || !rows.every(isARow)) {
    throw badValue("the weights are not a list of rows of numbers; give a row for each candidate, even for one");
  }
  return (await callInAWorker((fields) => ({ fitness: [fields, rows] }), [], options)).answer;
}

/**
 * The text of a weights file, or with a `format` such as "python" that of a whole player.
 * @param {Source} player
 * @param {Settings.ExportSettings & Controls} [options]
 * @returns {Promise<string>}
 */
export async function exportPlayer(player, options = {}) {
  return (await callInAWorker((fields) => ({ export: fields }), [player], options)).answer;
}

/**
 * The players that are built in.
 * @returns {Promise<{ name: string, description: string }[]>}
 */
export async function presets() {
  return (await callInAWorker(() => "presets", [], {})).answer;
}

/**
 * The features that are built in, and their sets.
 * @returns {Promise<{ features: { name: string, definition: string }[], sets: Record<string, string[]> }>}
 */
export async function features() {
  return (await callInAWorker(() => "features", [], {})).answer;
}
