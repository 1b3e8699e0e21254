// Writes the panel's state into its page. Text goes in as text, never as markup.

const MOST_UNSCORED_DOTS = 8;
const TABLE_SCORES = ["precision", "recall", "f_beta"];

class View {
  // What the visitor's last move did. It stands beside the threshold.
  note = "";

  constructor(root) {
    this.root = root;
    this.dots = new Dots(this.part("canvas"));
    this.names = new Names(this.part(".names"), this.dots);
  }

  part(selector) {
    return this.root.querySelector(selector);
  }

  write(texts) {
    for (const [name, text] of Object.entries(texts)) {
      const element = this.part(`[data-text=${name}]`);
      if (element.textContent !== text) element.textContent = text;
    }
  }

  // What changes only with the run.
  setUp(data) {
    this.data = data;
    const { words, unscored } = data;
    const plural = (noun) => `${noun[0].toUpperCase()}${noun.slice(1)}s`;
    for (const [outcome, colour] of Object.entries(data.colours)) {
      this.part(".panel").style.setProperty(`--${outcome}`, colour);
    }
    this.part(".panel").classList.toggle("presenting", Boolean(data.isPresenting));
    this.part(".change").dataset.verdict = data.change?.verdict ?? "none yet";
    this.listModels();
    const dots = unscored.slice(0, MOST_UNSCORED_DOTS).map((name, place) => {
      const dot = Object.assign(document.createElement("button"), { title: name, ariaLabel: name });
      dot.dataset.index = data.truth.length + place;
      return dot;
    });
    this.part(".unscored span").replaceChildren(...dots);
    this.part(".unscored").hidden = !unscored.length;
    this.write({
      opening: data.change?.opening ?? "",
      reason: data.change?.reason ?? `The model picks the ${words.case}s to the right of the line. Drag the line to move it.`,
      details: data.change?.details ?? "",
      grey: data.change?.earlier ? "Grey: before" : "",
      caption: data.caption,
      tested_on: data.testedOn,
      present: data.isPresenting ? "Leave" : "Present",
      positive_lane: plural(words.positive),
      negative_lane: plural(words.negative),
      positive_row: plural(words.positive),
      negative_row: plural(words.negative),
      unscored: `The misses include ${counted(unscored.length, words.positive)} ${words.unscored}.`,
    });
  }

  // The rows stay while the models do, so that the one with the keyboard's focus keeps it.
  listModels() {
    const body = this.part(".models tbody");
    const listed = [...body.rows].map((row) => row.dataset.model);
    if (listed.join() === Object.keys(this.data.models).join()) return;
    const rows = Object.entries(this.data.models).map(([key, { name, colour }]) => {
      const title = key === this.data.baseline ? `${name} (baseline)` : name;
      const heading = element("th", "", element("button", "", title));
      heading.scope = "row";
      const row = element("tr", "", heading, ...TABLE_SCORES.map(() => element("td", "")), element("td", "overall"));
      row.dataset.model = key;
      if (colour) row.style.setProperty("--colour", colour);
      return row;
    });
    body.replaceChildren(...rows);
  }

  // What changes with the model.
  showModel(sorted, scale, lit) {
    const starts = sorted === this.sorted ? null : this.dots.spots();
    if (sorted !== this.sorted || this.change.data !== this.data) this.change = new Change(this.data, sorted);
    Object.assign(this, { sorted, scale });
    Object.assign(this.part("#threshold"), scale.slider);
    this.write({ low: `${scale.low}`, high: `${scale.high}`, axis: `Each dot is a ${this.data.words.case}, placed by ${scale.title.toLowerCase()}` });
    const ticks = scale.ticks().map((tick) => {
      const label = Object.assign(document.createElement("span"), { textContent: scale.text(tick) });
      label.style.left = `calc(${MARGIN}px + ${scale.along(tick)} * (100% - ${2 * MARGIN}px))`;
      return label;
    });
    this.part(".ticks").replaceChildren(...ticks);
    this.dots.layOut(this.data, sorted, scale, lit);
    if (starts) this.dots.glideFrom(starts, () => this.showDots());
    this.part(".panel").dataset.lit = lit ? lit.join(" ") : "";
    this.part("polyline.now").setAttribute("points", this.curveOf(sorted));
    this.part("polyline.earlier").setAttribute("points", this.change.before ? this.curveOf(this.change.before) : "");
  }

  // The curve turns only at a positive case, so it is drawn just before and after some of those.
  curveOf(sorted) {
    const turns = sorted.placesByTruth[1];
    const places = turns.filter((_, turn) => turn % Math.ceil(turns.length / 300) === 0);
    return [0, ...places.flatMap((place) => [place, place + 1])]
      .filter((place) => place < sorted.scores.length)
      .map((place) => this.onCurve(metrics(count(sorted, sorted.scores[place]), 1)))
      .join(" ");
  }

  onCurve({ precision, recall }) {
    return [100 * (recall || 0), 100 - 100 * (precision || 0)];
  }

