// The features, singly and by group, each with a hint. A click shows at once, and is sent as an edit.

class Picker {
  outbox = new Outbox();

  constructor(root) {
    this.part = (selector) => root.querySelector(selector);
    this.part("#all").onclick = () => this.switch([...this.buttons.keys()], true);
    this.part("#none").onclick = () => this.switch([...this.buttons.keys()], false);
  }

  receive(data, setStateValue) {
    const hasNewGroups = JSON.stringify(data.groups) !== JSON.stringify(this.data?.groups);
    this.data = data;
    this.outbox.receive(data.inbox, setStateValue);
    if (hasNewGroups) this.listGroups();
    this.show();
  }

  // The server's features may be older than the last clicks, so those are laid over them.
  inUse() {
    const features = new Set(this.data.inUse);
    for (const { names, isOn } of this.outbox.edits) {
      for (const name of names) features[isOn ? "add" : "delete"](name);
    }
    return features;
  }

  switch(names, isOn) {
    this.outbox.send({ names, isOn });
    this.show();
  }

  listGroups() {
    this.buttons = new Map();
    this.boxes = new Map();
    const groups = Object.entries(this.data.groups).map(([title, features]) => {
      const names = Object.keys(features);
      const box = Object.assign(document.createElement("input"), { type: "checkbox" });
      box.onchange = () => this.switch(names, box.checked);
      this.boxes.set(box, names);
      const buttons = names.map((name) => this.buttonFor(name, features[name]));
      return element("div", "", element("label", "", box, title), element("div", "features", ...buttons));
    });
    this.part(".groups").replaceChildren(...groups);
  }

  buttonFor(name, label) {
    const button = element("button", "", element("span", "", label), element("b", "hint"));
    button.ariaLabel = label;
    button.onclick = () => this.switch([name], !this.inUse().has(name));
    this.buttons.set(name, button);
    return button;
  }

  show() {
    const inUse = this.inUse();
    this.part(".count").textContent = inUse.size;
    for (const [name, button] of this.buttons) button.ariaPressed = inUse.has(name);
    for (const [box, names] of this.boxes) box.checked = names.some((name) => inUse.has(name));
    this.showHints(inUse);
  }

  // The hints come later than the picker, with the run that they were worked out for.
  showHints(inUse) {
    const latest = LARGE.get("hints")?.value;
    const hints = latest?.page === this.data.page ? latest : { inUse: [], gains: {}, key: "" };
    const isCurrent = hints.inUse.length === inUse.size && hints.inUse.every((name) => inUse.has(name));
    this.part(".picker").classList.toggle("outdated", !isCurrent);
    this.part(".key").textContent = hints.key;
    for (const [name, button] of this.buttons) {
      const wasSwitched = hints.inUse.includes(name) !== inUse.has(name);
      const gain = wasSwitched ? "" : (hints.gains[name] ?? "");
      const hint = button.querySelector(".hint");
      hint.dataset.gain = gain;
      hint.className = `hint ${gain.startsWith("+") ? "better" : "worse"}`;
      button.title = gain && `Switching this ${inUse.has(name) ? "off" : "on"} would change the average precision by about ${gain}.`;
    }
  }
}

export default function ({ parentElement, data, setStateValue }) {
  const root = parentElement.querySelector(".picker");
  root.picker ??= new Picker(parentElement);
  root.picker.receive(data, setStateValue);
  removeEventListener("large-data", root.onHints);
  root.onHints = () => root.picker.show();
  addEventListener("large-data", root.onHints);
  return () => removeEventListener("large-data", root.onHints);
}
