// A chart with its axes and its legend.
import { find, make, makeSvg } from "./dom.js";
import { mark, swatch } from "./marks.js";
import { evenScale, numberText, scoreScale, tickTexts } from "./scales.js";
import { showValues } from "./tip.js";

/** @import { Frame } from "./tip.js" */
/** @import { Chart } from "./types.js" */

const LETTER_WIDTH = 7.5;
const LINE_HEIGHT = 14;
const MARGIN = { top: 18, right: 20, bottom: 40 };
const PIXELS_A_STEP = { x: 70, y: 45 };

/**
 * Keeps a chart drawn at the figure's width. It gives a function that puts another chart there.
 * @type {(figure: HTMLElement, chart: Chart | null) => (other: Chart | null) => void}
 */
export function keepDrawn(figure, chart) {
  let drawnWidth = 0;
  function draw() {
    if (chart && figure.clientWidth > 0 && figure.clientWidth !== drawnWidth) {
      const hasFocus = figure.contains(document.activeElement);
      drawnWidth = figure.clientWidth;
      drawChart(figure, chart);
      if (hasFocus) {
        find("svg", figure).focus({ preventScroll: true });
      }
    }
  }
  draw();
  // Drawing changes the figure's height, which an observer must not do at once.
  new ResizeObserver(() => setTimeout(draw)).observe(figure);
  return (other) => {
    if (other !== chart) {
      [chart, drawnWidth] = [other, 0];
      draw();
    }
  };
}

/**
 * Draws `chart` in `figure`, in place of what was drawn there before.
 * @type {(figure: HTMLElement, chart: Chart) => void}
 */
function drawChart(figure, chart) {
  const width = Math.max(figure.clientWidth, 200);
  const height = Math.round(Math.min(Math.max(width / 2.6, 220), 320));
  const picture = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, tabindex: 0, role: "img" });
  picture.setAttribute("aria-label", `${chart.yLabel} by ${chart.xLabel}. The arrow keys show its values.`);
  const frame = drawAxes(picture, chart, width, height);
  picture.append(...chart.series.map((series) => mark(series, frame)));

  const named = chart.series.filter((series) => series.label !== null);
  const legend = make("ul", "legend", ...named.map((series) => make("li", "", swatch(series), series.label ?? "")));
  if (chart.references.length > 0) {
    legend.append(make("li", "", "level lines: published players"));
  }
  const tip = make("div", "tip");
  tip.hidden = true;
  tip.setAttribute("role", "status");
  figure.replaceChildren(figure.children[0], make("p", "axis-title", chart.yLabel), picture, legend, tip);
  showValues(picture, tip, chart, frame);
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
  const places = points.map(([x]) => x);
  const steps = (right - left) / PIXELS_A_STEP.x;
  const along = chart.hasLogarithmicX ? scoreScale(places, steps) : evenScale([0, ...places], steps, 1);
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
  return { width, top: MARGIN.top, foot, x, y };
}
