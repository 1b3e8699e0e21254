// Writes the panel's state into its page. Text goes in as text, never as markup.

const MOST_UNSCORED_DOTS = 12;

class View {
  constructor(root) {
    this.root = root;
    this.dots = new Dots(this.part("canvas"));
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
    const options = Object.entries(data.models).map(([key, model]) => new Option(model.name, key));
    this.part("select").replaceChildren(...options);
    const dots = unscored.slice(0, MOST_UNSCORED_DOTS).map((name, place) => {
      const dot = Object.assign(document.createElement("button"), { title: name, ariaLabel: name });
      dot.dataset.index = data.truth.length + place;
      return dot;
    });
    this.part(".unscored span").replaceChildren(...dots);
    this.part(".unscored").hidden = !unscored.length;
    const scored = data.truth.filter(Boolean).length;
    this.write({
      positive_lane: plural(words.positive),
      negative_lane: plural(words.negative),
      positive_row: plural(words.positive),
      negative_row: plural(words.negative),
      unscored: `${counted(unscored.length, words.positive)} ${unscored.length === 1 ? "was" : "were"} ${words.unscored}, and cannot be found. The scores below count only the other ${WHOLE.format(scored)}.`,
    });
  }

  // What changes with the model.
  showModel(sorted, scale, lit) {
    Object.assign(this, { sorted, scale });
    Object.assign(this.part("#threshold"), scale.slider);
    this.write({ low: `${scale.low}`, high: `${scale.high}`, axis: scale.title });
    const ticks = scale.ticks().map((tick) => {
      const label = Object.assign(document.createElement("span"), { textContent: scale.text(tick) });
      label.style.left = `calc(${MARGIN}px + ${scale.along(tick)} * (100% - ${2 * MARGIN}px))`;
      return label;
    });
    this.part(".ticks").replaceChildren(...ticks);
    this.dots.layOut(this.data, sorted, scale, lit);
    this.part(".panel").dataset.lit = lit ? lit.join(" ") : "";
    // The curve turns only at a positive case, so it is drawn just before and after some of those.
    const turns = [...sorted.order.keys()].filter((place) => this.data.truth[sorted.order[place]]);
    const places = turns.filter((_, turn) => turn % Math.ceil(turns.length / 300) === 0);
    const points = [0, ...places.flatMap((place) => [place, place + 1])]
      .filter((place) => place < sorted.scores.length)
      .map((place) => this.onCurve(metrics(count(sorted, sorted.scores[place]), 1)));
    this.part("polyline").setAttribute("points", points.join(" "));
  }

  onCurve({ precision, recall }) {
    return [100 * (recall || 0), 100 - 100 * (precision || 0)];
  }

  // What changes with every move of the hand.
  show({ model, threshold, beta }, baseline) {
    const { words, models, unscored } = this.data;
    const counts = count(this.sorted, threshold);
    const scores = metrics(counts, beta);
    const { hits, wrong_picks, misses } = counts;
    const everyone = hits + misses + unscored.length;
    const fraction = (whole) => `${WHOLE.format(hits)} of ${WHOLE.format(whole)}`;
    const headline =
      `${models[model].name} found ${WHOLE.format(hits)} of ${counted(everyone, words.positive)}, ` +
      `with ${counted(wrong_picks, "wrong pick")}`;
    const thresholdText = this.scale.text(threshold);
    this.write({
      headline,
      threshold: thresholdText,
      docked: `Precision ${scoreText(scores.precision)} · Recall ${scoreText(scores.recall)}`,
      beta: `${beta}`,
      precision_of: hits + wrong_picks ? `${fraction(hits + wrong_picks)} picks` : "no picks",
      recall_of: unscored.length ? `${fraction(hits + misses)} who passed the filters` : fraction(everyone),
      f_beta_of: baseline ? `The baseline (${models[this.data.baseline].name.toLowerCase()}) scores ${scoreText(metrics(count(baseline, threshold), beta).f_beta)}` : "",
    });
    for (const [name, value] of Object.entries(counts)) this.write({ [name]: WHOLE.format(value) });
    for (const [name, value] of Object.entries(scores)) this.write({ [name]: scoreText(value) });

    const spoken = `precision ${scoreText(scores.precision)}, recall ${scoreText(scores.recall)}`;
    this.part("#threshold").value = this.scale.toSlider(threshold);
    this.part("#threshold").ariaValueText =
      `${thresholdText}. ${headline}; ${spoken}, F-beta ${scoreText(scores.f_beta)}`;
    this.part("#beta").value = beta;
    this.part("#beta").ariaValueText = `${beta}. F-beta ${scoreText(scores.f_beta)}`;
    this.part("select").value = model;
    this.part(".cut").style.left = `${this.dots.xOf(threshold)}px`;
    this.dots.draw(threshold);

    const [cx, cy] = this.onCurve(scores);
    this.part("circle").setAttribute("transform", `translate(${cx} ${cy})`);
    this.part("circle").style.display = hits + wrong_picks ? "" : "none";
    this.part("#suggested").hidden = !models[model].suggested;
    this.part("#suggested").title = SUGGESTIONS[models[model].suggestedIn];
    this.write({ suggested: `Highest F-beta in ${models[model].suggestedIn}` });
    this.part("#within").hidden = models[model].within === null;
    this.write({ within: `At most ${counted(this.data.pickLimit ?? 0, "pick")}` });
  }

  // Names the last case that the line passed on its way from one threshold to another.
  showCrossing(from, to) {
    const [before, after] = [from, to].map((threshold) => countBelow(this.sorted, threshold));
    if (before === after) return;
    const isPicked = after < before;
    const index = this.sorted.order[isPicked ? after : after - 1];
    const outcome = OUTCOME_WORDS[outcomeOf(this.data.truth[index], isPicked)];
    this.write({ crossed: `${this.data.labels[index]} is now ${outcome}` });
  }

  // `place` is that of the dot under the pointer, or -1.
  showTip(place) {
    const tip = this.part(".tip");
    tip.hidden = place < 0;
    this.part("canvas").style.cursor = place >= 0 && this.data.links ? "pointer" : "";
    if (place < 0) return;
    const [score, x] = [this.sorted.scores[place], this.dots.xOf(this.sorted.scores[place])];
    tip.textContent = `${this.data.labels[this.sorted.order[place]]}: ${this.scale.stops ? score.toPrecision(3) : scoreText(score)}`;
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
