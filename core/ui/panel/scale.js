// The line that the scores lie on, as in core/evaluation/scale.py.
// An even scale has a `step`. Any other lists its `stops`, which are drawn evenly apart.

// As in core/evaluation/metrics.py: a short number above `low` that does not pass `high`.
function between(low, high) {
  const rounded = Array.from({ length: 17 }, (_, digits) => Number(((low + high) / 2).toPrecision(digits + 1)));
  return rounded.find((value) => low < value && value < high) ?? high;
}

class Scale {
  constructor(described) {
    Object.assign(this, described);
    const { name, low, high, step, stops, first_step } = described;
    this.isProbability = name === "Probability";
    this.title = name + (first_step ? ", on a logarithmic scale" : stops ? ", stretched near 0 and 1" : "");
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

  // The next stop above or below, or a place just past the next case if that comes first.
  next(threshold, direction, sorted) {
    const stops = this.stops?.length - 1 || Math.round((this.high - this.low) / this.step);
    const place = this.along(threshold) * stops;
    const whole = direction > 0 ? Math.floor(place + 1e-6) + 1 : Math.ceil(place - 1e-6) - 1;
    const stop = this.stopNear(this.scoreAt(whole / stops));
    const { scores } = sorted;
    const passed = scores[countBelow(sorted, threshold) - (direction < 0)];
    const beyond = direction > 0 ? scores.find((score) => score > passed) : scores.findLast((score) => score < passed);
    const skipsOne = direction > 0 ? beyond < stop : beyond >= stop;
    return skipsOne ? between(Math.min(passed, beyond), Math.max(passed, beyond)) : stop;
  }

  // Labels between the ends of an uneven scale: up to four powers of ten on a logarithmic one.
  ticks() {
    if (!this.first_step) return this.stops ? [0.001, 0.5, 0.999].filter((tick) => Math.abs(this.along(tick) - 0.5) < 0.46) : [];
    const [first, last] = [this.stops[1], this.high].map((end) => Math.round(Math.log10(end)));
    const powers = Array.from({ length: last - first - 1 }, (_, place) => first + 1 + place);
    return powers.filter((power) => power % Math.ceil(powers.length / 4) === 0).map((power) => Number(`1e${power}`));
  }

  // With every digit that the threshold has.
  text(threshold) {
    if (threshold && Math.abs(threshold) < 1e-10) return `${threshold}`;
    const least = this.stops ? 0 : Math.min(this.digits, 2);
    const digits = { minimumFractionDigits: least, maximumFractionDigits: Math.max(least, 30) };
    return threshold.toLocaleString("en-US", { ...digits, useGrouping: false });
  }
}
