// The reader's moves, by keyboard or by the buttons under the boards.
import { findAll } from "./dom.js";

/** @type {Record<string, string>} */
const ACTIONS = {
  arrowleft: "left",
  arrowright: "right",
  arrowup: "turn",
  x: "turn",
  z: "turn back",
  arrowdown: "drop",
  " ": "drop",
  c: "hold",
};

/**
 * `act` is told of each action, and says whether the reader is playing. Otherwise the keys keep their usual meaning.
 * @param {(action: string) => boolean} act
 */
export function listenForMoves(act) {
  document.addEventListener("keydown", (event) => {
    const action = ACTIONS[event.key.toLowerCase()];
    // A button needs only Enter, so the keys play on after one is used. These need the arrows.
    const isForAControl = /** @type {Element} */ (event.target).matches("input, select, svg, #bars");
    if (!action || isForAControl || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    }
    // A key that is held down drops one piece.
    if (act(event.repeat && action === "drop" ? "nothing" : action)) {
      event.preventDefault();
    }
  });
  for (const button of findAll("[data-action]")) {
    button.addEventListener("click", () => act(button.dataset.action ?? ""));
  }
}
