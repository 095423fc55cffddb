// A board on a canvas. Its colours suit a light page, a dark one and paper alike.
import { GARBAGE, cellsOf, flatShape } from "./field.js";

/** @import { Field } from "./field.js" */
/** @import { Move } from "./types.js" */

/** A cell's size in the pen's units, and at most in the canvas's own pixels. */
const CELL = 48;
/** The style sheets show no board taller than this, so more pixels would only cost time. */
const TALLEST = 576;
/** The rows above the board that show the held piece and the previews, at a smaller size. */
const TRAY_ROWS = 1.5;
/** The rows above the board where a piece appears. The tallest fits there. */
const HEADROOM = 4;
const SMALL_CELL = 0.4;
/** The small cells that each piece there has. */
const SLOT = 5;
const FLOOR_COLOUR = "rgb(128 138 150 / 14%)";
const LABEL_COLOUR = "#7d8895";
/** @type {Record<string, string>} */
const PIECE_COLOURS = {
  I: "#19b3cf",
  O: "#e3b911",
  T: "#a05ad6",
  S: "#43ad4e",
  Z: "#e04b4b",
  J: "#3f76dd",
  L: "#ec8a22",
  [GARBAGE]: LABEL_COLOUR,
};

/**
 * Paints the field, and the piece of `move` on its way down. `fallen` is from 0 at the top to 1 where it lands.
 * @type {(canvas: HTMLCanvasElement, field: Field, move: Move | null, fallen: number) => void}
 */
export function paint(canvas, field, move, fallen) {
  const { width, height, hold, preview } = field.game;
  const tray = hold || preview > 0 ? TRAY_ROWS : 0;
  const rows = tray + HEADROOM + height;
  const pixels = Math.min(CELL, 2 * Math.ceil((TALLEST * Math.max(devicePixelRatio, 1)) / rows / 2));
  if (canvas.width !== width * pixels || canvas.height !== rows * pixels) {
    [canvas.width, canvas.height] = [width * pixels, rows * pixels];
  }
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(pixels / CELL, 0, 0, pixels / CELL, 0, 0);
  pen.clearRect(0, 0, width * CELL, rows * CELL);

  /** @type {(cells: number[][], colour: string, opacity: number) => void} */
  function fill(cells, colour, opacity) {
    pen.fillStyle = colour;
    pen.globalAlpha = opacity;
    for (const [x, y] of cells.filter(([, y]) => y < height + HEADROOM)) {
      pen.fillRect(x * CELL + 2, (rows - 1 - y) * CELL + 2, CELL - 2, CELL - 2);
    }
  }

  for (let y = 0; y < height + HEADROOM; y++) {
    for (let x = 0; x < width; x++) {
      const letter = field.rows[y]?.[x];
      if (letter || y < height) {
        fill([[x, y]], letter ? PIECE_COLOURS[letter] : FLOOR_COLOUR, letter && field.isLost ? 0.45 : 1);
      }
    }
  }
  const shown = move ?? field.fatalMove;
  if (shown) {
    const tallness = shown.shape.split("/").length;
    const landing = Math.min(shown.row, height + HEADROOM - tallness);
    const top = Math.max(landing, height);
    const falls = move && field.landingRow(shown.shape, shown.column) === shown.row;
    const row = falls ? Math.round(top + (landing - top) * fallen) : landing;
    fill(cellsOf({ ...shown, row: landing }), PIECE_COLOURS[field.current], 0.3);
    fill(cellsOf({ ...shown, row }), PIECE_COLOURS[field.current], 1);
  }
  pen.globalAlpha = 1;
  paintTray(pen, field);
}

/** @type {(pen: CanvasRenderingContext2D, field: Field) => void} */
function paintTray(pen, { game, held, previews }) {
  const slots = [...previews, ...(game.hold ? [held] : [])];
  const size = CELL * Math.min(SMALL_CELL, game.width / (SLOT * slots.length));
  slots.forEach((letter, index) => {
    const isHold = index === previews.length;
    const left = isHold ? game.width * CELL - (SLOT - 1) * size : index * SLOT * size;
    pen.fillStyle = LABEL_COLOUR;
    pen.font = `${Math.min(0.5 * CELL, 2 * size)}px system-ui, sans-serif`;
    pen.fillText(isHold ? "hold" : index === 0 ? "next" : "", left, 0.45 * CELL);
    pen.fillStyle = PIECE_COLOURS[letter];
    for (const [x, y] of cellsOf({ shape: flatShape(game, letter), column: 0, row: 0 })) {
      pen.fillRect(left + x * size, 0.55 * CELL + (1 - y) * size, size - 1, size - 1);
    }
  });
}
