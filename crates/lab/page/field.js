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

/** What stands for garbage in a cell, in place of a piece's letter. */
export const GARBAGE = "G";

export class Field {
  /** From the floor, with a piece's letter in each filled cell. @type {string[][]} */
  rows = [];
  placed = 0;
  lines = 0;
  points = 0;
  attack = 0;
  tSpins = 0;
  tetrises = 0;
  /** How many of the latest pieces in a row have cleared. */
  combo = 0;
  isBackToBack = false;
  isLost = false;
  /** The move that lost the game, if one did. @type {Move | null} */
  fatalMove = null;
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

  /** Whether the stack covers the place where the current piece appears, in a game that is lost by that. */
  get isBlockedOut() {
    return this.game.spawns?.[this.current]?.some(([x, y]) => this.rows[y]?.[x]) ?? false;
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
    const { width, height, clearsFirst, cutsOff, locksOut, points } = this.game;
    const rows = this.rows.map((row) => [...row]);
    for (const [x, y] of cellsOf(move).filter(([, y]) => y < height || !cutsOff)) {
      while (rows.length <= y) {
        rows.push(Array(width).fill(""));
      }
      rows[y][x] = this.current;
    }
    const kept = rows.filter((row) => row.includes(""));
    const cleared = rows.length - kept.length;
    // Under a lock-out, only the piece's lowest row has to be inside.
    const counted = locksOut ? 1 : move.shape.split("/").length;
    const sticksOut = move.row + counted > height + (clearsFirst ? cleared : 0);
    if (move.known?.isFatal ?? (sticksOut && !cutsOff)) {
      this.isLost = true;
      this.fatalMove = move;
      return;
    }
    this.rows = kept;
    this.placed++;
    this.lines += cleared;
    this.points += points[cleared] * (this.level + 1);
    this.tetrises += Number(cleared === 4);
    this.countAttack(move, cleared);
    this.raise(move.known?.garbage ?? []);
    this.deal();
  }

  /** @type {(move: Move, cleared: number) => void} */
  countAttack({ known }, cleared) {
    if (cleared > 0) {
      const byCombo = this.game.attacks?.[Number(this.rows.length === 0)][cleared - 1][Number(this.isBackToBack)];
      this.attack += known?.attack ?? byCombo?.[Math.min(this.combo, byCombo.length - 1)] ?? 0;
      this.tSpins += Number(known?.isTSpin ?? false);
      this.isBackToBack = cleared === 4;
    }
    this.combo = cleared > 0 ? this.combo + 1 : 0;
  }

  /**
   * Pushes the stack up by a row of garbage for each hole. The last ends up on the floor.
   * @param {number[]} holes
   */
  raise(holes) {
    for (const hole of holes) {
      this.rows.unshift(Array.from({ length: this.game.width }, (_, x) => (x === hole ? "" : GARBAGE)));
    }
  }
}
