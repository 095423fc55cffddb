// The slider over the generations, the two boards, and their controls.
import { find, findAll, make, save } from "./dom.js";
import { listenForMoves } from "./keys.js";
import { describeMatch, mustPlayOn } from "./match.js";
import { paint } from "./painting.js";
import { Machine, Reader } from "./players.js";
import { countsOf, detailOf, drawWeights, endingOf } from "./readouts.js";

/** @import { Evolution } from "./types.js" */

/** The milliseconds of a frame that go to playing. */
const TIME_TO_PLAY = 12;
/** Above this many pieces a second, they do not fall but appear. */
const FASTEST_FALL = 10;
/** The milliseconds between frames while nothing moves, or while the processor is spared. */
const REST = 250;
/** Where the slider stands at first: early enough to differ from the champion. */
const FIRST_STOP = 1;
/** A game that has hardly begun is played on to this many pieces, so that paper shows more than empty boards. */
const PIECES_IN_PRINT = 30;

export class Stage {
  slider = /** @type {HTMLInputElement} */ (find("#stop"));
  speed = /** @type {HTMLSelectElement} */ (find("#speed"));
  /** @type {Evolution} */
  evolution = { features: [], stops: [], game: null, note: "" };
  /** The left board's player and the right one's. @type {(Machine | Reader)[]} */
  players = [];
  sequenceNumber = 0;
  isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  isReaderPlaying = false;
  /** Whether the reader has moved the slider. Until then the opponent is the champion. */
  hasChosenAStop = false;
  isInView = false;
  /** Whether to leave the processor to other work. The pieces then do not fall, and frames are few. */
  #isSparing = false;
  #hasChosenASpeed = false;
  /** The pieces that are due to be played. Its fraction is how far the current ones have fallen. */
  due = 0;
  lastFrame = 0;

