// A chart that shows its values under the pointer, or as the arrow keys move along it.
import { make, makeSvg } from "./dom.js";
import { evenScale, numberText, scoreScale, tickTexts } from "./scales.js";

/** @import { Chart, Series } from "./types.js" */

const COLOURS = 8;
/** Series beyond the colours are told apart by their dashes. */
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];
const LETTER_WIDTH = 7.5;
const LINE_HEIGHT = 14;
const MARGIN = { top: 18, right: 20, bottom: 40 };
const PIXELS_A_STEP = { x: 70, y: 45 };
/** The values that a tip lists. They are those nearest the pointer. */
const MOST_IN_A_TIP = 10;

/**
 * Where a chart's values lie in its picture.
 * @typedef {{ width: number, height: number, x: (value: number) => number, y: (value: number) => number }} Frame
 */

/**
 * Draws `chart` in `figure`, in place of what was drawn there before.
 * @type {(figure: HTMLElement, chart: Chart) => void}
 */
export function drawChart(figure, chart) {
  const width = Math.max(figure.clientWidth, 200);
  const height = Math.round(Math.min(Math.max(width / 2.6, 220), 320));
  const picture = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "img" });
  picture.setAttribute("aria-label", `${chart.yLabel} by ${chart.xLabel}. The arrow keys show its values.`);
  const frame = drawAxes(picture, chart, width, height);
  picture.append(...chart.series.map((series) => mark(series, frame)));

  const named = chart.series.filter((series) => series.label !== null);
  const legend = make("ul", "legend", ...named.map((series) => make("li", "", swatch(series), series.label ?? "")));
  const tip = make("div", "tip");
  tip.hidden = true;
  tip.setAttribute("role", "status");
  figure.replaceChildren(figure.children[0], make("p", "axis-title", chart.yLabel), picture, legend, tip);
  followThePointer(picture, tip, chart, frame);
}

/** @type {(picture: SVGElement, chart: Chart, width: number, height: number) => Frame} */
function drawAxes(picture, chart, width, height) {
  const points = chart.series.flatMap((series) => series.points);
  const values = [...points.flatMap((point) => point.slice(1)), ...chart.references.map(([, level]) => level)];
  const foot = height - MARGIN.bottom;
  const up = (chart.mayBeLogarithmic ? scoreScale : evenScale)(values, (foot - MARGIN.top) / PIXELS_A_STEP.y);
  const labels = tickTexts(up.ticks);
  const left = 10 + LETTER_WIDTH * Math.max(1, ...labels.map((label) => label.length));
  const right = width - MARGIN.right;
  const along = evenScale([0, ...points.map(([x]) => x)], (right - left) / PIXELS_A_STEP.x, 1);
  const x = (/** @type {number} */ value) => left + along.share(value) * (right - left);
  const y = (/** @type {number} */ value) => foot - up.share(value) * (foot - MARGIN.top);

  /** @type {(text: string, x: number, y: number, anchor: string) => void} */
  const write = (text, x, y, anchor) => picture.append(makeSvg("text", { x, y, "text-anchor": anchor }, text));
  /** @type {(level: number, kind: string) => void} */
  const rule = (level, kind) =>
    picture.append(makeSvg("line", { x1: left, x2: right, y1: level, y2: level, class: kind }));
  up.ticks.forEach((tick, index) => {
    rule(y(tick), "grid");
    write(labels[index], left - 6, y(tick) + 4, "end");
  });
  rule(foot, "grid");
  tickTexts(along.ticks).forEach((text, index) => write(text, x(along.ticks[index]), foot + 18, "middle"));
  write(chart.xLabel, (left + right) / 2, height - 5, "middle");

  // From the top, each name over its line, or under it where the name above is in the way.
  let taken = -Infinity;
  for (const [name, level] of [...chart.references].sort((a, b) => b[1] - a[1])) {
    rule(y(level), "reference");
    const over = y(level) - 4;
    taken = over - taken > LINE_HEIGHT + 4 ? over : Math.max(y(level) + LINE_HEIGHT - 1, taken + LINE_HEIGHT + 2);
    write(`${name}: ${numberText(level, 3, "compact")}`, left + 6, taken, "start");
  }
  return { width, height, x, y };
}

/** @type {(series: Series, frame: Pick<Frame, "x" | "y">) => SVGElement} */
function mark({ kind, colour, points }, { x, y }) {
  const paint = `var(--colour-${colour % COLOURS})`;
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

/** @param {Series} series */
function swatch(series) {
  const line = [0, 22].map((x) => [x, 5]);
  const samples = { band: [0, 22].map((x) => [x, 0, 10]), dots: [[11, 5]], line, thin: line };
  const sample = mark({ ...series, points: samples[series.kind] }, { x: (x) => x, y: (y) => y });
  return makeSvg("svg", { viewBox: "0 0 22 10", class: "swatch", "aria-hidden": "true" }, sample);
}

/** @type {(picture: SVGElement, tip: HTMLElement, chart: Chart, frame: Frame) => void} */
function followThePointer(picture, tip, chart, frame) {
  const places = [...new Set(chart.series.flatMap((series) => series.points.map(([x]) => x)))].sort((a, b) => a - b);
  const cursor = makeSvg("line", { class: "cursor", y1: MARGIN.top, y2: frame.height - MARGIN.bottom });
  let shown = -1;

  /** @type {(index: number, level: number) => void} */
  function show(index, level) {
    shown = index;
    const across = frame.x(places[index]);
    cursor.setAttribute("transform", `translate(${across} 0)`);
    picture.append(cursor);
    const heading = make("strong", "", `${chart.xLabel} ${places[index].toLocaleString("en")}`);
    tip.replaceChildren(heading, ...valuesAt(chart, places[index], (value) => Math.abs(frame.y(value) - level)));
    tip.hidden = false;
    const beside = across > frame.width / 2 ? across - 12 - tip.offsetWidth : across + 12;
    tip.style.left = `${Math.max(0, Math.min(beside, frame.width - tip.offsetWidth))}px`;
    tip.style.top = "3.5rem";
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const box = picture.getBoundingClientRect();
    const distances = places.map((place) => Math.abs(frame.x(place) - (event.clientX - box.left)));
    const nearest = distances.reduce((best, own, index) => (own < distances[best] ? index : best), 0);
    show(nearest, event.clientY - box.top);
  }

  function hide() {
    tip.hidden = true;
    cursor.remove();
  }

  picture.addEventListener("pointermove", point);
  picture.addEventListener("pointerdown", point);
  // A finger leaves as soon as it is lifted, and would take the values with it.
  picture.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hide());
  picture.addEventListener("blur", hide);
  picture.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) {
      event.preventDefault();
      show(Math.max(0, Math.min(shown + step, places.length - 1)), 0);
    }
  });
}

/** @type {(chart: Chart, place: number, distance: (value: number) => number) => HTMLElement[]} */
function valuesAt(chart, place, distance) {
  const found = chart.series.flatMap((series) => {
    const point = series.points.find(([x]) => x === place);
    return point && series.label !== null ? [{ series, values: point.slice(1) }] : [];
  });
  found.sort((a, b) => distance(a.values[0]) - distance(b.values[0]));
  const nearest = found.slice(0, MOST_IN_A_TIP).sort((a, b) => b.values[0] - a.values[0]);
  const rows = nearest.map(({ series, values }) =>
    make("div", "", swatch(series), `${series.label}: ${values.map((value) => numberText(value)).join(" to ")}`),
  );
  const more = found.length - nearest.length;
  return more > 0 ? [...rows, make("div", "", `and ${more} more, further from the pointer`)] : rows;
}
