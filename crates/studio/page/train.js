// The form of a new run.
import { Actions, Latest } from "./asking.js";
import { ask } from "./backend.js";
import { addressOfRun, choice, code, inputOf, notes, players, problem } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { App, Row } from "./types.js" */

const FORMULAS = "formulas.";
const GAMES = [
  ["papers", "Classic", "Clear as many lines as possible. It trains in seconds."],
  ["nes", "NES", "Score points from level 18. It trains for many minutes."],
  ["guideline", "Versus", "Beat an opponent, with T-spins. It can train for hours."],
  ["tetrio", "TETR.IO", "Versus by its league's rules. It trains for minutes or hours."],
];
/** For each slow game, the settings that give a strong player soonest. @type {Record<string, Record<string, string>>} */
const QUICK_WAYS = {
  nes: { from: "nes-fast" },
  guideline: { from: "versus", beam_width: "6", beam_depth: "5" },
  tetrio: { from: "tetrio", beam_width: "6", beam_depth: "4", garbage_rate: "0.5", length: "300" },
};
const METHODS = [
  ["", "Cross-entropy (usual)"],
  ["genetic", "Genetic algorithm"],
  ["cma-es", "CMA-ES"],
  ["discover", "Discover new features"],
  ["hazard", "Train a neural net"],
];