  /** @param {() => unknown} [askForOtherPieces] for a page that can get games beyond those that it has shown */
  constructor(askForOtherPieces) {
    this.askForOtherPieces = askForOtherPieces;
    /** @type {(selector: string, kind: string, change: () => unknown) => void} */
    const on = (selector, kind, change) =>
      find(selector).addEventListener(kind, () => {
        change();
        this.draw();
      });
    on("#stop", "input", () => {
      this.hasChosenAStop = true;
      this.restart();
    });
    on("#speed", "change", () => (this.#hasChosenASpeed = true));
    on("#restart", "click", () => this.restart());
    on("#pause", "click", () => (this.isPaused = !this.isPaused));
    on("#step", "click", () => {
      this.isPaused = true;
      this.step();
    });
    on("#other", "click", () => {
      askForOtherPieces?.();
      this.sequenceNumber++;
      this.restart();
    });
    on("#play", "click", () => {
      this.isReaderPlaying = !this.isReaderPlaying;
      this.restart();
      this.draw();
      ["#panel", "#left"].forEach((part) => find(part).scrollIntoView({ block: "nearest" }));
    });
    on("#pieces", "click", () => save("pieces.txt", `${this.sequence}\n`));
    // The keys go to whatever has the focus, so it returns to the reader's board.
    const focus = () => this.isReaderPlaying && find("#left canvas").focus({ preventScroll: true });
    find("#stage").addEventListener("click", focus);
    this.slider.addEventListener("pointerup", () => setTimeout(focus));
    listenForMoves((action) => this.act(action));
    addEventListener("beforeprint", () => this.fillTheBoards());

    new IntersectionObserver((seen) => (this.isInView = seen[seen.length - 1].isIntersecting)).observe(find("#left"));
    setTimeout(() => this.frame(performance.now()));
  }

  get sequence() {
    const all = this.evolution.game?.sequences ?? [];
    return all[this.sequenceNumber % all.length];
  }

  get stop() {
    return this.evolution.stops[this.slider.valueAsNumber];
  }

  get isOver() {
    return this.players.every((player) => !player.move);
  }

  /** The reader and the opponent, while the reader plays. @returns {[Reader, Machine] | null} */
  get match() {
    const [reader, opponent] = this.players;
    return reader instanceof Reader && opponent instanceof Machine ? [reader, opponent] : null;
  }

  /** With one stop there is nothing to slide over, and one board to watch. */
  get isSingle() {
    return this.evolution.stops.length === 1;
  }

  /**
   * A game that spares the processor goes at the lowest speed, unless the reader has chosen one.
   * @param {boolean} isSparing
   */
  spare(isSparing) {
    this.#isSparing = isSparing;
    if (!this.#hasChosenASpeed) {
      this.speed.selectedIndex = isSparing ? 0 : [...this.speed.options].findIndex((option) => option.defaultSelected);
    }
  }

  /** @param {Evolution} evolution */
  show(evolution, isReaderPlaying = false) {
    const { stops, game, note } = evolution;
    this.evolution = evolution;
    this.isReaderPlaying = isReaderPlaying;
    findAll("#slider, #slider-key").forEach((part) => (part.hidden = this.isSingle));
    this.slider.max = String(stops.length - 1);
    this.hasChosenAStop = false;
    findAll("[data-needs-game]").forEach((part) => (part.hidden = !game));
    findAll("#hold-key, [data-action=hold]").forEach((part) => (part.hidden = !game?.hold));
    find("#other").hidden = game?.sequences.length === 1 && !this.askForOtherPieces;
    find("#note").textContent = note;
    this.restart();
    this.draw();
  }

  restart() {
    const { stops, game } = this.evolution;
    this.due = 0;
    this.players = [];
    if (!this.hasChosenAStop) {
      this.slider.valueAsNumber = this.isReaderPlaying ? stops.length - 1 : Math.min(FIRST_STOP, stops.length - 2);
    }
    if (game) {
      const chosen = new Machine(this.stop, game, this.sequence);
      const last = () => (this.isSingle ? [] : [new Machine(stops[stops.length - 1], game, this.sequence)]);
      this.players = this.isReaderPlaying ? [new Reader(game, this.sequence), chosen] : [chosen, ...last()];
    }
    find("#right").hidden = this.players.length < 2;
    const { label, score } = this.stop;
    find("#stop-label").replaceChildren(make("strong", "", label), score && ` | ${score}`);
    this.slider.setAttribute("aria-valuetext", label);
    drawWeights(this.evolution.features, this.stop);
  }

  step() {
    this.due = 0;
    this.players.forEach((player) => player.step());
  }

  fillTheBoards() {
    const hasHardlyBegun = () => this.players.every((player) => player.field.placed < PIECES_IN_PRINT);
    while (!this.isReaderPlaying && !this.isOver && hasHardlyBegun()) {
      this.step();
    }
    this.draw();
  }

  /** @param {string} action */
  act(action) {
    if (!this.match || !this.isInView) {
      return false;
    }
    const [reader, opponent] = this.match;
    if (action === "drop" && reader.move) {
      // Both boards get the same garbage.
      reader.step(opponent.move?.known?.garbage);
      opponent.step();
    } else {
      reader.act(action);
    }
    // Some browsers would take a space for a click on the button that has the focus.
    find("#left canvas").focus({ preventScroll: true });
    this.draw();
    return true;
  }

  /** @param {number} now */
  frame(now) {
    const seconds = Math.min(now - this.lastFrame, this.#isSparing ? 2 * REST : 100) / 1000;
    this.lastFrame = now;
    const isStill = this.isPaused || this.isReaderPlaying || this.isOver || !this.isInView;
    const isPlayingOn = this.match !== null && mustPlayOn(...this.match);
    // Even a frame that draws nothing keeps a browser busy.
    if ((isStill || this.#isSparing) && !isPlayingOn) {
      setTimeout(() => this.frame(performance.now()), REST);
    } else {
      requestAnimationFrame(() => this.frame(performance.now()));
    }
    const deadline = performance.now() + TIME_TO_PLAY;
    if (this.match && mustPlayOn(...this.match)) {
      while (mustPlayOn(...this.match) && performance.now() < deadline) {
        this.step();
      }
      this.draw();
    }
    if (isStill) {
      return;
    }
    let due = this.due + seconds * Number(this.speed.value);
    const hasChanged = due >= 1 || !this.#isSparing;
    for (; due >= 1 && !this.isOver && performance.now() < deadline; due--) {
      this.step();
    }
    this.due = due % 1;
    if (hasChanged) {
      this.draw();
    }
  }

  draw() {
    const isSlow = Number(this.speed.value) <= FASTEST_FALL && !this.#isSparing;
    const falls = isSlow || this.isPaused || this.isReaderPlaying;
    this.players.forEach(({ name, field, move }, index) => {
      const side = findAll(".side")[index];
      paint(/** @type {HTMLCanvasElement} */ (find("canvas", side)), field, move, falls ? this.due : 1);
      write(find("h3", side), name);
      write(find(".count", side), countsOf(field));
      write(find(".detail", side), detailOf(field));
      write(find(".state", side), move ? "" : endingOf(field));
    });
    write(find("#pause"), this.isPaused ? "Go on" : "Pause");
    write(find("#play"), this.isReaderPlaying ? "Stop playing" : "Play against it");
    findAll("[data-for-watching]").forEach((part) => part.toggleAttribute("hidden", this.isReaderPlaying));
    findAll("[data-for-the-reader]").forEach((part) => part.toggleAttribute("hidden", !this.isReaderPlaying));
    write(find("#match"), this.match ? describeMatch(...this.match) : "");
  }
}

/**
 * Leaves a text alone that is right already. The page would be laid out again, and a screen reader would repeat it.
 * @type {(part: HTMLElement, text: string) => void}
 */
function write(part, text) {
  if (part.textContent !== text) {
    part.textContent = text;
  }
}
