// A drawn board: what each feature makes of it, and how a player would move on it.
import { cellsOf } from "../../lab/page/field.js";
import { numberText } from "../../lab/page/scales.js";
import { Actions, Latest } from "./asking.js";
import { ask } from "./backend.js";
import { Board } from "./board.js";
import { addressOfRun, choice, inputOf, notes, players, problem, table } from "./parts.js";
import { html } from "./vendor/lit-html.js";
import { ranked, reasons } from "./why.js";

/** @import { App, Inspected, Valued } from "./types.js" */

const NOTHING_COUNTED = { cells: [], columns: [], rows: [] };
const PIECES = [..."TIOSZJL"].map((letter) => [letter, letter]);
const TABS = [["values", "What each feature counts"], ["why", "Why it picks its move"]];
const WORDS = "filled, empty and hole for each cell; h for each column's height; y for each row; any feature; " +
  "+ - * /, comparisons, and, or, not; sum, mean, min, max, abs, where; left(v, 0), right, above, below.";

export class Features {
  title = "Features";
  player = "bcts";
  piece = "T";
  name = "my_feature";
  formula = "";
  /** The feature whose cells are marked. */
  chosen = "holes";
  tab = "values";
  /** Which of the ranked placements is on the board. */
  rank = 0;
  board = new Board(() => this.inspect());

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.inspected = new Latest(app, "inspect");
    this.actions = new Actions(app);
  }

  enter() {
    return Promise.all([this.inspect(), this.app.listRuns()]);
  }

  /** @returns {Promise<void>} */
  inspect() {
    const { player, piece, chosen, name, formula } = this;
    this.rank = 0;
    this.app.redraw();
    const typed = formula.trim() ? [name.trim(), formula] : null;
    return this.inspected.ask({ player, piece, chosen, cells: this.board.cells, formula: typed });
  }

  /** @param {Partial<Features>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.actions.problem = null;
    return this.inspect();
  }

  /** @param {Partial<Features>} changes */
  look(changes) {
    Object.assign(this, changes);
    this.app.redraw();
  }

  /** @param {Inspected} inspected */
  trainWithIt({ weights, features: [{ name }] }) {
    const names = new Set([...weights.map(([own]) => own), name]);
    const settings = { from: this.player, features: [...names].join(","), [`formulas.${name}`]: this.formula };
    this.app.draft = new Map(Object.entries(settings));
    location.hash = "#train";
  }

  suggest() {
    const settings = Object.entries({ optimizer: "discover", from: this.player, "discover.add": "1" });
    this.actions.do(async () => (location.hash = addressOfRun(await ask("train", { settings }))));
  }

  view() {
    const inspected = this.inspected.answer;
    const tab = (/** @type {string[]} */ [own, words]) =>
      html`<button aria-pressed=${own === this.tab} @click=${() => this.look({ tab: own })}>${words}</button>`;
    return html`<h1>Features</h1>
      <p class="lead">A feature is a number that describes a board. Draw on this one, and pick a feature to see what it counts.</p>
      ${problem(this.inspected.problem)}
      <div class="columns narrow-first">
        <section class="card" id="drawing" aria-label="Your board">
          ${inspected && this.drawing(inspected)}
          <div class="controls bottom">
            ${choice("Player", players(this.app), this.player, (player) => this.change({ player }))}
            <button @click=${() => this.board.clear()}>Clear</button>
          </div>
        </section>
        ${inspected && html`<div class=${this.inspected.problem ? "stale" : ""}>${this.ownFeature(inspected)}
          <section class="card"><p class="tabs">${TABS.map(tab)}</p>
            ${this.tab === "values" ? this.values(inspected) : this.why(inspected)}</section></div>`}
      </div>`;
  }

  /** @param {Inspected} inspected */
  drawing(inspected) {
    const isCurrent = !this.inspected.problem;
    const placed = isCurrent && this.tab === "why" ? ranked(inspected)[this.rank] : null;
    const counted = isCurrent && this.tab === "values" ? inspected.counted : NOTHING_COUNTED;
    return this.board.view(inspected, counted, placed ? cellsOf(placed) : []);
  }

  /** @param {Inspected} inspected */
  ownFeature(inspected) {
    const { problem: fault, hasNet, features } = inspected;
    const isSound = this.formula.trim() !== "" && !fault && !this.inspected.problem;
    const type = (/** @type {"name" | "formula"} */ part) => (/** @type {Event} */ event) => {
      this[part] = inputOf(event).value;
      this.change({ chosen: this.name.trim() });
    };
    const value = features[0].value === null ? "It needs a move." : `Here it is ${numberText(features[0].value)}.`;
    return html`<section class="card"><h2>A feature of your own</h2>
      <div class="formula">
        <label class="field"><span>Name</span>
          <input spellcheck="false" autocapitalize="off" .value=${this.name} @input=${type("name")}></label>
        <label class="field"><span>Formula</span><input spellcheck="false" autocapitalize="off"
          placeholder="such as: max(h) - min(h)" aria-invalid=${Boolean(fault)} .value=${this.formula} @input=${type("formula")}></label>
      </div>
      ${fault && html`<pre class="note problem" id="fault" role="alert">${fault.text}</pre>`}
      ${notes(inspected.notes)}
      <p role="status" ?hidden=${!isSound}><strong>${value}</strong></p>
      <p class="remark">You can use ${WORDS}</p>
      <p class="controls">
        <button class="primary" ?disabled=${!isSound || hasNet} @click=${() => this.trainWithIt(inspected)}>Train with it</button>
        <button ?disabled=${hasNet} @click=${() => this.suggest()}>Suggest a feature for ${this.player}</button>
      </p>
      ${hasNet ? html`<p class="remark">A net has no list of weights to add to. Choose another player.</p>` : null}
      ${problem(this.actions.problem)}
    </section>`;
  }

  /** @param {Inspected} inspected */
  values({ features }) {
    const row = (/** @type {Valued} */ { name, value, weight, definition, formula }) => [
      html`<label><input type="radio" name="feature" .checked=${name === this.chosen}
        @change=${() => this.change({ chosen: name })}>${name}</label>`,
      value === null ? html`<span class="remark">needs a move</span>` : numberText(value),
      weight === null ? "" : numberText(weight, 3),
      html`${definition}${name === this.chosen ? html`<br><code>${formula}</code>` : null}`,
    ];
    const headings = ["feature", "value", "weight", "meaning"];
    return html`<div id="values">${table(headings, ["", "number", "number", "meaning"], features.map(row))}</div>`;
  }

  /** @param {Inspected} inspected */
  why(inspected) {
    const all = ranked(inspected);
    const nameOf = (/** @type {number} */ rank) => (rank === 0 ? "its choice" : `number ${rank + 1}`);
    const choices = all.map(({ column, score }, rank) => [
      String(rank),
      `${nameOf(rank)}: column ${column}, score ${numberText(score ?? 0)}`,
    ]);
    const other = Math.min(Math.max(this.rank, 1), all.length - 1);
    return html`<div id="why"><div class="controls bottom">
        ${choice("Piece", PIECES, this.piece, (piece) => this.change({ piece }))}
        ${all.length > 0 ? choice("Placement", choices, String(this.rank), (rank) => this.look({ rank: Number(rank) })) : null}
      </div>
      ${inspected.looksAhead ? html`<p class="remark">In a game this player looks ahead. Here it sees one piece.</p>` : null}
      ${all.length > 0 ? reasons(inspected, all[0], all[other], nameOf(other)) : html`<p>No placement survives.</p>`}</div>`;
  }
}
