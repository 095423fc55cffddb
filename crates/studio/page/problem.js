// How a back end says that something is wrong.

/** @import { Note } from "./types.js" */

/** A refusal, in words for the user. */
export class Problem extends Error {
  /** @param {Note | string} note */
  constructor(note) {
    const whole = typeof note === "string" ? { text: note, isWarning: true } : note;
    super(whole.text);
    this.note = whole;
  }
}

/** What is wrong with the back end as a whole, for as long as it is. It has the event `change`. */
export const trouble = Object.assign(new EventTarget(), {
  text: "",
  /** @param {string} text */
  set(text) {
    trouble.text = text;
    trouble.dispatchEvent(new Event("change"));
  },
});

/**
 * The bytes of a file that the user has chosen, or else a `Problem`.
 * @param {File} file
 */
export async function bytesOf(file) {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new Problem(`${file.name} has changed or cannot be read; choose it again`);
  }
}
