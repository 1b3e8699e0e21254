// The run before the last change, so that the dots can show who crossed the line.

class Change {
  constructor(data, sorted) {
    Object.assign(this, { data, sorted });
    if (!data.change?.earlier) return;
    const { scores, truth, labels, unscored } = data.change.earlier;
    this.before = sortCases(scores, truth, unscored.length);
    const scoreOf = new Map(labels.map((label, index) => [label, scores[index]]));
    // In the order of this run's dots. Whoever had no score then was not picked.
    this.scoresBefore = Float64Array.from(sorted.order, (index) => scoreOf.get(data.labels[index]) ?? -Infinity);
  }

  // The places of those who are on the other side of the line now.
  crossers(threshold) {
    const places = [];
    this.scoresBefore?.forEach((before, place) => {
      if (before >= threshold !== this.sorted.scores[place] >= threshold) places.push(place);
    });
    return places.reverse();
  }

  // The headline and the verdict can point in opposite directions, so we say why.
  explain({ threshold, beta }, crossers) {
    if (!this.before) return "";
    const before = metrics(count(this.before, threshold), beta).f_beta;
    const now = metrics(count(this.sorted, threshold), beta).f_beta;
    const { verdict } = this.data.change;
    if ((verdict === "better" && now < before) || (verdict === "worse" && now > before)) {
      return `F-beta ${now < before ? "fell" : "rose"} here, but this is only one test at one threshold.`;
    }
    return crossers.length ? "The change moved the bold names across the line." : "";
  }
}
