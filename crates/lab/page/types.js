// The data that the crate's module `report` writes into a page. This file is only for the type checker.

/**
 * A point is an x and a y, or in a band an x, a low and a high.
 * @typedef {{ label: string | null, colour: number, kind: "line" | "thin" | "dots" | "band",
 *   points: number[][] }} Series
 * @typedef {{ xLabel: string, yLabel: string, series: Series[], references: [string, number][],
 *   mayBeLogarithmic: boolean, hasLogarithmicX: boolean }} Chart
 */

/**
 * A shape is its rows, top first, as in ".X./XXX". Rows count from 0 at the floor.
 * A game's `levels` has the level after each number of lines. Its `spawns` has the cells where each piece appears,
 * if covering one loses. Its `attacks` are by whether a clear is perfect, its rows less one, back-to-back and the combo.
 * @typedef {{ shape: string, column: number, row: number, hold: boolean, known?: Known }} Move
 * @typedef {{ width: number, height: number, hold: boolean, preview: number, clearsFirst: boolean, cutsOff: boolean,
 *   locksOut: boolean, spawns: Record<string, number[][]> | null, aim: "lines" | "points" | "attack" | "wins",
 *   length: number | null, lineLimit: number | null, levels: number[] | null, points: number[],
 *   attacks: number[][][][] | null, shapes: Record<string, string[]>, sequences: string[] }} Game
 */

/**
 * What linesmith found that a recorded move does. `garbage` has the hole of each row that rises after it.
 * @typedef {{ isFatal: boolean, attack: number, isTSpin: boolean, garbage: number[] }} Known
 */

/**
 * One stop of the slider. Where there is a game, a generated script plays it live, or it is recorded.
 * A recorded move is a shape, a column, a row and hold, and in the Guideline's game its attack, T-spin and garbage.
 * @typedef {{ script: number, weights: number[], bonus: number }} Live
 * @typedef {{ moves: [string, number, number, number, number?, number?, number[]?][], placed: number,
 *   fillsHold: boolean, toppedOut: boolean }} Recorded
 * @typedef {{ label: string, score: string, weights: number[], live?: Live, recorded?: Recorded }} Stop
 * @typedef {{ features: string[], stops: Stop[], game: Game | null, note: string }} Evolution
 * @typedef {{ runs: { evolution: Evolution, files: { name: string, text: string }[] }[], charts: Chart[] }} Data
 */

/**
 * @typedef {Generator<Move, { topped_out: boolean }>} Moves
 * @typedef {{ play: (sequence: string) => Moves, reweigh: (weights: number[], bonus: number) => void }} Script
 */

export {};
