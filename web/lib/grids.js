// Boards as people keep them: a list of rows, with the top row first.
import { badValue } from "./errors.js";

/**
 * A row is a list of cells or a string. A cell is empty if it is falsy, or a space or one of ".0_-".
 * @typedef {Iterable<Iterable<unknown>>} Grid
 */

const EMPTY_CELLS = [..." .0_-"];

/** @param {any} value */
function isAList(value) {
  return typeof value?.[Symbol.iterator] === "function";
}

/** @type {(cell: any) => boolean} */
function isFilled(cell) {
  if (Array.isArray(cell)) {
    throw badValue("a cell is a list; give one value for each cell, which is 0 or null if it is empty");
  }
  return Boolean(cell) && !EMPTY_CELLS.includes(cell);
}

/**
 * A number for each column, with a bit for each row from the floor.
 * @type {(grid: Grid, width: number, height: number) => number[]}
 */
export function columnsOf(grid, width, height) {
  const rows = isAList(grid) && typeof grid !== "string" ? [...grid] : [null];
  if (!rows.every(isAList)) {
    throw badValue("the grid is not a list of rows; give each row as a list of cells or a string");
  }
  const columns = Array(width).fill(0);
  rows.reverse().forEach((row, y) => {
    const cells = Array.from(row ?? [], isFilled);
    if (cells.length !== width) {
      throw badValue(`a row has ${cells.length} cells, but the player is for ${width} columns; mend it, or set board`);
    } else if (!cells.includes(false)) {
      throw badValue('a row is full; clear it first, and write an empty cell as 0, null or "."');
    } else if (y >= height && cells.includes(true)) {
      throw badValue(`the stack is higher than the player's ${height} rows; give the rows top first, or set board`);
    }
    cells.forEach((isSo, x) => (columns[x] += isSo ? 2 ** y : 0));
  });
  return columns;
}

/** Where a piece locks, and how to get it there. */
export class Move {
  /**
   * Only `bestMove` makes one.
   * @param {any} found
   */
  constructor(found) {
    /** The piece's rows, top first, as in ".X./XXX". @type {string} */
    this.shape = found.shape;
    /** That of its leftmost cell, from 0. @type {number} */
    this.column = found.column;
    /** That of its lowest cell, from 0 at the floor. @type {number} */
    this.row = found.row;
    /** Whether to use hold first. The shape is then of the piece that comes out. @type {boolean} */
    this.hold = found.hold;
    /**
     * The keys that make the move. It is null if the stack bars the way from where the piece appears.
     * @type {("hold" | "left" | "right" | "cw" | "ccw" | "180" | "down" | "drop")[] | null}
     */
    this.keys = found.keys;
    /** The spin that takes the piece there in versus. @type {"none" | "mini" | "full"} */
    this.spin = found.spin;
    /** In a game like the NES's, each tap's frame and keys. @type {[number, string[]][] | null} */
    this.taps = found.taps;
    /** With DAS, the console's counter after the move, where 15 is full. @type {number | null} */
    this.charge = found.charge;
  }

  /**
   * Each [i, j] for which the piece fills grid[i][j].
   * @type {(grid: { length: number }) => [number, number][]}
   */
  cells(grid) {
    if (!Number.isInteger(grid?.length)) {
      throw badValue("cells needs the grid, to know its height; write move.cells(grid)");
    }
    const lines = this.shape.split("/");
    const top = grid.length - this.row - lines.length;
    if (top < 0) {
      throw badValue(`the piece reaches above the grid; add empty rows on top, to make ${grid.length - top}`);
    }
    /** @type {(i: number, j: number) => [number, number][]} */
    const at = (i, j) => (lines[i][j] === "X" ? [[top + i, this.column + j]] : []);
    return lines.flatMap((line, i) => [...line].flatMap((_, j) => at(i, j)));
  }
}
