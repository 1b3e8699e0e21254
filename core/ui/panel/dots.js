// Every case as a dot on a line of scores: real positives in the upper lane, the rest below.

const MARGIN = 12; // Half the slider's thumb, so that the line stands on its centre.
const UPPER_LANE = 0.44;
const GOLDEN_RATIO = 0.6180339887;
const CROWDED = 3000;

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
    this.radius = Math.min(6.5, Math.max(1.2, (3.3 * Math.sqrt(this.width)) / Math.sqrt(cases)));
    const seen = [0, 0];
    this.y = Float32Array.from(sorted.order, (index) => {
      const isPositive = data.truth[index];
      const [top, bottom] = isPositive ? [0, UPPER_LANE] : [UPPER_LANE, 1];
      const room = (bottom - top) * this.height - 16;
      return top * this.height + 8 + room * ((++seen[isPositive] * GOLDEN_RATIO) % 1);
    });
    this.context = this.sized(this.canvas);
    [this.passed, this.picked] = [cases, 0].map((cut) => {
      const layer = document.createElement("canvas");
      this.paint(this.sized(layer), 0, cases, cut);
      return layer;
    });
  }

  sized(canvas) {
    canvas.width = this.width * devicePixelRatio;
    canvas.height = this.height * devicePixelRatio;
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }

  // Picked dots are solid and the others hollow, so that colour is not the only sign.
  paint(context, from, to, cut) {
    const { order, scores } = this.sorted;
    context.lineWidth = this.radius / 2.6;
    for (let place = from; place < to; place++) {
      const outcome = outcomeOf(this.data.truth[order[place]], place >= cut);
      const [x, y] = [this.xOf(scores[place]), this.y[place]];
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
    const between = (start, end, paint) => {
      context.save();
      context.beginPath();
      context.rect(start, 0, end - start, height);
      context.clip();
      paint();
      context.restore();
    };
    const [from, to] = [left - reach, right + reach].map((x) => countBelow(sorted, this.scoreAt(x)));
    context.clearRect(0, 0, width, height);
    between(0, left, () => context.drawImage(this.passed, 0, 0, width, height));
    between(right, width + reach, () => context.drawImage(this.picked, 0, 0, width, height));
    between(left, right, () => this.paint(context, from, to, countBelow(sorted, threshold)));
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
