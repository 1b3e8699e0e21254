// What the visitor has chosen in a component, such as a model and a threshold. It changes at once
// here. The server hears only what changed, and only when the hand lets go.

class Choice {
  outbox = new Outbox();
  // The choice on screen, and the choice that the server will have once it has all our edits.
  now = {};
  sent = {};

  // The server's choice may be older than the last click, so newer edits are laid over it.
  receive({ choice, inbox }, setStateValue) {
    const stillInHand = this.isHeld ? this.unsent() : {};
    this.outbox.receive(inbox, setStateValue);
    this.sent = Object.assign({ ...choice }, ...this.outbox.edits.map((edit) => edit.choice));
    this.now = { ...this.sent, ...stillInHand };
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
