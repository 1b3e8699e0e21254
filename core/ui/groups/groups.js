// A line of dots for each group. It follows the panel's threshold until it is given its own.

const Z = 1.959964;

// As in core/evaluation/by_group.py. A browser test holds the two equal.
function wilson(share, cases) {
  const room = Z ** 2 / cases;
  const margin = Math.sqrt(share * (1 - share) * room + room ** 2 / 4);
  return [-margin, margin].map((side) => Math.max(0, (share + room / 2 + side) / (1 + room)));
}

class Lane {
  constructor(group, data, scale) {
    Object.assign(this, { group, data, scale });
    this.sorted = sortCases(group.scores, group.truth, group.unscored);
    this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: `Cut for ${group.name}` }, scale.slider);
    [this.cut, this.counts] = [element("div", "cut"), element("small", "")];
    this.dots = new Dots(Object.assign(document.createElement("canvas"), { ariaHidden: true }));
    this.cells = Object.values(data.rates).map((name) => {
      const cell = element("td", "", element("b", ""), element("small", ""));
      cell.dataset.rate = name;
      return cell;
    });
    this.size = element("small", "");
    const heading = Object.assign(element("th", "", group.name, this.size), { scope: "row" });
    const lane = element("td", "lane", this.slider, element("div", "field", this.cut, this.dots.canvas), this.counts);
    this.row = element("tr", "", heading, lane, ...this.cells);
  }

  // What the server has worked out for the present thresholds.
  describe({ isSmall, gap, likeness }) {
    this.likeness = likeness;
    this.row.className = isSmall ? "small" : "";
    this.size.textContent = this.group.size + (isSmall ? ". It is too small to judge." : "");
    Object.keys(this.data.rates).forEach((rate, place) => (this.cells[place].className = gap === rate ? "gap" : ""));
  }

  layOut() {
    this.dots.layOut({ truth: this.group.truth, colours: this.data.colours }, this.sorted, this.scale, null);
  }

  show(threshold) {
    const { hits, wrong_picks, misses, right_passes } = count(this.sorted, threshold);
    const fractions = [[hits, hits + wrong_picks], [hits, hits + misses], [wrong_picks, wrong_picks + right_passes]];
    fractions.forEach(([top, bottom], place) => {
      const [value, interval] = this.cells[place].children;
      const ends = wilson(top / bottom, bottom / this.likeness[place]);
      value.textContent = bottom ? (top / bottom).toFixed(2) : "undefined";
      interval.textContent = bottom ? ends.map((end) => end.toFixed(2)).join(" to ") : "";
    });
    const mistakes = `${counted(wrong_picks, "wrong pick")}, ${WHOLE.format(misses)} missed`;
    this.counts.textContent = `At ${this.scale.text(threshold)}: ${counted(hits, "hit")}, ${mistakes}`;
    this.slider.value = this.scale.toSlider(threshold);
    this.cut.style.left = `${this.dots.xOf(threshold)}px`;
    this.dots.draw(threshold);
  }
}

class Lanes {
  // Each group's own threshold, by its place. It is null while the group follows the panel's.
  own = new Choice();
  lanes = [];

  constructor(body) {
    this.body = body;
    new ResizeObserver(() => this.layOut()).observe(body);
  }

  receive(data, setStateValue) {
    this.own.receive(data, setStateValue);
    this.shared = data.threshold;
    // The sliders stay while the groups do, so that an answer does not take one from the hand.
    if (data.large.version !== this.version) this.list(data);
    this.version = data.large.version;
    this.lanes.forEach((lane, place) => lane.describe(data.now[place]));
    this.layOut();
  }

  list(data) {
    const scale = new Scale(data.scale);
    this.lanes = data.groups.map((group) => new Lane(group, data, scale));
    this.lanes.forEach((lane, place) => {
      this.own.follow(lane.slider, (value) => {
        this.own.now[place] = scale.fromSlider(value);
        lane.show(this.own.now[place]);
      });
    });
    this.body.replaceChildren(...this.lanes.map((lane) => lane.row));
  }

  layOut() {
    for (const lane of this.lanes) lane.layOut();
    this.show(this.shared);
  }

  show(shared) {
    this.shared = shared;
    this.lanes.forEach((lane, place) => lane.show(this.own.now[place] ?? shared));
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const body = parentElement.querySelector("tbody");
  body.lanes ??= new Lanes(body);
  withLarge(body, data, (whole) => body.lanes.receive(whole, setStateValue));
  removeEventListener("threshold-moved", body.follow);
  body.follow = ({ detail }) => body.lanes.show(detail);
  addEventListener("threshold-moved", body.follow);
  return () => removeEventListener("threshold-moved", body.follow);
}
