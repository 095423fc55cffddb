// Tuning the user's own bot, from its log and its source.
import { save } from "../../lab/page/dom.js";
import { numberText } from "../../lab/page/scales.js";
import { Actions, Latest } from "./asking.js";
import { ask, upload } from "./backend.js";
import { choice, code, inputOf, notes, problem, progress, tile } from "./parts.js";
import { Problem } from "./problem.js";
import { html } from "./vendor/lit-html.js";

/** @import { App, Job, Tuned } from "./types.js" */

const SUBJECT = { subject: "tune" };
/** Each language, with its words and its logger's file. */
const LANGUAGES = [
  ["python", "Python", "linesmith_log.py"],
  ["javascript", "JavaScript", "linesmith_log.js"],
  ["java", "Java", "LinesmithLog.java"],
  ["csharp", "C#", "LinesmithLog.cs"],
  ["c", "C or C++", "linesmith_log.h"],
];
const TIMES = [["10", "10 seconds"], ["60", "A minute"], ["300", "Five minutes"]];

export class Tune {
  title = "Tune my bot";
  language = "python";
  seconds = "60";
  /** @type {{ log?: File, source?: File }} */
  files = {};

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.logger = new Latest(app, "logger");
    this.tuning = new Latest(app, "job");
    this.actions = new Actions(app);
  }

  get isWorking() {
    return this.tuning.answer?.state === "working";
  }

  enter() {
    return Promise.all([this.speak(this.language), this.tuning.ask(SUBJECT)]);
  }

  async poll() {
    await (this.isWorking ? this.tuning.ask(SUBJECT) : null);
  }

  /** @param {string} language */
  speak(language) {
    this.language = language;
    return this.logger.ask({ language });
  }

  start() {
    const { mostLogBytes, mostSourceBytes } = this.app.setup;
    /** @type {(file: File | undefined, mostBytes: number) => Promise<object | null>} */
    async function send(file, mostBytes) {
      if (file && file.size > mostBytes) {
        throw new Problem(`${file.name} is larger than the studio's limit of ${mostBytes >> 20} MB; use the command line`);
      }
      return file ? upload(file) : null;
    }
    this.actions.do(async () => {
      if (this.files.source?.name.endsWith(".jsonl")) {
        throw new Problem(`${this.files.source.name} is a log, and not a source file; drop it on "The log"`);
      }
      const source = await send(this.files.source, mostSourceBytes);
      await ask("tune", { source, log: await send(this.files.log, mostLogBytes), seconds: Number(this.seconds) });
      await this.tuning.ask(SUBJECT);
    });
  }

  view() {
    const [, , file] = LANGUAGES.find(([own]) => own === this.language) ?? LANGUAGES[0];
    const logger = this.logger.answer ?? "";
    return html`<h1>Tune my bot</h1>
      <p class="lead">If your bot scores its moves by a weighted sum, you get your own source file back with better weights in it.</p>
      <div class="columns">
        <section class="card" id="logger"><h2>1. Let your bot log its games</h2>
          <p>Add this code to your bot, as its first lines say. Then let the bot lose about 20 games.</p>
          <div class="controls bottom">${choice("Language", LANGUAGES, this.language, (own) => this.speak(own))}
            <button @click=${() => save(file, logger)}>Download ${file}</button></div>
          ${code(logger, "the logger")}
        </section>
        <section class="card"><h2>2. Drop in the log and the source</h2>
          ${this.place("log", "The log", "Your bot writes it, as bot.jsonl.")}
          ${this.place("source", "The source file", "The one that has the weights. It is only read, and never run.")}
          <div class="controls bottom">
            <button class="primary large" ?disabled=${!this.files.log || this.isWorking || this.actions.isBusy}
              @click=${() => this.start()}>Tune</button>
            ${choice("Training time", TIMES, this.seconds, (seconds) => (this.seconds = seconds))}
          </div>
          <p class="remark">Tuning has several steps. Reading the log and measuring come on top of the training time.</p>
          ${problem(this.actions.problem)}
          ${progress(this.tuning.answer, () => this.actions.do(() => ask("stop", SUBJECT)))}
          ${problem(this.tuning.answer?.problem)}
          ${this.tuning.answer?.result && headline(this.tuning.answer.result)}
        </section>
      </div>
      ${this.tuning.answer && account(this.tuning.answer)}`;
  }

  /** @type {(kind: "log" | "source", label: string, words: string) => unknown} */
  place(kind, label, words) {
    const take = (/** @type {FileList | null | undefined} */ given) => {
      this.files[kind] = given?.[0] ?? this.files[kind];
      this.actions.problem = null;
      this.app.redraw();
    };
    const choose = (/** @type {Event} */ event) => {
      take(inputOf(event).files);
      // So that the same file can be chosen again once it has grown.
      inputOf(event).value = "";
    };
    const file = this.files[kind];
    return html`<label class="drop ${file ? "full" : ""}" @drop=${(/** @type {DragEvent} */ event) => take(event.dataTransfer?.files)}>
      <input type="file" aria-label=${label} @change=${choose}>
      <strong>${label}${file && `: ${file.name}`}</strong><span>${words} Drop it here, or click to choose it.</span></label>`;
  }
}

/** @type {(file: Tuned["files"][0], kind: string) => unknown} */
function download({ path, bytes }, kind) {
  return html`<button class=${kind} @click=${() => save(path.split("/").at(-1) ?? path, new Uint8Array(bytes))}>
    Download ${path}</button>`;
}

/** @param {Tuned} tuned */
function headline({ tuning, files, problem: refusal }) {
  const { predicted_before: before, predicted_after: after, predicted_board: board, not_tuned: notTuned } = tuning;
  const copy = files.find(({ path }) => path === tuning.source?.replaceAll("\\", "/"));
  return html`<div id="gain" role="status"><h2>3. Take the result</h2>${problem(refusal)}
    ${notTuned && html`<p class="note warning">${notTuned}</p>`}
    ${!notTuned && before !== null && after !== null
      ? html`<div class="tiles">${tile(numberText(before, 3), `lines a game on ${board}, with your weights`)}
          ${tile(numberText(after, 3), "predicted with the new ones")}</div>`
      : null}
    ${copy && !notTuned ? download(copy, "primary") : null}</div>`;
}

/**
 * Text in which the lines of a diff are coloured.
 * @param {string} text
 */
function withChanges(text) {
  /** @type {Record<string, string>} */
  const kinds = { "+": "gain", "-": "loss" };
  return text.split("\n").map((line) => html`<span class=${kinds[line[0]] ?? ""}>${line}\n</span>`);
}

/** @param {Job} job */
function account({ heard, result }) {
  const { text, files } = /** @type {Tuned | null} */ (result) ?? { text: "", files: [] };
  return html`${notes(heard.notes)}<div class="columns">
    <section class="card" id="identified" ?hidden=${heard.lines.length === 0}><h2>What your bot computes</h2>
      <pre>${heard.lines.join("\n\n")}</pre></section>
    <section class="card" id="changes" ?hidden=${!result}><h2>What would do better</h2>
      <p class="remark">The files that are named here are not saved anywhere yet. Download those that you want.</p>
      <p class="controls">${files.map((file) => download(file, ""))}</p>
      <pre>${withChanges(text)}</pre></section></div>`;
}
