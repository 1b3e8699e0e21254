// The four maps and their controls. Text goes in as text, never as markup.

const MILLISECONDS_A_STEP = 170;
const FIRST_STEPS_ARE_SLOWER = 700; // So much changes in them that the eye needs longer.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

const plural = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

class Maps {
  constructor(root) {
    this.part = (selector) => root.querySelector(selector);
    this.choice = new Choice();
    this.choice.follow(this.part("#step"), (step) => {
      this.stop();
      this.move({ step });
    });
    this.choice.follow(this.part("#threshold"), (threshold) => this.move({ threshold }));
    this.part("#play").onclick = () => (this.timer ? this.pause() : this.play());
    this.part("[role=radiogroup]").onchange = ({ target }) => this.choose({ dots: target.value });
    new ResizeObserver(() => this.layOut()).observe(this.part(".row"));
  }

  async receive(data, setStateValue) {
    const isNew = data.version !== this.version;
    this.version = data.version;
    if (isNew) {
      this.stop();
      this.choice.isHeld = false;
    }
    if (this.timer) this.choice.isHeld = true;
    this.choice.receive(data, setStateValue);
    if (isNew) {
      const bytes = await unpack(data.packed);
      if (data.version !== this.version) return;
      this.setUp(data, bytes);
    }
    this.layOut();
  }

  setUp(data, bytes) {
    Object.assign(this, { data, bytes });
    const { words } = data;
    for (const [side, colour] of Object.entries(data.sideColours)) this.part(".maps").style.setProperty(`--${side}`, colour);
    this.part("#step").max = data.steps;
    this.maps = data.models.map((model) => {
      return new ModelMap(this.part("template").content.firstElementChild.cloneNode(true), data, model);
    });
    this.maps.forEach((map, place) => this.listenToDots(map, place));
    this.part(".row").replaceChildren(...this.maps.map((map) => map.figure));
    this.part(".key").textContent =
      `More colour means a higher probability, and the line is the threshold. Solid dots are ${words.positive}s, and faint ones ` +
      `are not. Click a dot to ring it. In AdaBoost, a training dot grows with its weight.`;
  }

  // The threshold as a level. A level is a probability in whole half-percents, rounded down.
  lowestPicked() {
    return Math.round(this.data.levels * this.choice.now.threshold);
  }

  // One model's levels at this step: every cell, then every dot.
  frame(place) {
    const { steps, grid, dots } = this.data;
    const size = grid ** 2 + dots.x.length;
    const start = (place * steps + this.choice.now.step - 1) * size;
    return this.bytes.subarray(start, start + size);
  }

  // AdaBoost's weights come after all the frames.
  sizes() {
    const start = this.bytes.length - (this.data.steps - this.choice.now.step + 1) * this.data.trainingCount;
    return this.bytes.subarray(start);
  }

  layOut() {
    if (!this.maps || this.data.version !== this.version) return;
    const isTraining = this.choice.now.dots === "training";
    const shown = [...this.data.dots.x.keys()].filter((dot) => dot < this.data.trainingCount === isTraining);
    for (const map of this.maps) map.layOut(shown);
    this.move({});
  }

  move(changes) {
    const { step, threshold, dots, case: highlighted } = Object.assign(this.choice.now, changes);
    this.part("#step").value = this.part("#step-text").textContent = step;
    this.part("#threshold").value = threshold;
    this.part("#threshold-text").textContent = threshold.toFixed(2);
    this.part(`[value=${dots}]`).checked = true;
    this.maps.forEach((map, place) => {
      const sizes = map.model.hasWeights && dots === "training" ? this.sizes() : null;
      map.draw(this.frame(place), this.lowestPicked(), sizes, highlighted);
      this.describe(map, this.frame(place).subarray(this.data.grid ** 2));
    });
    const [, hybridsScore] = this.data.models.at(-1).precisions[step - 1];
    this.part("h2").textContent = `After ${plural(step, "step")}, the Hybrid scores ${hybridsScore.toFixed(2)} on held-out ${this.data.words.case}s`;
    const heldOut = this.data.models.map((model) => `${model.name} ${model.precisions[step - 1][1].toFixed(2)}`);
    this.part("#step").ariaValueText = `${step}. Held-out average precision: ${heldOut.join(", ")}`;
  }

