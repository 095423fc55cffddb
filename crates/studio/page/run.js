// One run: its progress, its curve, its champion, and what can be done with it.
import { save } from "../../lab/page/dom.js";
import { numberText } from "../../lab/page/scales.js";
import { Actions, Latest, attempt } from "./asking.js";
import { ask, keeping, openReport } from "./backend.js";
import { Champion } from "./champion.js";
import { Figure, choice, code, notes, problem, progress, table, tile } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { App, Job, Keeping, Note, Shown } from "./types.js" */

/** While it trains here, a run is read again at every so many polls. */
const POLLS_TO_A_CURVE = 2;
/** A first generation that takes longer than this many milliseconds is not waited for so eagerly. */
const QUICK_START = 3000;
/** Each format, with its words and its file's name. */
const FORMATS = [
  ["json", "JSON", "weights.json"],
  ["flat", "JSON, only numbers", "weights.json"],
  ["csv", "CSV", "weights.csv"],
  ["python", "A Python player", "player.py"],
  ["javascript", "A JavaScript player", "player.js"],
  ["java", "A Java player", "Player.java"],
  ["c", "A C player", "player.c"],
];

export class Run {
  /** @type {Shown | null} */
  shown = null;
  /** Its job in this studio. A run that another program trains has none. @type {Job | null} */
  job = null;
  /** Why it cannot be read. @type {Note | null} */
  problem = null;
  /** What the last download leaves out. @type {Note[]} */
  losses = [];
  format = "json";
  polls = 0;
  openedAt = performance.now();
  isAskedToDelete = false;
  figure = new Figure();

  /**
   * @param {App} app
   * @param {string} name
   */
  constructor(app, name) {
    this.app = app;
    this.title = name;
    this.subject = `run:${name}`;
    this.actions = new Actions(app);
    this.repeat = new Latest(app, "repeat");
    this.champion = new Champion(app, name);
  }

  get isInTraining() {
    return this.job?.state === "working" || (this.shown?.isInTraining ?? false);
  }

  get isStarting() {
    return !this.shown?.generations && performance.now() - this.openedAt < QUICK_START;
  }

  get showsGame() {
    return this.champion.isOnStage;
  }

  enter() {
    return this.poll();
  }

  leave() {
    this.champion.leave();
  }

  otherPieces() {
    return this.champion.otherPieces();
  }

  async poll() {
    this.problem = await attempt(async () => {
      // The job first, so that one which has ended is shown with its last save.
      this.job = await ask("job", { subject: this.subject });
      // Drawing the curve again is the dearest thing that the page does.
      if (this.job?.state !== "working" || !this.shown?.hasChampion || ++this.polls % POLLS_TO_A_CURVE === 0) {
        this.shown = { ...this.shown, ...(await ask("run", { run: this.title, known: this.shown?.stamp })) };
      }
    });
    this.app.redraw();
    if (this.shown?.hasChampion) {
      await this.champion.follow(this.shown, this.isInTraining);
    }
  }

  /** @type {(request: "stop" | "resume", fields: object) => Promise<void>} */
  act(request, fields) {
    return this.actions.do(() => ask(request, fields).then(() => this.poll()));
  }

  download() {
    const [format, , file] = FORMATS.find(([own]) => own === this.format) ?? FORMATS[0];
    this.actions.do(async () => {
      const written = await ask("export", { player: this.title, format, file });
      this.losses = written.notes;
      save(file, written.text);
    });
  }

  view() {
    const { shown, job } = this;
    // A run has no checkpoint before its first generation.
    const unread = job && !shown ? null : this.problem;
    return html`<h1>${this.title} <span class="badge" role="status">${this.state()}</span></h1>
      <p class="lead">${shown && `${shown.rules}. Method ${shown.method}, seed ${shown.seed}.`}</p>
      ${progress(job, () => this.act("stop", { subject: this.subject }))}
      ${problem(this.actions.problem ?? job?.problem ?? unread)}
      ${!shown && job?.state === "stopped" ? html`<p>It was stopped before it had anything to save.</p>` : null}
      ${shown && this.result(shown)}
      ${notes(job?.heard.notes)}
      ${keeping && (shown || this.problem) ? this.whereItIsKept(keeping) : null}`;
  }

