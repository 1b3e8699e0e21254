// Follows the hand, and tells the server once, when it lets go.

const DIRECTIONS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
// In Present, a key moves the line by this share of the scale, which the back row can see.
const KEY_STEP = 0.01;

class Panel {
  constructor(root) {
    this.view = new View(root);
    this.chosen = new Choice();
    this.ideas = new Ideas(root, this.chosen.outbox);
    this.listenToControls();
    this.listenToDots();
    for (const element of root.querySelectorAll("[data-lights]")) {
      element.onpointerenter = element.onfocus = () => this.light(element.dataset.lights.split(" "));
      element.onpointerleave = element.onblur = () => this.light(null);
    }
    for (const score of root.querySelectorAll("[data-explains]")) score.onclick = () => this.explain(score);
    new ResizeObserver(() => this.light(this.lit)).observe(this.view.part("canvas"));
    new IntersectionObserver((seen) => this.dock(seen.at(-1))).observe(this.view.part(".berth"));
  }

  // Keeps the threshold within reach while the tabs are on screen.
  dock({ isIntersecting, boundingClientRect }) {
    const handle = this.view.part(".handle");
    const isDocked = !isIntersecting && handle.isConnected && (boundingClientRect.top < 0 || this.data.isBelow);
    handle.popover = isDocked ? "manual" : null;
    if (isDocked) handle.togglePopover(true);
  }

  explain(score) {
    const [note, box] = [this.view.part(".explanation"), score.getBoundingClientRect()];
    this.view.explain(score.dataset.explains);
    note.showPopover();
    note.style.left = `${Math.max(4, Math.min(box.left, innerWidth - note.offsetWidth - 4))}px`;
    note.style.top = `${Math.max(4, box.top - note.offsetHeight - 6)}px`;
  }

  get choice() {
    return this.chosen.now;
  }

  receive(data, setStateValue) {
    const versionOf = (sent) => JSON.stringify([sent?.version, sent?.unscored]);
    if (versionOf(data) !== versionOf(this.data)) {
      this.sorted = new Map();
      this.view.note = "";
    }
    this.data = data;
    this.chosen.receive(data, setStateValue);
    // A model that was clicked during training may not be in the new run.
    if (!(this.choice.model in data.models)) this.choice.model = data.choice.model;
    this.ideas.show(data.guide);
    this.view.setUp(data);
    this.light(this.lit);
  }

  sortedBy(model) {
    const { models, truth, unscored } = this.data;
    if (!this.sorted.has(model)) this.sorted.set(model, sortCases(models[model].scores, truth, unscored.length));
    return this.sorted.get(model);
  }

  light(outcomes) {
    this.lit = outcomes;
    const { model } = this.choice;
    this.view.showModel(this.sortedBy(model), new Scale(this.data.models[model].scale), outcomes);
    this.move({});
  }

  move(changes) {
    if ("threshold" in changes) this.view.showCrossing(this.choice.threshold, changes.threshold);
    Object.assign(this.choice, changes);
    this.view.show(this.choice, (model) => this.sortedBy(model));
    // For the groups' dots, which are another part of the page.
    if ("threshold" in changes) dispatchEvent(new CustomEvent("threshold-moved", { detail: changes.threshold }));
  }

  // A lecturer's keys work wherever the focus is.
  onKeyWhilePresenting(event) {
    if (event.key === "Escape" && event.type === "keydown") {
      if (this.ideas.isOpen) this.ideas.close();
      else this.chosen.outbox.send({ present: false });
    }
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.ideas.makeWay();
    if (event.type === "keyup") return this.chosen.letGo();
    const { scale } = this.view;
    const place = scale.along(this.choice.threshold) + direction * KEY_STEP;
    this.chosen.isHeld = true;
    this.move({ threshold: scale.stopNear(scale.scoreAt(place)) });
  }

