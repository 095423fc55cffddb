// Requests as a screen makes them: what came of each is kept, and the screen is drawn again.
import { ask } from "./backend.js";
import { Problem } from "./problem.js";

/** @import { Answers, App, Note } from "./types.js" */

/**
 * Does `work`, and gives the words of its refusal, if it has one.
 * @type {(work: () => Promise<unknown>) => Promise<Note | null>}
 */
export async function attempt(work) {
  try {
    await work();
    return null;
  } catch (error) {
    if (error instanceof Problem) {
      return error.note;
    }
    throw error;
  }
}

/**
 * The answer to the latest request of one kind. While one is under way, only the newest of the later ones waits.
 * @template {keyof Answers} Name
 */
export class Latest {
  /** After a refusal it is still the last that came. @type {Answers[Name] | null} */
  answer = null;
  /** @type {Note | null} */
  problem = null;
  /** @type {object | null} */
  #waiting = null;
  /** @type {Promise<void> | null} */
  #underWay = null;

  /**
   * @param {App} app
   * @param {Name} name
   */
  constructor(app, name) {
    this.app = app;
    this.name = name;
  }

  ask(fields = {}) {
    this.#waiting = fields;
    return (this.#underWay ??= this.#work());
  }

  async #work() {
    for (let fields; (fields = this.#waiting); ) {
      this.#waiting = null;
      this.problem = await attempt(async () => (this.answer = await ask(this.name, fields)));
    }
    this.#underWay = null;
    this.app.redraw();
  }
}

/** What a screen's buttons do, one thing at a time. */
export class Actions {
  isBusy = false;
  /** Why the last one was refused. @type {Note | null} */
  problem = null;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** @param {() => Promise<unknown>} work */
  async do(work) {
    if (!this.isBusy) {
      [this.isBusy, this.problem] = [true, null];
      this.app.redraw();
      this.problem = await attempt(work).finally(() => (this.isBusy = false));
      this.app.redraw();
    }
  }
}
