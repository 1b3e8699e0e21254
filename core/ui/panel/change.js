// What the last change of settings did, at the threshold under the hand.

const MOST_NAMES_LISTED = 2;
const BEFORE_ANY_CHANGE = "Change a setting, and we say here if the scores are really better or worse.";

function someOf(names) {
  const more = names.length - MOST_NAMES_LISTED;
  return names.slice(0, MOST_NAMES_LISTED).join("; ") + (more > 0 ? ` and ${WHOLE.format(more)} more` : "");
}

class Change {
  constructor(data, sorted) {
    Object.assign(this, { data, sorted }, data.change);
    if (!this.earlier) return;
    const { scores, truth, labels, unscored } = this.earlier;
    this.before = sortCases(scores, truth, unscored.length);
    const scoreOf = new Map(labels.map((label, index) => [label, scores[index]]));
    // In the order of this run's dots. Whoever had no score then was not picked.
    this.scoresBefore = Float64Array.from(sorted.order, (index) => scoreOf.get(data.labels[index]) ?? -Infinity);
    const present = new Set(data.labels);
    this.gone = [...scoreOf].filter(([label]) => !present.has(label));
  }

  // The places of those who are on the other side of the line now.
  crossers(threshold) {
    const places = [];
    this.scoresBefore?.forEach((before, place) => {
      if (before >= threshold !== this.sorted.scores[place] >= threshold) places.push(place);
    });
    return places.reverse();
  }

  texts(name, threshold, crossers) {
    const { what = "", opening = "", reason = BEFORE_ANY_CHANGE } = this;
    if (!this.before) return { opening, reason, moved: what, grey: "" };
    const [now, then] = [this.sorted, this.before].map((cases) => count(cases, threshold));
    const nowAndThen = (outcome) => `${WHOLE.format(now[outcome])}, was ${WHOLE.format(then[outcome])}`;
    const namesOf = (isPicked) =>
      crossers.filter((place) => this.sorted.scores[place] >= threshold === isPicked).map((place) => this.data.labels[this.sorted.order[place]]);
    const dropped = [...namesOf(false), ...this.gone.filter(([, score]) => score >= threshold).map(([label]) => label)];
    const sentences = [
      what,
      `In the held-out data below, ${name} found ${nowAndThen("hits")}`,
      `Wrong picks: ${nowAndThen("wrong_picks")}`,
      namesOf(true).length && `Now picked: ${someOf(namesOf(true))}`,
      dropped.length && `No longer picked: ${someOf(dropped)}`,
    ];
    return { opening, reason, moved: `${sentences.filter(Boolean).join(". ")}.`, grey: "Grey: before" };
  }
}
