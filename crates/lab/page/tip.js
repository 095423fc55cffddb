// A chart's values under the pointer, or as the keys move along it.
import { make, makeSvg } from "./dom.js";
import { swatch } from "./marks.js";
import { numberText } from "./scales.js";

/** @import { Axes } from "./marks.js" */
/** @import { Chart, Series } from "./types.js" */

/** The values that a tip lists at once. */
const MOST_IN_A_TIP = 10;
/** The steps in which Page Up and Page Down cross a chart. */
const PAGES = 20;

/**
 * @typedef {Axes & { width: number, top: number, foot: number }} Frame
 * @typedef {{ series: Series, values: number[] }} Reading
 */

/** @type {(picture: SVGElement, tip: HTMLElement, chart: Chart, frame: Frame) => void} */
export function showValues(picture, tip, chart, frame) {
  const named = chart.series.filter((series) => series.label !== null);
  const places = [...new Set(named.flatMap((series) => series.points.map(([x]) => x)))].sort((a, b) => a - b);
  const cursor = makeSvg("line", { class: "cursor", y1: frame.top, y2: frame.foot });
  let shown = -1;
  /** How many of the highest values the keys have passed. */
  let passed = 0;

  /** @type {(listed: Reading[], footnote: string) => void} */
  function show(listed, footnote) {
    const across = frame.x(places[shown]);
    cursor.setAttribute("transform", `translate(${across} 0)`);
    picture.append(cursor);
    const axis = chart.xLabel.split(" (")[0];
    const heading = make("strong", "", `${axis} ${places[shown].toLocaleString("en", { maximumFractionDigits: 0 })}`);
    const rows = listed.map(({ series, values }) =>
      make("div", "", swatch(series), `${series.label}: ${values.map((value) => numberText(value)).join(" to ")}`),
    );
    tip.replaceChildren(heading, ...rows, make("div", "", footnote));
    tip.hidden = false;
    const beside = across > frame.width / 2 ? across - 12 - tip.offsetWidth : across + 12;
    tip.style.left = `${Math.max(0, Math.min(beside, frame.width - tip.offsetWidth))}px`;
    tip.style.top = "3.5rem";
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const box = picture.getBoundingClientRect();
    const distances = places.map((place) => Math.abs(frame.x(place) - (event.clientX - box.left)));
    shown = distances.reduce((best, own, index) => (own < distances[best] ? index : best), 0);
    const all = readingsAt(named, places[shown]);
    const distance = (/** @type {Reading} */ { values }) => Math.abs(frame.y(values[0]) - (event.clientY - box.top));
    const nearest = all.toSorted((a, b) => distance(a) - distance(b)).slice(0, MOST_IN_A_TIP);
    const more = all.length - nearest.length;
    const listed = all.filter((reading) => nearest.includes(reading));
    show(listed, more > 0 ? `and ${more} more, further from the pointer` : "");
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const page = Math.ceil(places.length / PAGES);
    const ends = { Home: -Infinity, End: Infinity };
    const along = { ArrowLeft: -1, ArrowRight: 1, PageUp: -page, PageDown: page, ...ends }[event.key] ?? 0;
    // Where one tip holds every value, these two keys scroll the page as usual.
    const down = named.length > MOST_IN_A_TIP ? ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0) : 0;
    if (!along && !down) {
      return;
    }
    event.preventDefault();
    shown = Math.max(0, Math.min(shown + along, places.length - 1));
    const all = readingsAt(named, places[shown]);
    const lastPage = MOST_IN_A_TIP * (Math.ceil(all.length / MOST_IN_A_TIP) - 1);
    passed = Math.max(0, Math.min(passed + down * MOST_IN_A_TIP, lastPage));
    const listed = all.slice(passed, passed + MOST_IN_A_TIP);
    const position = `${passed + 1} to ${passed + listed.length} of ${all.length}; ↑ and ↓ show the others`;
    show(listed, listed.length < all.length ? position : "");
  }

  function hide() {
    tip.hidden = true;
    cursor.remove();
  }

  if (places.length > 0) {
    picture.addEventListener("pointermove", point);
    picture.addEventListener("pointerdown", point);
    picture.addEventListener("keydown", press);
  }
  // A finger leaves as soon as it is lifted, and would take the values with it.
  picture.addEventListener("pointerleave", (event) => event.pointerType === "touch" || hide());
  picture.addEventListener("blur", hide);
}

/**
 * The values of those series that have one at `place`, the highest first.
 * @type {(all: Series[], place: number) => Reading[]}
 */
function readingsAt(all, place) {
  const found = all.flatMap((series) => {
    const point = series.points.find(([x]) => x === place);
    return point ? [{ series, values: point.slice(1) }] : [];
  });
  return found.sort((a, b) => b.values[0] - a.values[0]);
}