  /** @param {Keeping} keeping */
  whereItIsKept({ checkpoint, remove }) {
    const download = () => this.actions.do(async () => save("checkpoint.bin", await checkpoint(this.title)));
    const removeIt = () => this.actions.do(() => remove(this.title).then(() => (location.hash = "runs")));
    const askToDelete = (/** @type {boolean} */ isAsked) => () => [(this.isAskedToDelete = isAsked), this.app.redraw()];
    return html`<section class="card"><h2>Where it is kept</h2>
      <p class="remark">This run is kept in this browser, and trains only while its tab is open. Its checkpoint is the whole run.
        Put that in an empty folder, and the command line takes the folder.</p>
      <div class="controls"><button @click=${download}>Download the checkpoint</button>
        <button ?disabled=${this.isInTraining} @click=${askToDelete(!this.isAskedToDelete)}>
          ${this.isAskedToDelete ? "Keep it" : "Delete the run"}</button>
        <button ?hidden=${!this.isAskedToDelete} @click=${removeIt}>Delete it for good</button></div></section>`;
  }

  state() {
    if (this.isInTraining) {
      return this.job?.state === "working" ? "training" : "training elsewhere";
    }
    return this.shown ? (this.shown.isAtItsLimit ? "finished" : "stopped") : "";
  }

  /** @param {Shown} shown */
  result(shown) {
    const { score, scoreName, generations, pieces, seconds } = shown;
    const unit = scoreName.toLowerCase();
    if (generations === 0) {
      return this.isInTraining
        ? html`<p class="card">The first generation is still playing. The curve and the champion come after it.</p>`
        : html`<p>It has not finished a generation yet.</p>${this.resuming(shown)}`;
    }
    return html`<div class="tiles">
        ${score
          ? tile(score[0], `${unit} of the champion${score[1] && `; 95% interval ${score[1]}`}`)
          : tile(numberText(shown.median ?? 0, 3), `${unit}, typical of the last generation`)}
        ${tile(generations.toLocaleString("en"), generations === 1 ? "generation" : "generations")}
        ${shown.isTetris ? tile(numberText(pieces, 3, "compact"), `pieces of training, in ${numberText(seconds, 3)} s`) : null}
      </div>
      ${shown.startScore && html`<p class="remark">Its starting weights scored ${shown.startScore[0]}.
        ${shown.keepsItsStart ? "Nothing better was found, so the champion is that start." : ""}</p>`}
      ${score ? null : html`<p class="remark">The champion is the best player so far. It usually beats the typical one by far,
        and is measured when the run finishes. A download before then has unfinished weights.</p>`}
      <div class="controls bottom">
        <button class=${this.isInTraining ? "" : "primary"} ?disabled=${!shown.hasChampion} @click=${() => this.download()}>Download weights</button>
        ${choice("Format", FORMATS, this.format, (format) => (this.format = format))}
        ${this.isInTraining ? null : this.resuming(shown)}
        <button @click=${() => openReport([this.title])}>Open the report</button>
      </div>
      ${notes(this.losses)} ${problem(this.champion.problem)}
      ${shown.whyNotResumed && html`<p class="note">${shown.whyNotResumed}</p>`}
      ${shown.sizes.length > 0 ? this.found(shown) : null}
      <div class="card" ?hidden=${!shown.chart}>${this.figure.of(shown.chart)}</div>
      <details @toggle=${() => this.repeat.ask({ run: this.title })}><summary>The command that repeats this run</summary>
        ${this.repeat.answer && html`${code(this.repeat.answer[0], "the command")}
          <p class="remark">${this.repeat.answer[1].join(" ")}</p>`}
      </details>`;
  }

  /** @param {Shown} shown */
  resuming({ isAtItsLimit, generations, whyNotResumed }) {
    const total = isAtItsLimit ? Math.max(2 * generations, 1) : null;
    return html`<button ?disabled=${whyNotResumed} @click=${() => this.act("resume", { run: this.title, generations: total })}>
      ${total ? `Train on to ${total.toLocaleString("en")} generations` : "Resume"}</button>`;
  }

  /**
   * What `discover` has added to its start.
   * @param {Shown} shown
   */
  found({ sizes, startFeatures }) {
    const { weights, formulas, meanings } = sizes[sizes.length - 1];
    const names = Object.keys(weights).filter((name) => !startFeatures.includes(name));
    const rows = names.map((name) => [name, meanings[name], html`<code>${formulas[name] ?? "built in"}</code>`]);
    return rows.length > 0
      ? html`<section class="card" id="found"><h2>Features that it has found</h2>
          ${table(["feature", "meaning", "formula"], [], rows)}</section>`
      : null;
  }
}
