// Long work, each in a worker of its own. It lasts as long as its tab.
import { Session } from "../lib/session.js";
import { Problem } from "../studio/page/problem.js";
import { READING, asAProblem } from "./requests.js";
import { Claim, claimOrRefuse } from "./store.js";

/** @import { Handlers } from "../lib/host.js" */
/** @import { Job } from "../studio/page/types.js" */

const MOST_AT_WORK = 4;
/** Some work cannot hear of a stop. After this many milliseconds its worker is ended, and its last save stands. */
const PATIENCE = 1500;
const STOPPED = Symbol("stopped");

/** The latest job of each subject. @type {Map<string, { session: Session, shown: Job }>} */
const jobs = new Map();

/** @param {string} subject */
export function show(subject) {
  return jobs.get(subject)?.shown ?? null;
}

/** @param {string} subject */
export function stop(subject) {
  const session = jobs.get(subject)?.session;
  session?.stop();
  setTimeout(() => session?.end(STOPPED), PATIENCE);
  return null;
}

/**
 * Makes a request that starts a job, and gives its answer.
 * @type {(request: unknown, attachments: Uint8Array[]) => Promise<any>}
 */
export function start(request, attachments) {
  /** @type {Job} */
  const shown = { state: "working", result: null, problem: null, heard: { status: null, lines: [], notes: [] } };
  const job = { session: new Session(), shown };
  /** @type {Claim | undefined} */
  let claim;
  /** It is shown as ended only once its run is free. @type {Partial<Job>} */
  let ending = {};

  return new Promise((resolve, reject) => {
    /** @type {Handlers} */
    const asked = {
      ...READING,
      claim: async (name) => void (claim = await claimOrRefuse(name)),
      claimANewRun: async (seed) => (claim = await Claim.ofANewRun(seed)).name,
      save: (_, bytes) => claim?.save(bytes),
      reply({ answer, subject, problem }) {
        if (problem) {
          throw new Problem(problem);
        }
        admit(subject);
        jobs.set(subject, job);
        resolve(answer);
      },
    };
    /** @type {Handlers} */
    const told = { job: (now) => (now.state === "working" ? (job.shown = now) : (ending = now)) };
    job.session
      .serve({ caller: "site", request, attachments, asked, told })
      .catch((error) => {
        ending = error === STOPPED ? { state: "stopped" } : { state: "failed", problem: asAProblem(error).note };
        reject(asAProblem(error));
      })
      .finally(() => {
        job.session.end();
        claim?.release();
        job.shown = { ...job.shown, ...ending };
      });
  });
}

/** @param {string} subject */
function admit(subject) {
  if (show(subject)?.state === "working") {
    throw new Problem("that is at work already; wait for it, or stop it");
  } else if ([...jobs.values()].filter(({ shown }) => shown.state === "working").length >= MOST_AT_WORK) {
    throw new Problem(`${MOST_AT_WORK} jobs are at work; wait for one, or stop one`);
  }
}
