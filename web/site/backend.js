// The studio's back end with no server. It takes the place of the page's own backend.js, and has the same exports.
import { Problem, bytesOf, trouble } from "../studio/page/problem.js";
import * as jobs from "./jobs.js";
import { answerTo, asAProblem } from "./requests.js";
import { Claim, read, remove } from "./store.js";

/** @import { Answers, Keeping } from "../studio/page/types.js" */

const STARTING_JOBS = ["train", "resume", "compare", "tune"];
const MOST_CHECKPOINT_BYTES = 256 << 20;

class Upload {
  /**
   * @param {string} name
   * @param {Uint8Array} bytes
   */
  constructor(name, bytes) {
    this.name = name;
    this.bytes = bytes;
  }
}

/** @type {<Name extends keyof Answers>(name: Name, fields?: any) => Promise<Answers[Name]>} */
export async function ask(name, fields = {}) {
  if (name === "job" || name === "stop") {
    return /** @type {any} */ ((name === "job" ? jobs.show : jobs.stop)(fields.subject));
  }
  /** @type {Uint8Array[]} */
  const uploads = [];
  const text = JSON.stringify({ ask: name, ...fields }, (_, value) =>
    value instanceof Upload ? { name: value.name, number: uploads.push(value.bytes) } : value,
  );
  const request = { ask: [text, uploads.length] };
  const answer = STARTING_JOBS.includes(name) ? jobs.start(request, uploads) : answerTo(request);
  return name === "setup" ? answer.catch(giveUp) : answer;
}

/**
 * Without its setup the page has nothing to show but the reason.
 * @param {unknown} error
 */
function giveUp(error) {
  trouble.set(asAProblem(error).message);
  return new Promise(() => {});
}

/** @param {File} file */
export async function upload(file) {
  return new Upload(file.name, await bytesOf(file));
}

/** @param {string[]} runs */
export async function openReport(runs) {
  // A browser lets a page open a tab only at the moment of a click.
  const tab = open();
  if (!tab) {
    return trouble.set("This browser has blocked the report's tab. Allow pop-ups for this site.");
  }
  tab.opener = null;
  tab.document.body.textContent = "Making the report…";
  try {
    tab.location.href = URL.createObjectURL(new Blob([await answerTo({ report: runs })], { type: "text/html" }));
  } catch (error) {
    tab.document.body.textContent = asAProblem(error).message;
  }
}

/** @type {Keeping} */
export const keeping = {
  remove,
  async checkpoint(run) {
    const bytes = await read(run);
    if (!bytes) {
      throw new Problem(`${run} is no longer in this browser`);
    }
    return bytes;
  },
  async open(file) {
    if (file.size > MOST_CHECKPOINT_BYTES) {
      throw new Problem(`${file.name} is larger than the site's limit of ${MOST_CHECKPOINT_BYTES >> 20} MB; use the command line`);
    }
    const bytes = await bytesOf(file);
    const claim = await Claim.ofANewRun(await answerTo({ seed: file.name }, [bytes]));
    await claim.save(bytes).finally(() => claim.release());
    return claim.name;
  },
};
