// One model's map. It only draws: every number in it was worked out by scikit-learn.

const LEFT = 40; // Room for the axes' labels.
const BOTTOM = 30;
const REACH = 8; // The pointer may be this many pixels outside a dot.

// Three or four round numbers between the ends of an axis.
function ticksOf({ low, high }) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 4));
  const step = [1, 2, 5, 10].map((size) => size * power).find((size) => (high - low) / size <= 4.5);
  const first = Math.ceil(low / step);
  const count = Math.floor(high / step) - first + 1;
  return Array.from({ length: count }, (_, place) => Number(((first + place) * step).toPrecision(6)));
}

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 6 });
// A year keeps its four digits.
const tickText = (tick) => (Math.abs(tick) < 10000 ? `${tick}` : COMPACT.format(tick));

class ModelMap {
  constructor(figure, data, model) {
    Object.assign(this, { figure, data, model, canvas: figure.querySelector("canvas") });
    this.cells = Object.assign(document.createElement("canvas"), { width: data.grid, height: data.grid });
    this.rgb = [1, 3, 5].map((place) => parseInt(model.colour.slice(place, place + 2), 16));
    figure.style.setProperty("--colour", model.colour);
    figure.querySelector("figcaption b").textContent = model.name;
  }

  // The slow part, done when the size, the theme or the set of dots changes, and never in a step.
  layOut(shown) {
    const { canvas, data } = this;
    [this.width, this.height] = [canvas.clientWidth - LEFT, canvas.clientHeight - BOTTOM];
    const style = getComputedStyle(canvas);
    [this.ink, this.paper, this.font] = [style.color, style.getPropertyValue("--st-background-color"), style.fontFamily];
    const along = (value, { low, high }) => Math.min(Math.max((value - low) / (high - low), 0), 1);
    this.xOf = (value) => LEFT + this.width * along(value, data.axes[0]);
    this.yOf = (value) => this.height * (1 - along(value, data.axes[1]));
    [this.xs, this.ys] = [data.dots.x.map(this.xOf), data.dots.y.map(this.yOf)];
    [this.shown, this.sizes] = [shown, null];
    this.radius = Math.min(3.4, Math.max(1.25, (0.22 * this.width) / Math.sqrt(shown.length)));
    this.context = this.sized(canvas);
    [this.axes, this.dots] = [0, 1].map(() => document.createElement("canvas"));
    this.paintAxes(this.sized(this.axes));
    this.paintDots(this.sized(this.dots));
  }

  sized(canvas) {
    canvas.width = Math.max(1, (this.width + LEFT) * devicePixelRatio);
    canvas.height = Math.max(1, (this.height + BOTTOM) * devicePixelRatio);
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    return context;
  }

  paintAxes(context) {
    const [[across, up], { width, height }] = [this.data.axes, this];
    Object.assign(context, { fillStyle: this.ink, strokeStyle: "#8a949e", font: `12px ${this.font}`, textAlign: "center" });
    context.strokeRect(LEFT + 0.5, 0.5, width - 1, height - 1);
    for (const tick of ticksOf(across)) context.fillText(tickText(tick), this.xOf(tick), height + 12);
    context.fillText(across.name, LEFT + width / 2, height + 25, width);
    context.textAlign = "right";
    for (const tick of ticksOf(up)) context.fillText(tickText(tick), LEFT - 3, Math.max(this.yOf(tick) + 4, 10), 24);
    context.rotate(-Math.PI / 2);
    context.textAlign = "center";
    context.fillText(up.name, -height / 2, 10, height);
  }

  radiusOf(dot) {
    const size = this.sizes ? this.sizes[dot] / this.data.firstSize : 1;
    return Math.max(0.6, this.radius * (this.data.dots.truth[dot] ? 1.45 : 1) * size);
  }

  // Positives are solid, and negatives small and faint, so colour is not the only sign.
  paintDots(context) {
    context.fillStyle = this.ink;
    for (const isPositive of [0, 1]) {
      context.globalAlpha = isPositive ? 0.85 : 0.26;
      for (const dot of this.shown) {
        if (this.data.dots.truth[dot] !== isPositive) continue;
        context.beginPath();
        context.arc(this.xs[dot], this.ys[dot], this.radiusOf(dot), 0, 2 * Math.PI);
        context.fill();
      }
    }
    context.globalAlpha = 1;
  }

  // `frame` has each cell's level, from the bottom row up. `sizes` may be absent.
  draw(frame, lowestPicked, sizes, highlighted) {
    this.sizes = sizes;
    const { context, width, height, data } = this;
    const image = new ImageData(data.grid, data.grid);
    for (let cell = 0; cell < data.grid ** 2; cell++) {
      const pixel = (data.grid - 1 - Math.floor(cell / data.grid)) * data.grid + (cell % data.grid);
      image.data.set(this.rgb, 4 * pixel);
      image.data[4 * pixel + 3] = (0.72 * 255 * frame[cell]) / data.levels;
    }
    this.cells.getContext("2d").putImageData(image, 0, 0);
    context.clearRect(0, 0, width + LEFT, height + BOTTOM);
    context.drawImage(this.cells, 0.5, 0.5, data.grid - 1, data.grid - 1, LEFT, 0, width, height);
    if (sizes) this.paintDots(context);
    else context.drawImage(this.dots, 0, 0, width + LEFT, height + BOTTOM);
    context.drawImage(this.axes, 0, 0, width + LEFT, height + BOTTOM);
    const ring = new Path2D();
    ring.arc(this.xs[highlighted], this.ys[highlighted], 7, 0, 2 * Math.PI);
    this.outline(this.contour(frame, lowestPicked - 0.5), this.ink);
    this.outline(ring, "#d62839");
  }

  outline(path, colour) {
    for (const [strokeStyle, lineWidth] of [[this.paper, 4.5], [colour, 2.2]]) {
      Object.assign(this.context, { strokeStyle, lineWidth, lineCap: "round" }).stroke(path);
    }
  }

  // Marching squares: in each square of four cells, join the places where the threshold is crossed.
  contour(frame, level) {
    const [path, last] = [new Path2D(), this.data.grid - 1];
    const valueAt = ([column, row]) => frame[row * this.data.grid + column];
    for (let row = 0; row < last; row++) {
      for (let column = 0; column < last; column++) {
        const cell = row * this.data.grid + column;
        const picked = (frame[cell] >= level) + (frame[cell + 1] >= level) + (frame[cell + last + 1] >= level) + (frame[cell + last + 2] >= level);
        if (picked % 4 === 0) continue;
        const corners = [[column, row], [column + 1, row], [column + 1, row + 1], [column, row + 1]];
        let crossings = 0;
        corners.forEach((from, side) => {
          const to = corners[(side + 1) % 4];
          if (valueAt(from) >= level === valueAt(to) >= level) return;
          const share = (level - valueAt(from)) / (valueAt(to) - valueAt(from));
          const [x, y] = [0, 1].map((axis) => (from[axis] + share * (to[axis] - from[axis])) / last);
          path[crossings++ % 2 ? "lineTo" : "moveTo"](LEFT + this.width * x, this.height * (1 - y));
        });
      }
    }
    return path;
  }

  // The dot that the pointer is deepest inside, or -1. So a dot always wins over one that it covers.
  dotAt(x, y) {
    let [found, deepest] = [-1, -REACH];
    for (const dot of this.shown) {
      const depth = this.radiusOf(dot) - Math.hypot(this.xs[dot] - x, this.ys[dot] - y);
      if (depth > deepest) [found, deepest] = [dot, depth];
    }
    return found;
  }
}
