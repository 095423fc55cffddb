// Running one of the package's functions in a worker.
import { argumentsOf, checked, warnOnTheConsole } from "./arguments.js";
import { LinesmithError, answerOf, badValue } from "./errors.js";
import { Run } from "./results.js";
import { Session } from "./session.js";

/** @import { Diagnostic } from "./errors.js" */
/** @import { Handlers } from "./host.js" */
/** @import { Generation } from "./results.js" */

/**
 * @typedef {object} Controls
 * @property {number} [threads] The threads that play games. By default there is one for each core.
 * @property {AbortSignal} [signal] Stops the work. The call then fails with the code "interrupted".
 * @property {(warning: Diagnostic) => void} [onWarning] Takes the warnings, which otherwise go to the console.
 */
/**
 * @typedef {object} Watching
 * @property {(generation: Generation) => unknown} [onGeneration] Sees each generation. A result of true ends the run.
 */

const MOST_THREADS = 256;
/** The milliseconds between looks at whether a worker must be ended. */
const PATIENCE = 500;

/** A worker is kept for the next call, as starting one takes longer than small work does. @type {Session[]} */
const idle = [];

/**
 * Gives the function's answer, and any run that it has made. `request` makes the request of the arguments.
 * @type {(request: (fields: object) => unknown, source: unknown[], options: Controls & Watching) =>
 *   Promise<{ answer: any, run: Run | null }>}
 */
export async function callInAWorker(request, source, options) {
  const { threads, signal, onWarning = warnOnTheConsole, onGeneration = () => {}, ...settings } = checked(options);
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MOST_THREADS)) {
    throw badValue(`threads is ${threads}; give a whole number from 1 to ${MOST_THREADS}`);
  }
  const { fields, attachments } = await argumentsOf(source, settings);
  const session = idle.pop() ?? new Session();
  const stop = () => session.stop();
  /** @type {{ reply: object, run: Run | null, thrown: unknown[] }} */
  const heard = { reply: {}, run: null, thrown: [] };
  /** @type {Handlers} */
  const told = {
    warning: (warning) => onWarning(warning),
    run: (facts, checkpoint) => (heard.run = new Run(facts, checkpoint)),
    reply: (reply) => (heard.reply = reply),
  };
  /** @param {Generation} row */
  async function generation(row) {
    try {
      return (await onGeneration(row)) === true;
    } catch (error) {
      // The run is stopped in order, so that it is not lost.
      heard.thrown.push(error);
      stop();
      return false;
    }
  }
  // Only work that cannot hear of a stop hands its run over before it ends. So ending its worker loses no generation.
  const watch = setInterval(() => {
    if (signal?.aborted && heard.run) {
      session.end(new LinesmithError({ message: "interrupted", code: "interrupted" }));
    }
  }, PATIENCE);
  try {
    await session.serve({ caller: "package", request: request(fields), attachments, threads, told, asked: { generation }, signal });
    idle.push(session);
    if (heard.thrown.length > 0) {
      const [cause] = heard.thrown;
      throw Object.assign(new LinesmithError({ message: `onGeneration has thrown ${cause}`, code: "interrupted" }), { cause });
    }
    return { answer: answerOf(heard.reply), run: heard.run };
  } catch (error) {
    throw error instanceof LinesmithError ? Object.assign(error, { run: heard.run }) : error;
  } finally {
    clearInterval(watch);
  }
}
