// Every case as a dot on a line of scores: real positives in the upper lane, the rest below.

const MARGIN = 12; // Half the slider's thumb, so that the line stands on its centre.
const UPPER_LANE = 0.44;
const GOLDEN_RATIO = 0.6180339887;
const CROWDED = 3000;
const LANE_LABEL = 14;
const GLIDE_MILLISECONDS = 600;

function outcomeOf(isPositive, isPicked) {
  if (isPositive) return isPicked ? "hits" : "misses";
  return isPicked ? "wrong_picks" : "right_passes";
}

class Dots {
  constructor(canvas) {
    this.canvas = canvas;
  }

  xOf(score) {
    return MARGIN + this.scale.along(score) * (this.width - 2 * MARGIN);
  }

  scoreAt(x) {
    return this.scale.scoreAt((x - MARGIN) / (this.width - 2 * MARGIN));
  }

  // The slow part, done when the model, the size or the lighting changes and never in a drag:
  // one picture with every dot passed over, and one with every dot picked.
  layOut(data, sorted, scale, lit) {
    Object.assign(this, { data, sorted, scale, lit });
    [this.width, this.height] = [this.canvas.clientWidth || 1, this.canvas.clientHeight || 1];
    const cases = sorted.order.length;
    this.radius = Math.min(Math.max(6.5, this.height / 36), Math.max(1.2, (3.3 * Math.sqrt(this.width)) / Math.sqrt(cases)));
    // A case keeps its height from one model to the next, so that the eye can follow it.
    const seen = [0, 0];
    const heights = data.truth.map((isPositive) => {
      const [top, bottom] = isPositive ? [LANE_LABEL, UPPER_LANE * this.height] : [UPPER_LANE * this.height, this.height];
      return top + 8 + (bottom - top - 16) * ((++seen[isPositive] * GOLDEN_RATIO) % 1);
    });
    this.y = Float32Array.from(sorted.order, (index) => heights[index]);
    this.context = this.sized(this.canvas);
    [this.passed, this.picked] = [cases, 0].map((cut) => {
      const layer = document.createElement("canvas");
      this.paint(this.sized(layer), 0, cases, cut, false);
      return layer;
    });
  }

  // Where each dot is, by its label.
  spots() {
    if (!this.sorted || this.y.length > CROWDED) return null;
    return new Map(Array.from(this.sorted.order, (index, place) => [this.data.labels[index], this.spotOf(place, true)]));
  }

  spotOf(place, isGliding) {
    const spot = [this.xOf(this.sorted.scores[place]), this.y[place]];
    const start = isGliding && this.glide?.starts.get(this.data.labels[this.sorted.order[place]]);
    return start ? spot.map((end, axis) => end + (start[axis] - end) * this.glide.left) : spot;
  }

  // Moves each dot from where it was in `starts`, and calls `redraw` for every frame.
  glideFrom(starts, redraw) {
    this.glide = null;
    if (!starts || this.y.length > CROWDED || matchMedia("(prefers-reduced-motion)").matches) return;
    const glide = (this.glide = { starts, left: 1, began: performance.now() });
    const step = () => {
      if (this.glide !== glide) return;
      glide.left = Math.max(0, 1 - (performance.now() - glide.began) / GLIDE_MILLISECONDS) ** 2;
      if (glide.left) requestAnimationFrame(step);
      else this.glide = null;
      redraw();
    };
    requestAnimationFrame(step);
  }

  sized(canvas) {
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }

  // Picked dots are solid and the others hollow, so that colour is not the only sign.
  paint(context, from, to, cut, isGliding) {
    const { order } = this.sorted;
    context.lineWidth = this.radius / 2.6;
    for (let place = from; place < to; place++) {
      const outcome = outcomeOf(this.data.truth[order[place]], place >= cut);
      const [x, y] = this.spotOf(place, isGliding);
      context.fillStyle = context.strokeStyle = this.data.colours[outcome];
      context.globalAlpha = !this.lit || this.lit.includes(outcome) ? 0.9 : 0.08;
      if (order.length > CROWDED) {
        context.fillRect(x - 1, y - 1, 2, 2);
        continue;
      }
      context.beginPath();
      context.arc(x, y, place >= cut ? this.radius : 0.8 * this.radius, 0, 2 * Math.PI);
      if (place >= cut) context.fill();
      else context.stroke();
    }
  }

  // Only the dots that touch the line are painted afresh; the rest come from the two pictures.
  draw(threshold) {
    const { context, sorted, width, height } = this;
    const [line, reach] = [this.xOf(threshold), Math.ceil(this.radius) + 1];
    const [left, right] = [Math.floor(line) - reach, Math.ceil(line) + reach];
    const within = (start, end, paint) => {
      context.save();
      context.beginPath();
      context.rect(start, 0, end - start, height);
      context.clip();
      paint();
      context.restore();
    };
    const [from, to] = [left - reach, right + reach].map((x) => countBelow(sorted, this.scoreAt(x)));
    context.clearRect(0, 0, width, height);
    if (this.glide) return this.paint(context, 0, sorted.order.length, countBelow(sorted, threshold), true);
    within(0, left, () => context.drawImage(this.passed, 0, 0, width, height));
    within(right, width + reach, () => context.drawImage(this.picked, 0, 0, width, height));
    within(left, right, () => this.paint(context, from, to, countBelow(sorted, threshold)));
  }

  // The place in the sorted order of the dot under the pointer, or -1.
  placeAt(x, y) {
    const reach = this.radius + 5;
    const [from, to] = [x - reach, x + reach].map((end) => countBelow(this.sorted, this.scoreAt(end)));
    let [nearest, least] = [-1, reach];
    for (let place = from; place < to; place++) {
      const distance = Math.hypot(this.xOf(this.sorted.scores[place]) - x, this.y[place] - y);
      if (distance < least) [nearest, least] = [place, distance];
    }
    return nearest;
  }
}
