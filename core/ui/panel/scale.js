// The line that the scores lie on, as in core/evaluation/scale.py.
// An even scale has a `step`. A logarithmic one lists its `stops`, which are drawn evenly apart.

class Scale {
  constructor(described) {
    Object.assign(this, described);
    const { name, low, high, step, stops } = described;
    this.isProbability = name === "Probability";
    this.title = stops ? `${name}, on a logarithmic scale` : name;
    this.slider = stops ? { min: 0, max: stops.length - 1, step: 1 } : { min: low, max: high, step };
  }

  // How far along the line a score is drawn, from 0 to 1.
  along(score) {
    const { low, high, stops } = this;
    if (!stops) return (score - low) / (high - low);
    const above = Math.min(Math.max(countBelow({ scores: stops }, score), 1), stops.length - 1);
    const beyond = (score - stops[above - 1]) / (stops[above] - stops[above - 1]);
    return (above - 1 + beyond) / (stops.length - 1);
  }

  scoreAt(along) {
    const { low, high, stops } = this;
    if (!stops) return low + along * (high - low);
    const place = along * (stops.length - 1);
    const below = Math.min(Math.max(Math.floor(place), 0), stops.length - 2);
    return stops[below] + (place - below) * (stops[below + 1] - stops[below]);
  }

  // The nearest threshold at which the slider can stand.
  stopNear(score) {
    const { low, high, step, digits, stops } = this;
    const inside = Math.min(Math.max(score, low), high);
    if (stops) return stops[Math.round(this.toSlider(inside))];
    return Number((low + Math.round((inside - low) / step) * step).toFixed(digits));
  }

  toSlider(threshold) {
    return this.stops ? this.along(threshold) * (this.stops.length - 1) : threshold;
  }

  fromSlider(value) {
    return this.stops ? this.stops[value] : value;
  }

  // Up to four powers of ten, to label a logarithmic scale between its ends.
  ticks() {
    if (!this.stops) return [];
    const [first, last] = [this.stops[1], this.high].map((end) => Math.round(Math.log10(end)));
    const powers = Array.from({ length: last - first - 1 }, (_, place) => first + 1 + place);
    return powers.filter((power) => power % Math.ceil(powers.length / 4) === 0).map((power) => Number(`1e${power}`));
  }

  // With every digit that the threshold has.
  text(threshold) {
    const least = this.stops ? 0 : this.digits;
    const digits = { minimumFractionDigits: least, maximumFractionDigits: Math.max(least, 20) };
    return threshold.toLocaleString("en-US", { ...digits, useGrouping: false });
  }
}
