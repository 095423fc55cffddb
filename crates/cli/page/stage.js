// The slider over the generations, the two boards, and their controls.
import { find, findAll, make, save } from "./dom.js";
import { listenForMoves } from "./keys.js";
import { paint } from "./painting.js";
import { Machine, Reader } from "./players.js";
import { numberText } from "./scales.js";

/** @import { Evolution } from "./types.js" */

/** The milliseconds of a frame that go to playing. */
const TIME_TO_PLAY = 12;
/** Above this many pieces a second, they do not fall but appear. */
const FASTEST_FALL = 10;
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
  isInView = false;
  /** The pieces that are due to be played. Its fraction is how far the current ones have fallen. */
  due = 0;
  lastFrame = 0;

  constructor() {
    /** @type {(selector: string, kind: string, change: () => unknown) => void} */
    const on = (selector, kind, change) =>
      find(selector).addEventListener(kind, () => {
        change();
        this.draw();
      });
    on("#stop", "input", () => this.restart());
    on("#restart", "click", () => this.restart());
    on("#pause", "click", () => (this.isPaused = !this.isPaused));
    on("#step", "click", () => {
      this.isPaused = true;
      this.step();
    });
    on("#other", "click", () => {
      this.sequenceNumber++;
      this.restart();
    });
    on("#play", "click", () => {
      this.isReaderPlaying = !this.isReaderPlaying;
      this.restart();
    });
    on("#pieces", "click", () => save("pieces.txt", `${this.sequence}\n`));
    // The keys go to whatever has the focus, so it returns to the reader's board.
    const focus = () => this.isReaderPlaying && find("#left canvas").focus({ preventScroll: true });
    findAll("#play, #restart, #other, #pad").forEach((control) => control.addEventListener("click", focus));
    this.slider.addEventListener("pointerup", () => setTimeout(focus));
    listenForMoves((action) => this.act(action));
    addEventListener("beforeprint", () => this.fillTheBoards());

    new IntersectionObserver((seen) => (this.isInView = seen[seen.length - 1].isIntersecting)).observe(find("#stage"));
    requestAnimationFrame((now) => this.frame(now));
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

  /** @param {Evolution} evolution */
  show(evolution) {
    const { stops, game, note } = evolution;
    this.evolution = evolution;
    this.isReaderPlaying = false;
    this.slider.max = String(stops.length - 1);
    this.slider.valueAsNumber = Math.min(FIRST_STOP, stops.length - 2);
    findAll("[data-needs-game]").forEach((part) => (part.hidden = !game));
    findAll("#hold-key, [data-action=hold]").forEach((part) => (part.hidden = !game?.hold));
    find("#other").hidden = game?.sequences.length === 1;
    find("#note").textContent = note;
    this.restart();
    this.draw();
  }

  restart() {
    const { stops, game } = this.evolution;
    this.due = 0;
    this.players = [];
    if (game) {
      const chosen = new Machine(this.stop, game, this.sequence);
      this.players = this.isReaderPlaying
        ? [new Reader(game, this.sequence), chosen]
        : [chosen, new Machine(stops[stops.length - 1], game, this.sequence)];
    }
    const { label, score } = this.stop;
    find("#stop-label").replaceChildren(make("strong", "", label), score && ` | ${score}`);
    this.slider.setAttribute("aria-valuetext", label);
    this.drawWeights();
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
    const [reader] = this.players;
    if (!(reader instanceof Reader) || !this.isInView) {
      return false;
    }
    if (action === "drop" && reader.move) {
      this.step();
    } else {
      reader.act(action);
    }
    this.draw();
    return true;
  }

  /** @param {number} now */
  frame(now) {
    const seconds = Math.min(now - this.lastFrame, 100) / 1000;
    this.lastFrame = now;
    requestAnimationFrame((later) => this.frame(later));
    if (this.isPaused || this.isReaderPlaying || this.isOver || !this.isInView) {
      return;
    }
    let due = this.due + seconds * Number(this.speed.value);
    const deadline = performance.now() + TIME_TO_PLAY;
    for (; due >= 1 && !this.isOver && performance.now() < deadline; due--) {
      this.step();
    }
    this.due = due % 1;
    this.draw();
  }

  draw() {
    const falls = Number(this.speed.value) <= FASTEST_FALL || this.isPaused || this.isReaderPlaying;
    this.players.forEach(({ name, field, move }, index) => {
      const side = findAll(".side")[index];
      paint(/** @type {HTMLCanvasElement} */ (find("canvas", side)), field, move, falls ? this.due : 1);
      const counts = {
        pieces: field.placed,
        lines: field.lines,
        ...(field.game.levels ? { level: field.level } : {}),
        ...(field.game.isForPoints ? { points: field.points } : {}),
      };
      const texts = Object.entries(counts).map(([what, count]) => `${what} ${count.toLocaleString("en")}`);
      find("h3", side).textContent = name;
      find(".count", side).textContent = texts.join(", ");
      const finished = field.isAtItsLineLimit ? "Reached the limit on lines" : "Played every piece";
      find(".state", side).textContent = field.isLost ? "Topped out" : move ? "" : finished;
    });
    find("#pause").textContent = this.isPaused ? "Go on" : "Pause";
    find("#play").textContent = this.isReaderPlaying ? "Stop playing" : "Play against it";
    findAll("#pause, #step, #speed").forEach((control) => control.toggleAttribute("disabled", this.isReaderPlaying));
    findAll("#pad, #keys").forEach((part) => (part.hidden = !this.isReaderPlaying));
  }

  /** Each weight as a share of the largest. */
  drawWeights() {
    const { weights } = this.stop;
    const largest = Math.max(...weights.map(Math.abs)) || 1;
    const bars = this.evolution.features.map((name, index) => {
      const weight = weights[index];
      const bar = make("i", weight < 0 ? "negative" : "");
      bar.style[weight < 0 ? "right" : "left"] = "50%";
      bar.style.width = `${50 * Math.abs(weight / largest)}%`;
      return make(
        "div",
        "bar",
        make("span", "", name),
        make("div", "", bar),
        make("span", "number", numberText(weight, 3)),
      );
    });
    find("#bars").replaceChildren(...(bars.length > 0 ? [make("h3", "", `${this.stop.label}: weights`), ...bars] : []));
  }
}
