// Who wins when the reader plays: whoever ends with more of what the game counts.

/** @import { Field } from "./field.js" */
/** @import { Machine, Reader } from "./players.js" */

/** What counts under each aim. The page sends no garbage, so a game for wins goes by attack. */
const COUNTED = /** @type {const} */ ({ lines: "lines", points: "points", attack: "attack", wins: "attack" });
const UNITS = { lines: "Lines", points: "Points", attack: "Rows of attack" };

/** @param {Field} field */
function scoreOf(field) {
  return field[COUNTED[field.game.aim]];
}

/**
 * Whether the opponent has to play on alone, as the reader's game is over and is not behind.
 * @type {(reader: Reader, opponent: Machine) => boolean}
 */
export function mustPlayOn(reader, opponent) {
  return !reader.move && opponent.move !== null && scoreOf(opponent.field) <= scoreOf(reader.field);
}

/**
 * The result, once nothing can change it. Until then it says what wins.
 * @type {(reader: Reader, opponent: Machine) => string}
 */
export function describeMatch(reader, opponent) {
  const [own, other] = [scoreOf(reader.field), scoreOf(opponent.field)];
  const unit = UNITS[COUNTED[reader.field.game.aim]];
  const tally = `${unit}: ${own.toLocaleString("en")} to ${other.toLocaleString("en")}.`;
  if (!opponent.move && own > other) {
    return `You win. ${tally}`;
  }
  if (!reader.move && other > own) {
    return `${opponent.name} wins. ${tally}`;
  }
  const limits = reader.field.game.attacks ? " Here you cannot spin, and no garbage is sent; linesmith play has both." : "";
  return reader.move || opponent.move ? `Whoever ends with more ${unit.toLowerCase()} wins.${limits}` : `A draw. ${tally}`;
}
