// Why a player prefers one placement to another.
import { numberText } from "../../lab/page/scales.js";
import { table } from "./parts.js";
import { html } from "./vendor/lit-html.js";

/** @import { Inspected, Placed } from "./types.js" */

/**
 * The placements that the player considers, the one that it takes first.
 * @param {Inspected} inspected
 */
export function ranked({ explained: { placements, best } }) {
  const others = placements.filter((one, index) => index !== best && one.score !== undefined && one.shortlisted !== false);
  return [...(best === null ? [] : [placements[best]]), ...others.sort((a, b) => (b.score ?? 0) - (a.score ?? 0))];
}

/** @param {number} value */
function signed(value) {
  return html`<span class=${value > 0 ? "gain" : value < 0 ? "loss" : ""}>${value > 0 ? "+" : ""}${numberText(value || 0, 3)}</span>`;
}

/**
 * What each feature gives the best placement over `other`, the greatest difference first.
 * @type {(inspected: Inspected, best: Placed, other: Placed, name: string) => unknown}
 */
export function reasons({ weights, explained }, best, other, name) {
  if (explained.inputs) {
    const pulls = Object.entries(explained.inputs).sort((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
    return html`<p class="remark">This player is a net. This is how much each input lifts its choice above the mean of its
      shortlist.</p>${table(["input", "lift"], ["", "number"], pulls.map(([input, pull]) => [input, signed(pull)]))}`;
  }
  const rows = weights.map(([feature, weight]) => {
    const [own, others] = [best, other].map((placed) => placed.features?.[feature] ?? 0);
    return { feature, numbers: [weight, own, others], gain: weight * (own - others) };
  });
  rows.sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain));
  const scores = [best.score ?? 0, other.score ?? 0];
  return table(["feature", "weight", "its choice", name, "in favour of its choice"], ["", ...Array(4).fill("number")], [
    ["score", "", ...scores.map((score) => numberText(score)), signed(scores[0] - scores[1])],
    ...rows.map(({ feature, numbers, gain }) => [feature, ...numbers.map((number) => numberText(number, 3)), signed(gain)]),
  ]);
}
