// The ideas to try, and the search for the best few features. Text goes in as text.

class Ideas {
  constructor(root, outbox) {
    this.part = (selector) => root.querySelector(selector);
    this.outbox = outbox;
    this.part("#find").onclick = () => this.send({ search: !this.isOpen });
    this.part("#close").onclick = () => this.close();
    this.part(".guide").onkeydown = ({ key }) => key === "Escape" && this.isOpen && this.close();
  }

  // An edit that is still on its way outranks what the server last said.
  get isOpen() {
    const asked = this.outbox.edits.findLast((edit) => "search" in edit);
    return asked ? asked.search : Boolean(this.guide?.search);
  }

  send(edit) {
    this.outbox.send(edit);
    this.show(this.guide);
  }

  close() {
    this.send({ search: false });
    this.part("#find").focus();
  }

  // The search lies over the dots and the verdict, so it makes way for the result of another change.
  makeWay() {
    if (this.isOpen) this.send({ search: false });
  }

  show(guide) {
    const isNew = JSON.stringify(guide) !== JSON.stringify(this.guide);
    this.guide = guide;
    this.part(".guide").hidden = !guide;
    if (!guide) return;
    this.part("#find").ariaExpanded = this.isOpen;
    this.part(".search").hidden = !(this.isOpen && guide.search);
    if (isNew) this.listIdeas(guide.ideas);
    if (isNew && guide.search) this.drawSearch(guide.search);
  }

  // The same buttons serve every run, so that the keyboard's focus stays where it is.
  listIdeas(ideas) {
    this.part(".ideas").querySelectorAll(".idea").forEach((button, place) => {
      button.hidden = !ideas[place];
      button.textContent = ideas[place]?.label ?? "";
      button.onclick = () => this.send({ idea: ideas[place], search: false });
    });
  }

  drawSearch({ answer, steps, enough, now, guessing }) {
    const lines = guessing.score > Math.min(...steps.map((step) => step.low)) - 0.1 ? [now, guessing] : [now];
    const scores = [...steps.flatMap((step) => [step.low, step.high]), ...lines.map((line) => line.score)];
    const [lowest, highest] = [Math.min(...scores) - 0.005, Math.max(...scores) + 0.005];
    const share = (score) => (score - lowest) / (highest - lowest);
    const points = (name) => steps.map((step, place) => `${(place + 0.5) / steps.length},${1 - share(step[name])}`);

    this.part(".answer").textContent = answer;
    this.part(".curve").setAttribute("points", points("score").join(" "));
    this.part(".band").setAttribute("points", [...points("high"), ...points("low").reverse()].join(" "));
    this.part(".levels").replaceChildren(...lines.map((line) => levelLine(line, share(line.score))));
    const buttons = steps.map((step, place) => this.stepButton(step, place + 1, share(step.score)));
    buttons[enough - 1]?.classList.add("enough");
    this.part(".steps").replaceChildren(...buttons);
  }

  stepButton({ idea, score }, count, share) {
    const dot = element("span", "place", element("b", "", score.toFixed(2)));
    const name = element("span", "name", element("b", "", counted(count, "feature")), `${count > 1 ? "+ " : ""}${idea.label}`);
    const button = element("button", "", dot, name);
    button.style.setProperty("--share", share);
    button.style.setProperty("--score", score);
    button.ariaLabel = `Use ${counted(count, "feature")}, up to ${idea.label}. Score ${score.toFixed(2)}`;
    button.onclick = () => {
      this.send({ idea, search: false });
      this.part("#find").focus();
    };
    return button;
  }
}

function levelLine({ label, score }, share) {
  const line = element("p", "", element("span", "", `${label}: ${score.toFixed(2)}`));
  line.style.setProperty("--share", share);
  return line;
}
