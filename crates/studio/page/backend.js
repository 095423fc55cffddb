// All that the page knows of its back end. Here that is a server. The static site has web/site/backend.js instead.
import { Problem, bytesOf, trouble } from "./problem.js";

/** @import { Answers, Keeping } from "./types.js" */

/** Only a back end that keeps runs where no file manager reaches has these. @type {Keeping | null} */
export const keeping = null;

const LOST = "The studio does not answer. Your runs are saved. Start linesmith studio again, and open the address that it prints.";

/** @type {(path: string, body: BodyInit) => Promise<any>} */
async function post(path, body) {
  const reply = await fetch(path, { method: "POST", body })
    .then((response) => response.json())
    .catch(() => null);
  trouble.set(reply === null ? LOST : "");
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
  return { name: file.name, number: await post("upload", await bytesOf(file)) };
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