  describe({ figure, model, shown, canvas }, levels) {
    const [{ step }, { steps, dots, models }] = [this.choice.now, this.data];
    const write = (selector, text) => (figure.querySelector(selector).textContent = text);
    write("figcaption span", model.stepName ? plural(step, model.stepName) : "all three combined");
    const lowest = Math.min(9, Math.floor(10 * Math.min(...models.flatMap(({ precisions }) => precisions.flat())))) / 10;
    write("text.lowest", lowest.toFixed(1));
    ["training", "held-out"].forEach((side, place) => {
      write(`.${side} b`, model.precisions[step - 1][place].toFixed(2));
      const heights = model.precisions.slice(0, step).map((pair) => (50 * (1 - pair[place])) / (1 - lowest));
      const points = heights.map((height, earlier) => `${(100 * earlier) / (steps - 1)},${height}`);
      figure.querySelector(`polyline.${side}`).setAttribute("points", [points[0], ...points].join(" "));
    });
    const picks = shown.filter((dot) => levels[dot] >= this.lowestPicked());
    const [hits, positives] = [picks, shown].map((some) => some.filter((dot) => dots.truth[dot]).length);
    const side = this.choice.now.dots === "training" ? "Training" : "Held out";
    const found = `${side}: finds ${hits} of ${positives}, with ${plural(picks.length - hits, "wrong pick")}`;
    write(".found", found);
    canvas.ariaLabel = `${model.name}'s map. ${found}`;
  }

  choose(changes) {
    Object.assign(this.choice.now, changes);
    this.layOut();
    if (!this.timer) this.choice.letGo();
  }

  play() {
    const advance = (step) => {
      this.choice.isHeld = true;
      this.move({ step });
      if (step === this.data.steps) return this.pause();
      this.timer = setTimeout(() => advance(step + 1), Math.max(MILLISECONDS_A_STEP, FIRST_STEPS_ARE_SLOWER / Math.sqrt(step)));
    };
    this.part("#play").textContent = "❚❚ Pause";
    advance((this.choice.now.step % this.data.steps) + 1);
  }

  stop() {
    this.timer = clearTimeout(this.timer);
    this.part("#play").textContent = "▶ Play";
  }

  pause() {
    this.stop();
    this.choice.letGo();
  }

  listenToDots(map, place) {
    const [{ canvas }, tip] = [map, map.figure.querySelector(".tip")];
    canvas.onpointermove = canvas.onpointerdown = ({ offsetX, offsetY }) => {
      const [dot, { dots, grid, words }] = [map.dotAt(offsetX, offsetY), this.data];
      tip.hidden = dot < 0;
      canvas.style.cursor = dot < 0 ? "" : "pointer";
      if (dot < 0) return;
      const probability = (Math.ceil(this.frame(place)[grid ** 2 + dot] / 2) / 100).toFixed(2);
      tip.textContent = `${dots.name[dot]}\n${words.positive}: ${dots.truth[dot] ? "yes" : "no"}. Probability ${probability}`;
      tip.style.left = `${Math.max(0, Math.min(map.xs[dot], canvas.clientWidth - tip.offsetWidth))}px`;
      tip.style.top = `${map.ys[dot] - 54}px`;
    };
    canvas.onmouseleave = () => (tip.hidden = true);
    canvas.onclick = ({ offsetX, offsetY }) => {
      const dot = map.dotAt(offsetX, offsetY);
      if (dot >= 0) this.choose({ case: dot });
    };
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".maps");
  root.maps ??= new Maps(parentElement);
  root.maps.receive(data, setStateValue);
  return () => root.isConnected || root.maps.stop();
}
