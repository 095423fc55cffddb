// A player's game on the stage. For a run, it follows the champion as that changes.
import { attempt } from "./asking.js";
import { ask } from "./backend.js";

/** @import { Evolution } from "../../lab/page/types.js" */
/** @import { App, Note, Shown } from "./types.js" */

/** The pieces of a game, while the run trains and otherwise. */
const PIECES = { inTraining: 300, atRest: 2000 };
/** A newer champion waits until the one on view has placed this many. */
const LEAST_ON_VIEW = 12;

export class Champion {
  isOnStage = false;
  /** @type {Note | null} */
  problem = null;
  seed = 1;
  label = "";
  pieces = PIECES.atRest;
  /** Which save of the run is on view. */
  #version = "";
  #hasLeft = false;

  /**
   * @param {App} app
   * @param {string} player
   */
  constructor(app, player) {
    this.app = app;
    this.player = player;
  }

  /** @type {(run: Shown, isInTraining: boolean) => Promise<void>} */
  async follow(run, isInTraining) {
    const { stage } = this.app;
    const version = `${run.stamp} ${isInTraining}`;
    const isPlaying = stage.isInView && !stage.isPaused && !stage.isOver;
    const hasJustBegun = isInTraining && isPlaying && stage.players[0].field.placed < LEAST_ON_VIEW;
    if (this.#hasLeft || version === this.#version || (this.isOnStage && (stage.isReaderPlaying || hasJustBegun))) {
      return;
    }
    this.#version = version;
    stage.spare(isInTraining);
    this.pieces = isInTraining ? PIECES.inTraining : PIECES.atRest;
    this.label = isInTraining ? "Champion so far" : "Champion";
    if (run.isTetris) {
      return this.play();
    }
    const stop = { label: this.label, score: "", weights: run.weights.map(([, weight]) => weight) };
    this.#show({ features: run.weights.map(([name]) => name), stops: [stop], game: null, note: "" });
  }

  async play(isReaderPlaying = false) {
    const { player, label, seed, pieces } = this;
    this.problem = await attempt(async () => this.#show(await ask("game", { player, label, seed, pieces }), isReaderPlaying));
    this.app.redraw();
  }

  otherPieces() {
    this.seed++;
    return this.play(this.app.stage.isReaderPlaying);
  }

  leave() {
    this.#hasLeft = true;
    this.app.stage.spare(false);
  }

  /** @type {(evolution: Evolution, isReaderPlaying?: boolean) => void} */
  #show(evolution, isReaderPlaying) {
    if (!this.#hasLeft) {
      this.isOnStage = true;
      this.app.stage.show(evolution, isReaderPlaying);
      this.app.redraw();
    }
  }
}
