// What the visitor has chosen in a component, such as a model and a threshold. It changes at once
// here. The server hears only what changed, and only when the visitor releases the control.

class Choice {
  outbox = new Outbox();
  // The choice on screen.
  now = {};
  // The choice that the server will have once all our edits have arrived.
  sent = {};
  // True during a drag, or while a key is down.
  isHeld = false;

  receive({ choice, inbox }, setStateValue) {
    const beingDragged = this.isHeld ? this.unsent() : {};
    this.outbox.receive(inbox, setStateValue);
    // The server's answer can be older than the last click, so we apply the newer edits to it.
    this.sent = { ...choice };
    for (const edit of this.outbox.edits) Object.assign(this.sent, edit.choice);
    this.now = { ...this.sent, ...beingDragged };
  }

  unsent() {
    const changed = Object.entries(this.now).filter(([name, value]) => value !== this.sent[name]);
    return Object.fromEntries(changed);
  }

  letGo() {
    this.isHeld = false;
    const choice = this.unsent();
    this.sent = { ...this.now };
    if (Object.keys(choice).length) this.outbox.send({ choice });
  }

  follow(slider, onInput) {
    slider.onpointerdown = slider.onkeydown = () => (this.isHeld = true);
    slider.oninput = () => onInput(slider.valueAsNumber);
    slider.onpointerup = slider.onkeyup = slider.onblur = slider.ontouchend = () => this.letGo();
    // A screen reader moves a slider with neither keys nor a pointer.
    slider.onchange = () => this.isHeld || this.letGo();
  }
}
