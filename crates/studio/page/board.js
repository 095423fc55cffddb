// A board that the user draws on, by pointer or by keyboard.
import { numberText } from "../../lab/page/scales.js";
import { html } from "./vendor/lit-html.js";

/** @import { Counted } from "./types.js" */

/** The top row first. It has holes, a well and a nearly full row, so that most features have something to count. */
const EXAMPLE = ["XX.....X..", "XXX...XXX.", "X.XX.XXXX.", "XXXXXX.XX.", "XXXXXXXXX."];
/** @type {Record<string, number[]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Board {
  /** Each filled cell, as its column, a comma and its row from the floor. @type {Set<string>} */
  filled = new Set();
  /** The one cell that the Tab key reaches. */
  cursor = [0, 0];
  /** Whether the pointer fills cells or empties them, while it is down. @type {boolean | null} */
  stroke = null;

  /** @param {() => unknown} changed */
  constructor(changed) {
    this.changed = changed;
    EXAMPLE.toReversed().forEach((row, y) => [...row].forEach((cell, x) => cell === "X" && this.filled.add(`${x},${y}`)));
    addEventListener("pointerup", () => (this.stroke = null));
    addEventListener("pointercancel", () => (this.stroke = null));
  }

  get cells() {
    return [...this.filled].map((cell) => cell.split(",").map(Number));
  }

  clear() {
    this.filled.clear();
    this.changed();
  }

  /** @type {(cell: string, isFilled: boolean | null) => void} */
  paint(cell, isFilled) {
    if (isFilled !== null && isFilled !== this.filled.has(cell)) {
      this.filled[isFilled ? "add" : "delete"](cell);
      this.changed();
    }
  }

  /** @param {PointerEvent} event */
  point(event) {
    // A finger's events all go to the cell where it came down.
    const under = /** @type {HTMLElement | null} */ (document.elementFromPoint(event.clientX, event.clientY));
    const cell = under?.dataset.cell;
    if (cell) {
      this.stroke = event.type === "pointerdown" ? !this.filled.has(cell) : this.stroke;
      this.paint(cell, this.stroke);
    }
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const cell = /** @type {HTMLElement} */ (event.target).dataset.cell ?? "";
    const step = STEPS[event.key];
    if (step) {
      const place = cell.split(",").map((own, axis) => Number(own) + step[axis]);
      /** @type {HTMLElement | null} */ (document.querySelector(`[data-cell="${place}"]`))?.focus();
    } else if (event.key === " " || event.key === "Enter") {
      this.paint(cell, !this.filled.has(cell));
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {FocusEvent} event */
  follow(event) {
    const cell = /** @type {HTMLElement} */ (event.target);
    /** @type {HTMLElement} */ (document.querySelector(`[data-cell="${this.cursor}"]`) ?? cell).tabIndex = -1;
    this.cursor = (cell.dataset.cell ?? "").split(",").map(Number);
    cell.tabIndex = 0;
  }

  /**
   * `piece` has the cells of a placement. Those above the board are left out.
   * @type {(size: { width: number, height: number }, counted: Counted, piece: number[][]) => unknown}
   */
  view({ width, height }, counted, piece) {
    this.cursor = [Math.min(this.cursor[0], width - 1), Math.min(this.cursor[1], height - 1)];
    /** @type {(places: [number | number[], number][], ...place: number[]) => string} */
    const numberAt = (places, ...place) => {
      const found = places.find(([own]) => String(own) === String(place));
      return found ? numberText(found[1], 2) : "";
    };
    const columns = [...Array(width).keys()];
    /** @type {(x: number, y: number) => unknown} */
    const cell = (x, y) => {
      const number = numberAt(counted.cells, x, y);
      const kinds = [
        number ? "counted" : "",
        numberAt(counted.columns, x) || numberAt(counted.rows, y) ? "along" : "",
        piece.some((own) => own[0] === x && own[1] === y) ? "piece" : "",
      ];
      return html`<div role="checkbox" class=${kinds.join(" ")} data-cell="${x},${y}"
        aria-label="Column ${x}, row ${y}${number && `, counts ${number}`}" aria-checked=${this.filled.has(`${x},${y}`)}
        tabindex=${x === this.cursor[0] && y === this.cursor[1] ? 0 : -1}>${number}</div>`;
    };
    const row = (/** @type {number} */ y) => html`${columns.map((x) => cell(x, y))}<span>${numberAt(counted.rows, y)}</span>`;
    const point = (/** @type {PointerEvent} */ event) => this.point(event);
    return html`<div id="board" role="group" aria-label="The board. The arrow keys move, and space fills or empties."
      style="--columns: ${width + 1}" @pointerdown=${point} @pointermove=${point}
      @keydown=${(/** @type {KeyboardEvent} */ event) => this.press(event)}
      @focusin=${(/** @type {FocusEvent} */ event) => this.follow(event)}>
      ${[...Array(height).keys()].reverse().map(row)}
      ${columns.map((x) => html`<span>${numberAt(counted.columns, x)}</span>`)}
    </div>`;
  }
}
