// A line of dots for each group. It follows the panel's threshold until it is given its own.

const Z = 1.959964;

// As in core/evaluation/by_group.py. A browser test holds the two equal.
function wilson(share, cases) {
  const room = Z ** 2 / cases;
  const margin = Math.sqrt(share * (1 - share) * room + room ** 2 / 4);
  return [-margin, margin].map((side) => Math.max(0, (share + room / 2 + side) / (1 + room)));
}

class Lane {
  constructor(group, data, scale, onRelease) {
    Object.assign(this, { group, data, scale, own: group.own });
    this.sorted = sortCases(group.scores, group.truth, group.unscored);
    this.slider = Object.assign(document.createElement("input"), { type: "range", ariaLabel: `Cut for ${group.name}` }, scale.slider);
    this.slider.oninput = () => this.show((this.own = scale.fromSlider(this.slider.valueAsNumber)));
    this.slider.onchange = onRelease;
    [this.cut, this.counts] = [element("div", "cut"), element("small", "")];
    this.dots = new Dots(Object.assign(document.createElement("canvas"), { ariaHidden: true }));
    this.cells = Object.entries(data.rates).map(([rate, name]) => {
      const cell = element("td", group.gap === rate ? "gap" : "", element("b", ""), element("small", ""));
      cell.dataset.rate = name;
      return cell;
    });
    const heading = Object.assign(element("th", "", group.name, element("small", "", group.size + (group.isSmall ? ". It is too small to judge." : ""))), { scope: "row" });
    const lane = element("td", "lane", this.slider, element("div", "field", this.cut, this.dots.canvas), this.counts);
    this.row = element("tr", group.isSmall ? "small" : "", heading, lane, ...this.cells);
  }

  layOut() {
    this.dots.layOut({ truth: this.group.truth, colours: this.data.colours }, this.sorted, this.scale, null);
  }

  show(shared) {
    const threshold = this.own ?? shared;
    const { hits, wrong_picks, misses, right_passes } = count(this.sorted, threshold);
    const fractions = [[hits, hits + wrong_picks], [hits, hits + misses], [wrong_picks, wrong_picks + right_passes]];
    fractions.forEach(([top, bottom], place) => {
      const [value, interval] = this.cells[place].children;
      const ends = wilson(top / bottom, bottom / this.group.likeness[place]);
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

function showGroups(parentElement, data, setTriggerValue) {
  const [body, scale] = [parentElement.querySelector("tbody"), new Scale(data.scale)];
  const focused = [...body.querySelectorAll("input")].indexOf(parentElement.activeElement);
  const tell = () => setTriggerValue("own", lanes.map((lane) => lane.own));
  const lanes = data.groups.map((group, place) => new Lane({ ...group, ...data.now[place] }, data, scale, tell));
  body.replaceChildren(...lanes.map((lane) => lane.row));
  lanes[focused]?.slider.focus();

  let { threshold } = data;
  const follow = ({ detail }) => {
    threshold = detail ?? threshold;
    for (const lane of lanes) lane.show(threshold);
  };
  const layOut = () => {
    for (const lane of lanes) lane.layOut();
    follow({});
  };
  layOut();
  body.stop?.();
  const sizes = new ResizeObserver(layOut);
  sizes.observe(body);
  addEventListener("threshold-moved", follow);
  body.stop = () => {
    sizes.disconnect();
    removeEventListener("threshold-moved", follow);
  };
}

export default function ({ parentElement, data, setTriggerValue }) {
  const body = parentElement.querySelector("tbody");
  withLarge(body, data, (whole) => showGroups(parentElement, whole, setTriggerValue));
  return () => body.stop?.();
}