export class Train {
  title = "Train";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.plan = new Latest(app, "plan");
    this.actions = new Actions(app);
  }

  get settings() {
    return [...this.app.draft].map(([key, text]) => [key, text.trim()]).filter(([, text]) => text);
  }

  enter() {
    return Promise.all([this.plan.ask({ settings: this.settings }), this.app.listRuns()]);
  }

  /** @type {(key: string, text: string) => void} */
  set(key, text) {
    this.app.draft.set(key, text);
    this.actions.problem = null;
    this.plan.ask({ settings: this.settings });
    this.app.redraw();
  }

  /** @param {Event} event */
  start(event) {
    event.preventDefault();
    this.actions.do(async () => (location.hash = addressOfRun(await ask("train", { settings: this.settings }))));
  }

  view() {
    const { setup, draft } = this.app;
    /** @type {(label: string, key: string, choices: string[][]) => unknown} */
    const pick = (label, key, choices) => choice(label, choices, draft.get(key) ?? "", (text) => this.set(key, text));
    return html`<h1>Train a player</h1>
      <p class="lead">A player gives each move a score: a sum of features, such as holes, each times a weight.
        Training finds the weights. You can press Train without changing anything.</p>
      <div class="columns">
        <form class="card" autocomplete="off" @submit=${(/** @type {Event} */ event) => this.start(event)}>
          <fieldset class="games"><legend>Game</legend>${this.games().map((game) => this.game(game))}</fieldset>
          <div class="fields">
            ${pick("Features", "features", [["", "The usual ones"], ...setup.sets.map((set) => [set, set])])}
            ${pick("Method", "optimizer", METHODS)}
            <label class="field"><span>Board</span>${this.input("board", "10x20")}</label>
            ${pick("Start from", "from", [["", "Nothing"], ...players(this.app)])}
          </div>
          ${this.goodStart()}
          <p class="remark">${setup.presets.find(({ name }) => name === draft.get("from"))?.description}</p>
          ${this.settings.filter(([key]) => key.startsWith(FORMULAS)).map((formula) => this.formula(formula))}
          ${this.app.runs.filter((run) => run.isInTraining).map(({ name }) => html`<p class="note warning"><a
            href=${addressOfRun(name)}>${name}</a> is training. Another run will share the processor with it.</p>`)}
          ${problem(this.actions.problem ?? this.plan.problem)}
          <p class="controls"><button class="primary large">Train</button>
            <button type="button" ?hidden=${this.settings.length === 0} @click=${() => this.clear()}>Reset</button></p>
          <details><summary>More settings</summary>
            ${[...new Set(setup.rows.map((row) => row.heading))].map((heading) => this.group(heading))}
          </details>
        </form>
        ${this.outcome()}
      </div>`;
  }

  clear() {
    this.app.draft.clear();
    this.set("game", "");
  }

  /** With no game given, a run has the classic one, or else that of its start. */
  games() {
    const start = this.app.draft.get("from");
    const [[, ...classic], ...others] = GAMES;
    const usual = start ? [["", "The start's own", `The rules that ${start} was made for.`], GAMES[0]] : [["", ...classic]];
    return [...usual, ...others];
  }

  /** @param {string[]} game */
  game([value, name, words]) {
    const { draft } = this.app;
    const chosen = draft.get("game") ?? "";
    const isChosen = chosen === value || (!value && chosen === GAMES[0][0] && !draft.get("from"));
    return html`<label><input type="radio" name="game" .checked=${isChosen} @change=${() => this.choose(value)}>
      <strong>${name}</strong><span>${words}</span></label>`;
  }

  goodStart() {
    const { draft } = this.app;
    const way = QUICK_WAYS[draft.get("game") ?? ""];
    const take = () => Object.entries(way).forEach(([key, text]) => this.set(key, text));
    return way && !draft.get("from")
      ? html`<p><button type="button" @click=${take}>Take the quick way: start from ${way.from}</button></p>`
      : null;
  }

  /**
   * Changes the game. The quick way of the last one does not suit it.
   * @param {string} game
   */
  choose(game) {
    const { draft } = this.app;
    const way = Object.entries(QUICK_WAYS[draft.get("game") ?? ""] ?? {});
    way.filter(([key, text]) => draft.get(key) === text).forEach(([key]) => draft.delete(key));
    this.set("game", game);
  }

  /** @param {string[]} formula */
  formula([key, text]) {
    return html`<p class="note">Your feature <code>${key.slice(FORMULAS.length)} = ${text}</code></p>`;
  }

  /** @type {(key: string, usual: string) => unknown} */
  input(key, usual) {
    return html`<input name=${key} spellcheck="false" autocapitalize="off" placeholder=${usual}
      .value=${this.app.draft.get(key) ?? ""}
      @input=${(/** @type {Event} */ event) => this.set(key, inputOf(event).value)}>`;
  }

  /** @param {string} heading */
  group(heading) {
    const rows = this.app.setup.rows.filter((row) => row.heading === heading);
    const given = rows.filter((row) => this.app.draft.get(row.key)).length;
    return html`<details class="group"><summary>${heading}${given ? ` (${given} set)` : ""}</summary>
      ${rows.map((row) => this.row(row))}</details>`;
  }

  /** @param {Row} row */
  row({ key, label, help: words, default: declared, isOnOrOff }) {
    const inForce = this.app.draft.get(key) ? undefined : this.plan.answer?.settings[key];
    const usual = inForce ?? declared;
    // The help's default is not that of every game.
    const help = inForce === undefined ? words : words.replace(/ \[default: [^\]]*\]/, "");
    const switches = [["", usual ? `as usual (${usual})` : "as usual"], ["true", "true"], ["false", "false"]];
    const control = isOnOrOff
      ? choice(label, switches, this.app.draft.get(key) ?? "", (text) => this.set(key, text))
      : html`<label class="field"><span>${label}</span>${this.input(key, usual ?? "")}</label>`;
    return html`<div class="setting">${control}<p class="remark">${help}</p></div>`;
  }

  outcome() {
    const plan = this.plan.answer;
    return html`<section class="card ${this.plan.problem ? "stale" : ""}" aria-label="What will be trained">
      <h2>What will be trained</h2>
      ${plan && html`<dl><dt>Rules</dt><dd>${plan.rules}</dd>
          <dt>Features</dt><dd class="chips">${plan.features.map((name) => html`<code>${name}</code> `)}</dd></dl>
        ${notes(plan.notes)}
        <h3>The same as a command</h3>${code(plan.command, "the command")}
        <h3>The same in Python</h3>${code(plan.python, "the Python")}`}
    </section>`;
  }
}
