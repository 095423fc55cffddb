// Who plays on a board: one of the run's players, or the reader.
import { Field, flatShape } from "./field.js";

/** @import { Game, Move, Moves, Recorded, Script, Stop } from "./types.js" */

/** @type {Script[]} */
const SCRIPTS = Reflect.get(globalThis, "linesmithPlayers") ?? [];

/** @type {(recorded: Recorded) => Moves} */
function* replay({ moves, placed, toppedOut }) {
  for (const [index, [shape, column, row, hold, attack = 0, spin = 0, garbage = []]] of moves.entries()) {
    const known = { isFatal: index >= placed, attack, isTSpin: spin === 1, garbage };
    yield { shape, column, row, hold: hold === 1, known };
  }
  return { topped_out: toppedOut };
}

export class Machine {
  /** The move that it is about to make. @type {Move | null} */
  move = null;

  /**
   * @param {Stop} stop
   * @param {Game} game
   * @param {string} sequence
   */
  constructor(stop, game, sequence) {
    this.name = stop.label;
    this.live = stop.live;
    this.field = new Field(game, sequence);
    this.moves = stop.live ? SCRIPTS[stop.live.script].play(sequence) : replay(/** @type {Recorded} */ (stop.recorded));
    // A generated player fills an empty hold at once.
    if (stop.recorded?.fillsHold ?? true) {
      this.field.hold();
    }
    this.think();
  }

  think() {
    // The other board may have used the same script since.
    if (this.live) {
      SCRIPTS[this.live.script].reweigh(this.live.weights, this.live.bonus);
    }
    const next = this.moves.next();
    this.move = next.done ? null : next.value;
    if (next.done) {
      this.field.isLost ||= next.value.topped_out;
    } else if (next.value.hold) {
      this.field.hold();
    }
  }

  step() {
    if (this.move) {
      this.field.place(this.move);
      this.think();
    }
  }
}

/** @param {string} shape */
function turnedClockwise(shape) {
  const lines = shape.split("/").reverse();
  return [...lines[0]].map((_, x) => lines.map((line) => line[x]).join("")).join("/");
}

/** @param {string} shape */
function widthOf(shape) {
  return shape.split("/")[0].length;
}

export class Reader {
  name = "You";
  /** Where the piece would land. @type {Move | null} */
  move = null;
  mayHold = true;

  /**
   * @param {Game} game
   * @param {string} sequence
   */
  constructor(game, sequence) {
    this.field = new Field(game, sequence);
    this.spawn();
  }

  spawn() {
    this.field.isLost ||= !this.field.isOver && this.field.isBlockedOut;
    const { game, current, isOver } = this.field;
    this.move = null;
    if (!isOver) {
      const shape = flatShape(game, current);
      this.aim(shape, Math.floor((game.width - widthOf(shape)) / 2));
    }
  }

  /** @type {(shape: string, wanted: number) => void} */
  aim(shape, wanted) {
    const column = Math.max(0, Math.min(wanted, this.field.game.width - widthOf(shape)));
    this.move = { shape, column, row: this.field.landingRow(shape, column), hold: false };
  }

  /** @param {string} action one of those of `keys.js` */
  act(action) {
    if (!this.move) {
      return;
    }
    const { shape, column } = this.move;
    if (action === "left" || action === "right") {
      this.aim(shape, column + (action === "left" ? -1 : 1));
    } else if (action === "turn" || action === "turn back") {
      const once = turnedClockwise(shape);
      const turned = action === "turn" ? once : turnedClockwise(turnedClockwise(once));
      this.aim(turned, column + Math.trunc((widthOf(shape) - widthOf(turned)) / 2));
    } else if (action === "hold" && this.mayHold && this.field.hold()) {
      this.mayHold = false;
      this.spawn();
    }
  }

  /** @param {number[]} garbage the holes of the rows that rise after the move */
  step(garbage = []) {
    if (this.move) {
      this.field.place(this.move);
      this.field.raise(this.field.isLost ? [] : garbage);
      this.mayHold = true;
      this.spawn();
    }
  }
}
