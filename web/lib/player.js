// A player, asked about one position at a time. crates/web/src/player.rs has the other side.
import { ENCODE, argumentsOf, checked, warnOnTheConsole } from "./arguments.js";
import { Loaded } from "./bindings.js";
import { answerOf, badValue } from "./errors.js";
import { Move, columnsOf } from "./grids.js";
import { instantiate, serve, withHandlers } from "./instance.js";
import { compiled, fileOfANet } from "./platform.js";
import { inCamelCase } from "./results.js";

/** @import { Diagnostic } from "./errors.js" */
/** @import { Grid } from "./grids.js" */
/** @import { PlayerSettings } from "./settings.js" */
/** @import { Run } from "./results.js" */

/**
 * A preset's name, an object of weights, the text, data or bytes of a weights file or a checkpoint, a Player or a Run.
 * With `features` it may be a list of numbers. In node it may be a path, which must have a dot or a slash.
 * @typedef {string | URL | Uint8Array | ArrayBuffer | Player | Run | ArrayLike<number> | Record<string, unknown>} Source
 */
/**
 * @typedef {object} Turn
 * @property {Iterable<string> | null} [preview] The coming pieces, as in "IO".
 * @property {string | null} [held] The piece in hold.
 * @property {boolean} [mayHold] False if hold was used on this turn.
 * @property {number} [level] In a game with levels, the one that the piece is played at.
 * @property {number} [lines] The lines so far. They give the level, and tell the player how near the end is.
 * @property {number} [charge] With DAS, the console's counter, from 0 to 16.
 * @property {number} [combo] In versus, the pieces in a row that have just cleared rows.
 * @property {number | boolean} [backToBack] How many of the latest clears in a row were of four rows or by a spin.
 * @property {number | number[]} [garbage] The rows that wait to rise, or those of each attack that waits.
 * @property {number} [garbageRows] How many of the board's lowest rows are garbage.
 */

const MOST = { level: 255, lines: 1e9, charge: 16 };
/** A greater combo or amount of garbage changes no move. */
const MOST_COUNTED = 1000;
const OF_A_TURN = "preview, held, mayHold, level, lines, charge, combo, backToBack, garbage and garbageRows";

/** The module serves one request at a time. @type {Promise<unknown>} */
let loading = Promise.resolve();

/**
 * @param {object} request
 * @param {Uint8Array[]} attachments
 */
async function loadOne(request, attachments) {
  await instantiate(await compiled());
  /** @type {{ reply: object, warnings: Diagnostic[], failure: unknown }} */
  const heard = { reply: {}, warnings: [], failure: null };
  await serve({
    caller: () => "player",
    request: () => request,
    attachment: (index) => attachments[index],
    // Other players live in this instance, so the request must come to its end.
    net: (name) => fileOfANet(name).catch((error) => void (heard.failure = error)),
    warning: (warning) => heard.warnings.push(warning),
    reply: (reply) => (heard.reply = reply),
  });
  if (heard.failure) {
    throw heard.failure;
  }
  return { facts: answerOf(heard.reply), loaded: Loaded.take(), warnings: heard.warnings };
}

/** Weights or a net, with their rules and search. */
export class Player {
  /** @type {Loaded} */
  #loaded;
  #highestStack;

  /**
   * Loads a player, under its own rules unless the options change them.
   * @param {Source} source
   * @param {PlayerSettings & { onWarning?: (warning: Diagnostic) => void }} [options]
   */
  static async load(source, options = {}) {
    const { onWarning = warnOnTheConsole, ...settings } = checked(options);
    const { fields, attachments } = await argumentsOf([source], settings);
    const turn = loading.then(() => loadOne(fields, attachments));
    loading = turn.catch(() => {});
    const { loaded, facts, warnings } = await turn;
    warnings.forEach((warning) => onWarning(warning));
    return new Player(loaded, facts);
  }

