// The arithmetic of core/evaluation/metrics.py. A browser test holds the two equal.

// One model's cases, sorted once, so that any threshold costs one binary search.
// `unscored` is the number of real positives with no score, who are misses at any threshold.
function sortCases(scores, truth, unscored) {
  const order = Uint32Array.from(scores.keys()).sort((a, b) => scores[a] - scores[b] || a - b);
  const [positivesBelow, placesByTruth] = [new Uint32Array(order.length + 1), [[], []]];
  order.forEach((index, place) => {
    positivesBelow[place + 1] = positivesBelow[place] + truth[index];
    placesByTruth[truth[index]].push(place);
  });
  return { order, scores: Float64Array.from(order, (index) => scores[index]), positivesBelow, placesByTruth, unscored };
}

// How many are passed over. A case is picked when its score reaches the threshold.
function countBelow(sorted, threshold) {
  let [low, high] = [0, sorted.scores.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted.scores[middle] < threshold) low = middle + 1;
    else high = middle;
  }
  return low;
}

function count(sorted, threshold) {
  const cases = sorted.scores.length;
  const passed = countBelow(sorted, threshold);
  const missed = sorted.positivesBelow[passed];
  const hits = sorted.positivesBelow[cases] - missed;
  return { hits, wrong_picks: cases - passed - hits, misses: missed + sorted.unscored, right_passes: passed - missed };
}

// A short threshold that picks so many, or fewer where equal scores leave no choice.
function thresholdFor(picks, { scores }, { low, high }) {
  const firstLeftOut = scores[scores.length - picks - 1];
  if (firstLeftOut === undefined) return low;
  return between(firstLeftOut, scores.find((score) => score > firstLeftOut) ?? high);
}

// Dividing nothing by nothing gives NaN, which stands for undefined.
function metrics({ hits, wrong_picks, misses, right_passes }, beta) {
  const weightedHits = (1 + beta ** 2) * hits;
  return {
    precision: hits / (hits + wrong_picks),
    recall: hits / (hits + misses),
    f_beta: weightedHits / (weightedHits + (beta ** 2 * misses + wrong_picks)),
    accuracy: (hits + right_passes) / (hits + wrong_picks + misses + right_passes),
  };
}

const WHOLE = new Intl.NumberFormat("en-US");
const HALF_TO_EVEN = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  roundingMode: "halfEven",
});

// Only eighths lie exactly between two roundings, and there Python takes the even one.
function scoreText(value) {
  if (Number.isNaN(value)) return "undefined";
  return Number.isInteger(value * 8) ? HALF_TO_EVEN.format(value) : value.toFixed(2);
}

function counted(number, noun) {
  return `${WHOLE.format(number)} ${noun}${number === 1 ? "" : "s"}`;
}
