// All that the page knows of its back end. Here that is a server.

/** @import { Answers, Note } from "./types.js" */

/** A refusal, in words for the user. */
export class Problem extends Error {
  /** @param {Note | string} note */
  constructor(note) {
    const whole = typeof note === "string" ? { text: note, isWarning: true } : note;
    super(whole.text);
    this.note = whole;
  }
}

/** It has the event `change` after each exchange. */
export const connection = Object.assign(new EventTarget(), { isLost: false });

/** @type {(path: string, body: BodyInit) => Promise<any>} */
async function post(path, body) {
  const reply = await fetch(path, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => null);
  connection.isLost = reply === null;
  connection.dispatchEvent(new Event("change"));
  if (reply === null || reply.problem) {
    throw new Problem(reply?.problem ?? "the studio does not answer");
  }
  return reply.answer;
}

/**
 * Makes one of the requests that `src/studio.rs` lists. It throws a `Problem` if that is refused.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} [fields]
 * @returns {Promise<Answers[Name]>}
 */
export function ask(name, fields = {}) {
  return post("ask", JSON.stringify({ ask: name, ...fields }));
}

/**
 * Hands a file over. A request then names it by what this gives.
 * @param {File} file
 */
export async function upload(file) {
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Problem(`${file.name} has changed or cannot be read; choose it again`);
  });
  return { name: file.name, number: await post("upload", bytes) };
}

/**
 * Opens the report of these runs in a new tab.
 * @param {string[]} runs
 */
export function openReport(runs) {
  const settings = { method: "POST", action: "report", target: "_blank", enctype: "text/plain", hidden: true };
  const form = Object.assign(document.createElement("form"), settings);
  form.append(Object.assign(document.createElement("input"), { name: "runs", value: JSON.stringify(runs) }));
  document.body.append(form);
  form.submit();
  form.remove();
}
