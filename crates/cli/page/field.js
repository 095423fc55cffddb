// One board, with its pieces and its score.

/** @import { Game, Move } from "./types.js" */

/**
 * The column and the row of each cell of a placed shape.
 * @type {(move: Omit<Move, "hold">) => number[][]}
 */
export function cellsOf({ shape, column, row }) {
  const lines = shape.split("/").reverse();
  return lines.flatMap((line, up) =>
    [...line].flatMap((cell, along) => (cell === "X" ? [[column + along, row + up]] : [])),
  );
}

/**
 * The piece lying flat, or nothing if `letter` is empty.
 * @type {(game: Game, letter: string) => string}
 */
export function flatShape(game, letter) {
  return game.shapes[letter]?.find((shape) => shape.split("/").length <= 2) ?? "";
}

export class Field {
  /** From the floor, with a piece's letter in each filled cell. @type {string[][]} */
  rows = [];
  placed = 0;
  lines = 0;
  points = 0;
  isLost = false;
  held = "";
  /** The piece to play, unless none is left. */
  current = "";
  /** How many pieces of the sequence have been dealt. */
  dealt = 0;

  /**
   * @param {Game} game
   * @param {string} sequence
   */
  constructor(game, sequence) {
    this.game = game;
    this.sequence = sequence;
    this.deal();
  }

  get isOver() {
    return this.isLost || !this.current || this.placed === this.game.length || this.isAtItsLineLimit;
  }

  get isAtItsLineLimit() {
    return this.lines >= (this.game.lineLimit ?? Infinity);
  }

  get level() {
    return this.game.levels?.[this.lines] ?? 0;
  }

  get previews() {
    return [...this.sequence.slice(this.dealt, this.dealt + this.game.preview)];
  }

  /** Once the sequence has run out, the held piece is the last to be played. */
  deal() {
    this.current = this.sequence[this.dealt] ?? this.held;
    this.held = this.dealt < this.sequence.length ? this.held : "";
    this.dealt++;
  }

  /** Swaps the current piece with the held one, or with the next if none is held. Says whether it could. */
  hold() {
    if (!this.game.hold || (!this.held && this.dealt >= this.sequence.length)) {
      return false;
    }
    [this.current, this.held] = [this.held || this.sequence[this.dealt++], this.current];
    return true;
  }

  /**
   * The row where a shape comes to rest when it is dropped from above.
   * @type {(shape: string, column: number) => number}
   */
  landingRow(shape, column) {
    const heightOf = (/** @type {number} */ x) => this.rows.findLastIndex((row) => row[x]) + 1;
    return Math.max(0, ...cellsOf({ shape, column, row: 0 }).map(([x, y]) => heightOf(x) - y));
  }

  /**
   * Locks the current piece, clears rows and deals the next, unless the move loses the game.
   * @param {Move} move
   */
  place(move) {
    const { width, height, clearsFirst, locksOut, points } = this.game;
    const rows = this.rows.map((row) => [...row]);
    for (const [x, y] of cellsOf(move)) {
      while (rows.length <= y) {
        rows.push(Array(width).fill(""));
      }
      rows[y][x] = this.current;
    }
    const kept = rows.filter((row) => row.includes(""));
    const cleared = rows.length - kept.length;
    // Under a lock-out, only the piece's lowest row has to be inside.
    const counted = locksOut ? 1 : move.shape.split("/").length;
    if (move.row + counted > height + (clearsFirst ? cleared : 0)) {
      this.isLost = true;
      return;
    }
    this.rows = kept;
    this.placed++;
    this.lines += cleared;
    this.points += points[cleared] * (this.level + 1);
    this.deal();
  }
}
