// Brings the page to life, and shows the run that the reader picks.
import { keepDrawn } from "./chart.js";
import { find, findAll, make, save } from "./dom.js";
import { Stage } from "./stage.js";

/** @type {import("./types.js").Data} */
const DATA = JSON.parse(find("#data").textContent ?? "");
const STAGE = new Stage();

/** @param {number} index */
function showRun(index) {
  findAll("[data-run]").forEach((part) => (part.hidden = part.dataset.run !== String(index)));
  const buttons = DATA.runs[index].files.map(({ name, text }) => {
    const button = make("button", "", `Save ${name}`);
    button.addEventListener("click", () => save(name, text));
    return button;
  });
  find(`[data-run="${index}"] .downloads`).replaceChildren(...buttons);
  STAGE.show(DATA.runs[index].evolution);
}

const PICKER = /** @type {HTMLSelectElement | null} */ (document.querySelector("#run"));
if (PICKER) {
  // The page's entry in the history keeps the choice. A browser would restore the picker alone, without a word.
  PICKER.selectedIndex = history.state?.run in DATA.runs ? history.state.run : 0;
  PICKER.addEventListener("change", () => {
    history.replaceState({ run: PICKER.selectedIndex }, "");
    showRun(PICKER.selectedIndex);
  });
}
showRun(PICKER?.selectedIndex ?? 0);
findAll("[data-chart]").forEach((figure) => keepDrawn(figure, DATA.charts[Number(figure.dataset.chart)]));
addEventListener("beforeprint", () => findAll("details").forEach((folded) => folded.setAttribute("open", "")));
