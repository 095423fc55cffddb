// What several screens are made of. lit-html puts each value into them as text.
import { keepDrawn } from "../../lab/page/chart.js";
import { make } from "../../lab/page/dom.js";
import { html } from "./vendor/lit-html.js";

/** @import { Chart } from "../../lab/page/types.js" */
/** @import { App, Job, Note } from "./types.js" */

/** @param {string} name */
export function addressOfRun(name) {
  return `#${new URLSearchParams({ run: name })}`;
}

/** @param {Event} event */
export function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.target);
}

/** @param {Note | null | undefined} note */
export function problem(note) {
  return note ? html`<p class="note problem" role="alert">${note.text}</p>` : null;
}

/** @param {Note[] | undefined} all */
export function notes(all = []) {
  return all.map((note) => html`<p class="note ${note.isWarning ? "warning" : ""}">${note.text}</p>`);
}

/**
 * A list of values with their words. A value that it lacks is added, so that it never shows another than the true one.
 * @type {(label: string, choices: string[][], value: string, change: (value: string) => unknown) => unknown}
 */
export function choice(label, choices, value, change) {
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${(/** @type {Event} */ event) => change(inputOf(event).value)}>
      ${all.map(([own, words]) => html`<option value=${own} .selected=${own === value}>${words}</option>`)}
    </select></label>`;
}

/**
 * The presets and the runs' champions, as choices.
 * @param {App} app
 */
export function players({ setup, runs }) {
  const own = runs.filter((run) => run.isTetris && run.generations > 0);
  const hidden = new Set(runs.map((run) => run.name));
  return [
    ...setup.presets.map(({ name }) => [hidden.has(name) ? `preset:${name}` : name, name]),
    ...own.map(({ name }) => [name, `your run ${name}`]),
  ];
}

/** @type {(text: string, label: string) => unknown} */
export function code(text, label) {
  /** @param {Event} event */
  async function copy(event) {
    const button = inputOf(event);
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }
  return html`<div class="code"><pre tabindex="0" role="group" aria-label=${label}>${text}</pre>
    <button type="button" ?hidden=${!navigator.clipboard} aria-label="Copy: ${label}" @click=${copy}>Copy</button></div>`;
}

/** @type {(figure: string, words: string) => unknown} */
export function tile(figure, words) {
  return html`<p><strong>${figure}</strong>${words}</p>`;
}

/**
 * `kinds` has each column's class. On a narrow screen the style sheet puts the headings into the cells.
 * @type {(headings: string[], kinds: string[], rows: unknown[][]) => unknown}
 */
export function table(headings, kinds, rows) {
  const cell = (/** @type {unknown} */ content, /** @type {number} */ column) =>
    column === 0
      ? html`<th scope="row">${content}</th>`
      : html`<td class=${kinds[column] ?? ""} data-heading=${headings[column]}>${content}</td>`;
  return html`<div class="table"><table><tbody>
    <tr>${headings.map((heading, column) => html`<th scope="col" class=${kinds[column] ?? ""}>${heading}</th>`)}</tr>
    ${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}
  </tbody></table></div>`;
}

/**
 * How far a job has come, while it works.
 * @type {(job: Job | null, stop: () => unknown) => unknown}
 */
export function progress(job, stop) {
  const [share, line] = job?.heard.status ?? [0, "Starting"];
  return job?.state === "working"
    ? html`<div class="progress"><progress aria-label="Work done" .value=${share}></progress>
        <p>${line}</p><button @click=${stop}>Stop</button></div>`
    : null;
}

/** A chart that keeps its element from one drawing of a screen to the next. */
export class Figure {
  element = make("figure", "", make("figcaption", ""));
  #show = keepDrawn(this.element, null);

  /** @param {Chart | null | undefined} chart */
  of(chart) {
    this.#show(chart ?? null);
    return chart ? this.element : null;
  }
}