  // What changes with every move of the hand. `sortedBy` gives any model's cases.
  show(choice, sortedBy) {
    this.choice = choice;
    const { model, threshold, beta } = choice;
    const { words, models } = this.data;
    const counts = count(this.sorted, threshold);
    const scores = metrics(counts, beta);
    const { hits } = counts;
    const picks = hits + counts.wrong_picks;
    const everyone = hits + counts.misses;
    const fraction = (whole) => `${WHOLE.format(hits)} of ${WHOLE.format(whole)}`;
    const headline =
      `${models[model].name} found ${WHOLE.format(hits)} of ${counted(everyone, words.positive)}, ` +
      `with ${counted(counts.wrong_picks, "wrong pick")}`;
    const thresholdText = this.scale.text(threshold);
    this.crossers = this.change.crossers(threshold);
    this.write({
      headline,
      threshold: thresholdText,
      crossed: this.note || this.change.explain(choice, this.crossers),
      docked: `Precision ${scoreText(scores.precision)} · Recall ${scoreText(scores.recall)}`,
      beta: `${beta}`,
      hit_word: hits === 1 ? "hit" : "hits",
      miss_word: counts.misses === 1 ? "miss" : "misses",
      precision_of: picks ? `${fraction(picks)} picks are right` : "no picks",
      recall_of: `${fraction(everyone)} are found`,
      everyone: `Pick ${WHOLE.format(everyone)}`,
      suggested: `Highest F-beta in ${models[model].suggestedIn}`,
    });
    for (const [name, value] of Object.entries(counts)) this.write({ [name]: WHOLE.format(value) });
    for (const name of [...TABLE_SCORES, "accuracy"]) this.write({ [name]: scoreText(scores[name]) });
    this.showEveryModel(sortedBy);
    this.explain(this.explained);
    // Another model's verdict has to come from the server.
    const isOutdated = Boolean(this.data.change) && model !== this.data.choice.model;
    this.part(".change").classList.toggle("outdated", isOutdated);

    const spoken = `precision ${scoreText(scores.precision)}, recall ${scoreText(scores.recall)}`;
    this.part("#threshold").value = this.scale.toSlider(threshold);
    this.part("#threshold").ariaValueText =
      `${thresholdText}. ${headline}; ${spoken}, F-beta ${scoreText(scores.f_beta)}`;
    this.part("#beta").value = beta;
    this.part("#beta").ariaValueText = `${beta}. F-beta ${scoreText(scores.f_beta)}`;
    this.showDots();

    const [cx, cy] = this.onCurve(scores);
    this.part("circle").setAttribute("transform", `translate(${cx} ${cy})`);
    this.part("circle").style.display = picks ? "" : "none";
    this.part("#suggested").hidden = !models[model].suggested;
    this.part("#suggested").title = SUGGESTIONS[models[model].suggestedIn];
  }

  showDots() {
    const { threshold } = this.choice;
    this.part(".cut").style.left = `${this.dots.xOf(threshold)}px`;
    this.dots.draw(threshold);
    if (this.dots.glide) this.names.box.replaceChildren();
    else this.names.show(threshold, this.crossers);
  }

  showEveryModel(sortedBy) {
    const { model, threshold, beta } = this.choice;
    const { models } = this.data;
    for (const row of this.part(".models tbody").rows) {
      const key = row.dataset.model;
      // One threshold means nothing on two scales.
      const isAlike = key === model || [key, model].every((one) => models[one].scale.name === "Probability");
      const scores = isAlike && metrics(count(sortedBy(key), threshold), beta);
      TABLE_SCORES.forEach((name, place) => (row.cells[place + 1].textContent = scores ? scoreText(scores[name]) : ""));
      row.lastChild.textContent = models[key].averagePrecision?.toFixed(2) ?? "not measured";
      row.querySelector("button").ariaPressed = key === model;
    }
  }

  // What a score means, and its formula with the counts of this moment.
  explain(metric) {
    this.explained = metric;
    if (!metric) return;
    const { meaning, formula, blanks } = this.data.explanations[metric];
    const { threshold, beta } = this.choice;
    const counts = count(this.sorted, threshold);
    const values = { ...counts, cases: this.sorted.order.length + this.sorted.unscored, square: beta ** 2, weight: 1 + beta ** 2 };
    const filled = blanks.replace(/{(\w+)}/g, (_, name) => WHOLE.format(values[name]));
    this.write({ meaning, formula: `${formula} = ${filled} = ${scoreText(metrics(counts, beta)[metric])}` });
  }

  // Names the last case that the line passed on its way from one threshold to another.
  showCrossing(from, to) {
    const [before, after] = [from, to].map((threshold) => countBelow(this.sorted, threshold));
    if (before === after) return;
    const isPicked = after < before;
    const index = this.sorted.order[isPicked ? after : after - 1];
    const outcome = OUTCOME_WORDS[outcomeOf(this.data.truth[index], isPicked)];
    this.note = `${this.data.labels[index]} is now ${outcome}`;
  }

  // `place` is that of the dot under the pointer, or -1.
  showTip(place) {
    const tip = this.part(".tip");
    tip.hidden = place < 0;
    this.part("canvas").style.cursor = place >= 0 && this.data.links ? "pointer" : "";
    if (place < 0) return;
    const [score, x] = [this.sorted.scores[place], this.dots.xOf(this.sorted.scores[place])];
    tip.textContent = `${this.data.labels[this.sorted.order[place]]}: ${this.scale.stops ? score.toPrecision(3) : score.toFixed(3)}`;
    tip.style.left = `${Math.max(0, Math.min(x, this.dots.width - tip.offsetWidth))}px`;
    tip.style.top = `${this.dots.y[place] - 34}px`;
  }
}

const OUTCOME_WORDS = {
  hits: "a hit",
  wrong_picks: "a wrong pick",
  misses: "a miss",
  right_passes: "correctly left out",
};

const SUGGESTIONS = {
  training: "Move the threshold to where F-beta was highest on the training data",
  hindsight: "Move the threshold to where F-beta is highest on these very cases",
};
