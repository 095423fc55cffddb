// Requests that start no job. One worker answers them in turn.
import { Session } from "../lib/session.js";
import { Problem } from "../studio/page/problem.js";
import { isInTraining, names, read, stampOf } from "./store.js";

/** @import { Handlers } from "../lib/host.js" */

/** How a worker reads the store. @type {Handlers} */
export const READING = {
  runs: async () => (await names()).map((name) => ({ name, sweep: null })),
  read: async (name) => (await read(name)) ?? new Uint8Array(),
  async state(name) {
    const state = { isInTraining: await isInTraining(name), stamp: await stampOf(name) };
    return state.stamp ? state : null;
  },
};

const session = new Session();

/** @param {unknown} error */
export function asAProblem(error) {
  return error instanceof Problem ? error : new Problem(error instanceof Error ? error.message : String(error));
}

/** @type {(request: unknown, attachments?: Uint8Array[]) => Promise<any>} */
export async function answerTo(request, attachments = []) {
  /** @type {any} */
  let reply;
  const told = { reply: (/** @type {unknown} */ own) => (reply = own) };
  await session.serve({ caller: "site", request, attachments, asked: READING, told }).catch((error) => {
    throw asAProblem(error);
  });
  if (reply.problem) {
    throw new Problem(reply.problem);
  }
  return reply.answer;
}
