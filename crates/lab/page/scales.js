// Axes, and numbers as text.

/** Scores that span this factor get a logarithmic axis. */
const SPAN_FOR_LOGARITHMS = 10;

/**
 * `share` says how far along the axis a value lies, from 0 to 1.
 * @typedef {{ ticks: number[], share: (value: number) => number }} Scale
 */

/** @type {(value: number, digits?: number, notation?: "standard" | "compact") => string} */
export function numberText(value, digits = 4, notation = "standard") {
  const size = Math.abs(value);
  if (size >= 1e15 || (size < 1e-4 && size > 0)) {
    return String(Number(value.toPrecision(digits)).toExponential());
  }
  const isWhole = size >= 1000 && notation === "standard";
  return value.toLocaleString(
    "en",
    isWhole ? { maximumFractionDigits: 0 } : { notation, maximumSignificantDigits: digits },
  );
}

/**
 * The shortest texts that tell ticks apart.
 * @type {(ticks: number[]) => string[]}
 */
export function tickTexts(ticks) {
  for (let digits = 3; ; digits++) {
    const texts = ticks.map((tick) => numberText(tick, digits, "compact"));
    if (new Set(texts).size === ticks.length || digits === 17) {
      return texts;
    }
  }
}

/**
 * An even axis over the values, with at most `most` steps of at least `leastStep`.
 * @type {(values: number[], most: number, leastStep?: number) => Scale}
 */
export function evenScale(values, most, leastStep = 0) {
  let [low, high] = extent(values);
  if (high - low <= Math.abs(high) * 1e-12) {
    const room = Math.abs(high) / 10 || 1;
    [low, high] = [low - room, high + room];
  }
  const rough = Math.max(high / most - low / most, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const ticks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step + 0);
  // Halves, as the difference of two finite numbers may not be finite.
  return { ticks, share: (value) => (value / 2 - low / 2) / (high / 2 - low / 2) };
}

/**
 * A logarithmic axis where the values call for one, and else an even one. Zero gets a step of its own at the foot.
 * @type {(values: number[], most: number) => Scale}
 */
export function scoreScale(values, most) {
  const [least, greatest] = extent(values.filter((value) => value > 0));
  if (values.some((value) => value < 0) || !(greatest / least >= SPAN_FOR_LOGARITHMS)) {
    return evenScale(values, most);
  }
  const powers = evenScale([Math.floor(Math.log10(least)), Math.log10(greatest)], most, 1);
  const hasRoomForThrees = 2 * Math.log10(greatest / least) <= most;
  const multiples = hasRoomForThrees ? [1, 3] : [1];
  const ticks = powers.ticks.flatMap((power) => multiples.map((multiple) => multiple * 10 ** power));
  const zero = values.includes(0) ? [0] : [];
  const foot = zero.length / (2 * most);
  return {
    ticks: [...zero, ...ticks.filter((tick) => tick <= greatest)],
    share: (value) => (value > 0 ? foot + (1 - foot) * powers.share(Math.log10(value)) : 0),
  };
}

/** @type {(values: number[]) => number[]} */
function extent(values) {
  return [values.reduce((a, b) => Math.min(a, b), Infinity), values.reduce((a, b) => Math.max(a, b), -Infinity)];
}
