// Every run, and several of them side by side.
import { scoreScale } from "../../lab/page/scales.js";
import { Actions, Latest } from "./asking.js";
import { ask, keeping, openReport } from "./backend.js";
import { Figure, addressOfRun, choice, inputOf, notes, problem, progress, table } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { App, Compared, Keeping, Listed } from "./types.js" */

const SUBJECT = { subject: "compare" };
/** The list is read again at every so many polls. */
const POLLS_TO_A_LISTING = 2;
const TIME_OF_SAVING = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });
const HEADINGS = ["run", "game", "method", "generations", "score", "95% interval", "saved", "state"];
const KINDS = ["", "", "", "number", "number", "number"];
const AXES = [["generations", "Generations"], ["pieces", "Pieces played"]];
const TIMES = [["", "As usual"], ["60", "60"], ["600", "600"]];
const CURVES = [["", "One for each run"], ["average", "Averaged over seeds"]];

export class Runs {
  title = "Runs";
  /** In the order of their choosing. @type {Set<string>} */
  chosen = new Set();
  by = "generations";
  curveKind = "";
  /** The time for a comparison. */
  seconds = "";
  isListed = false;
  polls = 0;
  /** What the curves were last asked for. */
  drawn = "";
  figure = new Figure();

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.curves = new Latest(app, "curves");
    this.comparing = new Latest(app, "job");
    this.actions = new Actions(app);
    this.opening = new Actions(app);
  }

  enter() {
    return Promise.all([this.list(), this.comparing.ask(SUBJECT)]);
  }

  async poll() {
    await (++this.polls % POLLS_TO_A_LISTING === 0 ? this.list() : null);
    await (this.comparing.answer?.state === "working" ? this.comparing.ask(SUBJECT) : null);
  }

  async list() {
    await this.app.listRuns();
    this.isListed = true;
    const names = new Set(this.app.runs.map((run) => run.name));
    this.chosen = new Set([...this.chosen].filter((name) => names.has(name)));
    await this.overlay();
  }

  async overlay() {
    this.app.redraw();
    const fields = { runs: [...this.chosen], by: this.by, average: this.curveKind === "average" };
    const wanted = JSON.stringify([fields, this.app.runs.map((run) => this.chosen.has(run.name) && run.saved)]);
    if (this.chosen.size > 0 && wanted !== this.drawn) {
      this.drawn = wanted;
      await this.curves.ask(fields);
    }
  }

  compare() {
    const fields = { players: [...this.chosen], seconds: Number(this.seconds) || null };
    this.actions.do(() => ask("compare", fields).then(() => this.comparing.ask(SUBJECT)));
  }

  view() {
    const { runs, setup } = this.app;
    const sweeps = [...new Set(runs.flatMap((run) => run.sweep ?? []))];
    const single = runs.filter((run) => run.sweep === null);
    const isEmpty = this.isListed && runs.length === 0;
    return html`<h1>Runs</h1>
      <p class="lead">These are in ${setup.place}. Tick some to see their curves together.</p>
      ${isEmpty ? html`<p class="card">There are none yet. <a href="#train">Train a player</a>.</p>` : null}
      <div class="lists" ?hidden=${runs.length === 0}>
        ${single.length > 0 ? this.listOf(single, null) : null}
        ${sweeps.map((sweep) => this.listOf(runs.filter((run) => run.sweep === sweep), sweep))}
      </div>
      ${this.chosen.size > 0 ? this.together() : null}
      ${this.comparison()}
      ${keeping && this.opener(keeping)}`;
  }

  /** @param {Keeping} keeping */
  opener({ open }) {
    const take = (/** @type {Event} */ event) => {
      const input = inputOf(event);
      const [file] = input.files ?? [];
      this.opening.do(async () => file && (location.hash = addressOfRun(await open(file).finally(() => (input.value = "")))));
    };
    return html`<section class="card"><label class="field"><span>Open a checkpoint</span><input type="file" @change=${take}></label>
      <p class="remark">Choose checkpoint.bin from the folder of any run. It is copied into this browser, and sent nowhere.</p>
      ${problem(this.opening.problem)}</section>`;
  }

  /** @type {(runs: Listed[], label: string) => unknown} */
  tick(runs, label) {
    const names = runs.filter((run) => !run.problem).map((run) => run.name);
    const change = (/** @type {Event} */ event) => {
      names.forEach((name) => (inputOf(event).checked ? this.chosen.add(name) : this.chosen.delete(name)));
      this.overlay();
    };
    return html`<input type="checkbox" aria-label=${label} ?disabled=${names.length === 0} @change=${change}
      .checked=${names.length > 0 && names.every((name) => this.chosen.has(name))}>`;
  }

  /** @type {(runs: Listed[], sweep: string | null) => unknown} */
  listOf(runs, sweep) {
    const row = (/** @type {Listed} */ run) => {
      const shortName = sweep && run.name.startsWith(`${sweep}/`) ? run.name.slice(sweep.length + 1) : run.name;
      const name = html`${this.tick([run], `Choose ${run.name}`)}<a href=${addressOfRun(run.name)}>${shortName}</a>`;
      const state = run.isInTraining ? html`<span class="badge">training</span>` : run.isAtItsLimit ? "finished" : "stopped";
      const saved = run.saved ? TIME_OF_SAVING.format(run.saved) : "";
      return run.problem
        ? [name, run.problem.text, "", "", "", "", "", "unreadable"]
        : [name, run.game, run.method, run.generations.toLocaleString("en"), ...(run.score ?? ["not yet", ""]), saved, state];
    };
    // By name, so that two runs in training do not keep changing places.
    const inTraining = runs.filter((run) => run.isInTraining).sort((a, b) => a.name.localeCompare(b.name));
    const sorted = [...inTraining, ...runs.filter((run) => !run.isInTraining)];
    return html`<section class="card">
      ${sweep && html`<h2>${this.tick(runs, `Choose the sweep ${sweep}`)}Sweep ${sweep}</h2>`}
      ${table(HEADINGS, KINDS, sorted.map(row))}</section>`;
  }

  together() {
    /** @type {(change: (value: string) => unknown) => (value: string) => unknown} */
    const andOverlay = (change) => (value) => [change(value), this.overlay()];
    const aims = new Set(this.app.runs.filter((run) => this.chosen.has(run.name)).map((run) => run.unit));
    return html`<section class="card" aria-label="The chosen runs">
      <div class="controls bottom">
        <button class="primary" @click=${() => this.compare()}
          ?disabled=${this.chosen.size < 2 || aims.size > 1 || this.comparing.answer?.state === "working"}>Compare champions</button>
        ${choice("Seconds", TIMES, this.seconds, (seconds) => (this.seconds = seconds))}
        <button @click=${() => openReport([...this.chosen])}>Open the report</button>
        ${choice("Along", AXES, this.by, andOverlay((by) => (this.by = by)))}
        ${choice("Curves", CURVES, this.curveKind, andOverlay((kind) => (this.curveKind = kind)))}
      </div>
      ${problem(this.actions.problem ?? this.curves.problem)}
      ${this.figure.of(this.curves.problem ? null : this.curves.answer)}
    </section>`;
  }

  comparison() {
    const job = this.comparing.answer;
    return job && job.state !== "stopped"
      ? html`<section class="card" id="comparison"><h2>The champions, measured afresh</h2>
          ${progress(job, () => this.actions.do(() => ask("stop", SUBJECT)))} ${problem(job.problem)}
          ${job.result && measured(job.result)} ${notes(job.heard.notes)}
          ${job.heard.lines.map((line) => html`<p class="remark">${line}</p>`)}</section>`
      : null;
  }
}

/** @param {Compared} compared */
function measured({ table: [head, ...rows], text, rules }) {
  if (!head) {
    return html`<pre>${text}</pre>`;
  }
  const { share } = scoreScale(rows.flatMap(([, figure]) => figure?.interval ?? []), 4);
  const picture = (/** @type {number[]} */ [mean, low, high]) =>
    html`<div class="range"><i style="left: ${100 * low}%; right: ${100 - 100 * high}%"></i>
      <b style="left: ${100 * mean}%"></b></div>`;
  const pictured = rows.map(([cells, figure]) => [
    ...cells,
    figure && picture([figure.mean, ...figure.interval].map(share)),
  ]);
  return html`${table([...head[0], ""], ["", "", "number", "number", "", "number", "", "picture"], pictured)}
    <p class="remark">Rules: ${rules}</p>`;
}