  /**
   * @private
   * @param {any} loaded
   * @param {any} facts
   */
  constructor(loaded, facts) {
    if (!(loaded instanceof Loaded)) {
      throw badValue('a player is loaded, as in await Player.load("champion")');
    }
    this.#loaded = loaded;
    this.#highestStack = facts.highest_stack;
    /** For a net, those of the weighted sum that makes its shortlist. @type {Record<string, number>} */
    this.weights = Object.fromEntries(facts.weights);
    /** @type {Record<string, unknown>} */
    this.rules = inCamelCase(facts.rules);
    /** @type {Record<string, unknown>} */
    this.search = inCamelCase(facts.search);
    /** @type {number} */
    this.width = facts.width;
    /** @type {number} */
    this.height = facts.height;
    /** @type {boolean} */
    this.hasNet = facts.has_net;
  }

  /**
   * The player's move, or null if every placement loses.
   * @param {Grid} grid The board, without the falling piece. Empty rows on top may be left in or out.
   * @param {string} piece Its letter: I, O, T, Z, S, J or L.
   * @param {Turn} [turn] What else is known.
   */
  bestMove(grid, piece, turn = {}) {
    const asked = this.#asked(grid, piece, turn);
    const found = answerOf(JSON.parse(withHandlers({}, () => this.#loaded.best_move(asked))));
    return found === null ? null : new Move(found);
  }

  /**
   * With a time to react, the taps that start a move before the next piece is known.
   * @type {(grid: Grid, piece: string, turn?: Turn) => [number, string[]][]}
   */
  firstTaps(grid, piece, turn = {}) {
    const asked = this.#asked(grid, piece, turn);
    return answerOf(JSON.parse(withHandlers({}, () => this.#loaded.first_taps(asked))));
  }

  [ENCODE]() {
    return this.#loaded.encode();
  }

  /** @type {(grid: Grid, piece: string, turn: Turn) => string} */
  #asked(grid, piece, turn) {
    if (typeof turn !== "object" || turn === null || Array.isArray(turn)) {
      throw badValue('what follows the piece is an object, as in { preview: "IO", held: "L" }');
    }
    const { preview, held, mayHold = true, level, lines, charge, ...ofVersus } = turn;
    const { combo = 0, backToBack = 0, garbage = 0, garbageRows = 0, ...unknown } = ofVersus;
    for (const name of Object.keys(unknown)) {
      throw badValue(`"${name}" is no part of a turn; it has ${OF_A_TURN}`);
    }
    const waiting = [garbage].flat().reduce((sum, rows) => sum + whole(rows, "garbage"), 0);
    const clears = whole(typeof backToBack === "boolean" ? Number(backToBack) : backToBack, "backToBack");
    const fight = [whole(combo, "combo"), clears, waiting, whole(garbageRows, "garbageRows")];
    const coming = typeof preview?.[Symbol.iterator] === "function" ? [...preview] : [preview ?? []].flat();
    return JSON.stringify({
      columns: columnsOf(grid, this.width, this.#highestStack),
      pieces: [piece, ...coming].map(letter),
      held: held ? letter(held) : null,
      mayHold: Boolean(mayHold),
      fight: fight.map((count) => Math.min(count, MOST_COUNTED)),
      level: level == null ? null : whole(level, "level", MOST.level),
      lines: lines == null ? null : whole(lines, "lines", MOST.lines),
      charge: charge == null ? null : whole(charge, "charge", MOST.charge),
    });
  }
}

/** @param {unknown} piece */
function letter(piece) {
  if (typeof piece !== "string" || !/^[IOTZSJL]$/i.test(piece)) {
    throw badValue(`${String(piece)} is not a piece; give one of the letters I, O, T, Z, S, J and L`);
  }
  return piece;
}

/** @type {(number: number, name: string, most?: number) => number} */
function whole(number, name, most = Infinity) {
  if (!Number.isInteger(number) || number < 0 || number > most) {
    throw badValue(`${name} is ${String(number)}; give a whole number from 0${most < Infinity ? ` to ${most}` : ""}`);
  }
  return number;
}
