// Failures, as errors.

/** @import { Run } from "./results.js" */

/**
 * A warning, or what a failure says. Test its `code` and its `setting`, as the words may change.
 * @typedef {{ message: string, code: string, setting?: string | null }} Diagnostic
 */

/** Why a call has failed. */
export class LinesmithError extends Error {
  name = "LinesmithError";
  /** The run as far as it came, if one had started. @type {Run | null} */
  run = null;

  /** @param {Diagnostic} diagnostic */
  constructor({ message, code, setting = null }) {
    super(message);
    /** The kind of failure, such as "bad-value". */
    this.code = code;
    /** The option that it is about, if there is one. */
    this.setting = setting;
  }
}

/** @param {string} message */
export function badValue(message) {
  return new LinesmithError({ message, code: "bad-value" });
}

/** @param {string} cause */
export function faultOf(cause) {
  const message = `linesmith has run out of memory or has a fault (${cause}); try smaller work, or report it`;
  return new LinesmithError({ message, code: "system" });
}

/**
 * The answer in a reply of the module's, which is thrown if it is a failure.
 * @param {{ answer?: any, problem?: Diagnostic }} reply
 */
export function answerOf({ answer, problem }) {
  if (problem) {
    throw new LinesmithError(problem);
  }
  return answer;
}
