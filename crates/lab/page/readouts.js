// The words and the bars beside the boards.
import { find, make } from "./dom.js";
import { numberText } from "./scales.js";

/** @import { Field } from "./field.js" */
/** @import { Stop } from "./types.js" */

/**
 * What `eval --sequence` counts in this game.
 * @param {Field} field
 */
export function countsOf(field) {
  const counts = {
    pieces: field.placed,
    lines: field.lines,
    ...(field.game.levels ? { level: field.level } : {}),
    ...(field.game.aim === "points" ? { points: field.points } : {}),
    ...(field.game.attacks ? { attack: field.attack } : {}),
  };
  const texts = Object.entries(counts).map(([what, count]) => `${what}\u00a0${count.toLocaleString("en")}`);
  return texts.join(", ") + (field.game.attacks ? "\u00a0rows" : "");
}

/**
 * How the points or the attack came about.
 * @param {Field} field
 */
export function detailOf({ game, tSpins, tetrises, lines }) {
  if (game.attacks) {
    return `T-spins ${tSpins}, tetrises ${tetrises}`;
  }
  return game.aim === "points" ? `tetris rate ${Math.round((400 * tetrises) / (lines || 1))}%` : "";
}

/**
 * Why a game is over.
 * @param {Field} field
 */
export function endingOf(field) {
  if (field.isLost) {
    return "Topped out";
  }
  if (field.isAtItsLineLimit) {
    return "Reached the limit on lines";
  }
  return field.placed === field.game.length ? "Reached the limit on pieces" : "The page has no more pieces";
}

/**
 * Each weight as a share of the largest.
 * @type {(features: string[], stop: Stop) => void}
 */
export function drawWeights(features, { label, weights }) {
  const largest = Math.max(...weights.map(Math.abs)) || 1;
  const bars = features.map((name, index) => {
    const weight = weights[index];
    const bar = make("i", weight < 0 ? "negative" : "");
    bar.style[weight < 0 ? "right" : "left"] = "50%";
    bar.style.width = `${50 * Math.abs(weight / largest)}%`;
    return make(
      "div",
      "bar",
      make("span", "", name),
      make("div", "", bar),
      make("span", "number", numberText(weight, 3)),
    );
  });
  find("#bars").replaceChildren(make("h3", "", `${label}: weights`), ...bars);
  find("#bars").hidden = bars.length === 0;
}
