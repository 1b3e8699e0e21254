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
    this.groups = Object.entries(this.data.groups).map(([title, features]) => this.groupFor(title, features));
    this.part(".groups").replaceChildren(...this.groups.map((group) => group.element));
  }

  // A box that switches the whole group, and a heading that unfolds its features.
  groupFor(title, features) {
    const names = Object.keys(features);
    const box = Object.assign(document.createElement("input"), { type: "checkbox", ariaLabel: title });
    box.onchange = () => this.switch(names, box.checked);
    const list = element("div", "features", ...names.map((name) => this.buttonFor(name, features[name])));
    const heading = element("button", "heading", element("span", "", title), element("small", ""), element("b", "hint"));
    const unfold = (isOpen) => {
      list.hidden = !isOpen;
      heading.ariaExpanded = isOpen;
    };
    heading.onclick = () => unfold(list.hidden);
    unfold(false);
    return { names, box, heading, element: element("div", "group", box, heading, list) };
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
    for (const { names, box, heading } of this.groups) {
      const used = names.filter((name) => inUse.has(name)).length;
      box.checked = used > 0;
      heading.querySelector("small").textContent = `${used} of ${names.length}`;
    }
    this.showHints(inUse);
  }

  // The hints come later than the picker, with the run that they were worked out for.
  showHints(inUse) {
    const latest = LARGE.get("hints")?.value;
    const hints = latest?.page === this.data.page ? latest : { inUse: [], gains: {}, key: "" };
    const isCurrent = hints.inUse.length === inUse.size && hints.inUse.every((name) => inUse.has(name));
    this.part(".picker").classList.toggle("outdated", !isCurrent);
    this.part(".key").textContent = hints.key;
    const gainOf = (name) => {
      const wasSwitched = hints.inUse.includes(name) !== inUse.has(name);
      return wasSwitched ? "" : (hints.gains[name] ?? "");
    };
    for (const [name, button] of this.buttons) {
      const gain = gainOf(name);
      showHint(button, gain);
      button.title = gain && `Switching this ${inUse.has(name) ? "off" : "on"} would change the average precision by about ${gain}.`;
    }
    for (const { names, heading } of this.groups) {
      const gains = names.map(gainOf).filter((gain) => gain.startsWith("+"));
      showHint(heading, gains.sort().at(-1) ?? "");
    }
  }
}

function showHint(button, gain) {
  const hint = button.querySelector(".hint");
  hint.dataset.gain = gain;
  hint.className = `hint ${gain.startsWith("+") ? "better" : "worse"}`;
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