  listenToControls() {
    const part = (selector) => this.view.part(selector);
    this.chosen.follow(part("#beta"), (beta) => this.move({ beta }));
    this.chosen.follow(part("#threshold"), (value) => this.move({ threshold: this.view.scale.fromSlider(value) }));
    part("#threshold").addEventListener("keydown", (event) => {
      const direction = DIRECTIONS[event.key];
      if (!direction || this.data.isPresenting || !this.data.models[this.choice.model].stopsAtEveryCase) return;
      event.preventDefault();
      this.move({ threshold: this.view.scale.next(this.choice.threshold, direction, this.view.sorted) });
    });
    part("#present").onclick = () => this.chosen.outbox.send({ present: !this.data.isPresenting });
    part(".models tbody").onclick = ({ target }) => {
      const { model } = target.closest("tr").dataset;
      const [from, to] = [this.view.scale, new Scale(this.data.models[model].scale)];
      this.choice.model = model;
      // On a scale of other units, the line keeps its place on the screen.
      if (!from.isProbability || !to.isProbability) {
        this.choice.threshold = to.stopNear(to.scoreAt(from.along(this.choice.threshold)));
      }
      this.view.note = "";
      this.light(this.lit);
      this.chosen.letGo();
    };
    part("#everyone").onclick = () => this.pickAsManyAsThereWere();
    part("#suggested").onclick = () => {
      // There is one suggestion for each step of beta.
      const { suggested } = this.data.models[this.choice.model];
      this.move({ threshold: suggested[Math.round(this.choice.beta * 10) - 1] });
      this.chosen.letGo();
    };
  }

  // Equal scores cannot be parted by a threshold, so there may be fewer picks.
  pickAsManyAsThereWere() {
    const { sorted, scale } = this.view;
    const wanted = sorted.placesByTruth[1].length + sorted.unscored;
    this.move({ threshold: thresholdFor(wanted, sorted, scale) });
    this.chosen.letGo();
    const picks = sorted.scores.length - countBelow(sorted, this.choice.threshold);
    if (picks < Math.min(wanted, sorted.scores.length)) {
      this.view.note = `No threshold picks ${WHOLE.format(wanted)}, because some scores are equal.`;
      this.move({});
    }
  }

  // A press on a dot opens it. A press anywhere else, or any drag, moves the line.
  listenToDots() {
    const [canvas, dots] = [this.view.part("canvas"), this.view.dots];
    const open = (index) => {
      const { links } = this.data;
      if (links) follow(links.start + links.endings[index]);
    };
    const dragTo = (event) => this.move({ threshold: this.view.scale.stopNear(dots.scoreAt(event.offsetX)) });
    let press = null;
    canvas.onpointerdown = (event) => {
      if (event.button) return;
      canvas.setPointerCapture(event.pointerId);
      this.chosen.isHeld = true;
      press = { x: event.offsetX, place: dots.placeAt(event.offsetX, event.offsetY) };
      this.view.showTip(press.place);
    };
    canvas.onpointermove = (event) => {
      if (press && Math.abs(event.offsetX - press.x) > 3) press.isDrag = true;
      if (press?.isDrag) dragTo(event);
      this.view.showTip(press?.isDrag ? -1 : dots.placeAt(event.offsetX, event.offsetY));
    };
    canvas.onpointerup = (event) => {
      if (press?.isDrag || press?.place < 0) dragTo(event);
      else if (press) open(dots.sorted.order[press.place]);
      canvas.onpointercancel();
    };
    canvas.onpointercancel = () => {
      press = null;
      this.chosen.letGo();
    };
    canvas.onmouseleave = () => this.view.showTip(-1);
    this.view.part(".unscored").onclick = ({ target }) => {
      if (target.dataset.index) open(Number(target.dataset.index));
    };
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".panel");
  withLarge(root, data, (run) =>
    withLarge(root, run.change ?? {}, (change) => {
      root.panel ??= new Panel(parentElement);
      root.panel.receive({ ...run, change: run.change && change }, setStateValue);
    }),
  );
  root.listening?.abort();
  root.listening = new AbortController();
  const options = { capture: true, signal: root.listening.signal };
  addEventListener("click", ({ target }) => target.closest(".stSidebar") && root.panel?.ideas.makeWay(), options);
  if (data.isPresenting) {
    for (const type of ["keydown", "keyup"]) addEventListener(type, (event) => root.panel?.onKeyWhilePresenting(event), options);
  }
  return () => root.listening.abort();
}
