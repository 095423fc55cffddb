// A chart's lines, dots and bands.
import { makeSvg } from "./dom.js";

/** @import { Series } from "./types.js" */

const COLOURS = 8;
/** Series beyond the colours are told apart by their dashes. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3", "14 3", "2 6", "5 2 1 2 1 2", "5 6"];

/**
 * Where a chart's values lie in its picture.
 * @typedef {{ x: (value: number) => number, y: (value: number) => number }} Axes
 */

/** @type {(series: Series, axes: Axes, paint?: string) => SVGElement} */
export function mark({ kind, colour, points }, { x, y }, paint = `var(--colour-${colour % COLOURS})`) {
  const path = (/** @type {number} */ part) =>
    points.map((point) => `${x(point[0]).toFixed(1)},${y(point[part]).toFixed(1)}`);
  if (kind === "band") {
    return makeSvg("polygon", { points: [...path(1), ...path(2).reverse()].join(" "), fill: paint, opacity: 0.18 });
  }
  if (kind === "dots" || points.length === 1) {
    const dots = points.map((point) => makeSvg("circle", { cx: x(point[0]), cy: y(point[1]), r: 3.5 }));
    return makeSvg("g", { fill: paint }, ...dots);
  }
  return makeSvg("polyline", {
    points: path(1).join(" "),
    fill: "none",
    stroke: paint,
    "stroke-width": kind === "thin" ? 1 : 2.25,
    "stroke-dasharray": DASHES[Math.floor(colour / COLOURS) % DASHES.length],
  });
}

/**
 * A sample for the legend. A series without points stands for the marks of its kind in every colour.
 * @param {Series} series
 */
export function swatch(series) {
  const line = [0, 22].map((x) => [x, 5]);
  const samples = { band: [0, 22].map((x) => [x, 0, 10]), dots: [[11, 5]], line, thin: line };
  const paint = series.points.length === 0 ? "var(--ink)" : undefined;
  const sample = mark({ ...series, points: samples[series.kind] }, { x: (x) => x, y: (y) => y }, paint);
  return makeSvg("svg", { viewBox: "0 0 22 10", class: "swatch", "aria-hidden": "true" }, sample);
}
