// What the visitor has chosen in a component. It changes at once here, and the server hears of it
// only when the hand lets go.

// Back and Forward outrank a choice that is still on its way to the server.
let wentBackCount = 0;
addEventListener("popstate", () => wentBackCount++);

class Choice {
  touched = new Set();

  // The server's choice is taken, unless the hand is already further on.
  receive(theirs, send, isOursOutdated = false) {
    // What the hand has left alone follows the server, as the model does when the preset changes.
    for (const name of Object.keys(this.now ?? {})) {
      if (this.touched.has(name) || this.now[name] !== this.told[name]) continue;
      for (const ours of [this.now, this.awaited]) if (ours) ours[name] = theirs[name];
    }
    const isEcho = JSON.stringify(theirs) === JSON.stringify(this.awaited);
    if (isEcho || isOursOutdated || this.awaitedAt !== wentBackCount) this.awaited = null;
    if (isOursOutdated || (!this.awaited && !this.isHeld)) this.now = { ...theirs };
    if (!this.awaited) this.touched.clear();
    this.told = this.awaited ?? theirs;
    this.send = send;
  }

  letGo() {
    this.isHeld = false;
    if (JSON.stringify(this.now) === JSON.stringify(this.told)) return;
    for (const name in this.now) if (this.now[name] !== this.told[name]) this.touched.add(name);
    this.told = this.awaited = { ...this.now };
    this.awaitedAt = wentBackCount;
    this.send("chosen", this.told);
  }

  follow(slider, onInput) {
    slider.onpointerdown = slider.onkeydown = () => (this.isHeld = true);
    slider.oninput = () => onInput(slider.valueAsNumber);
    slider.onpointerup = slider.onkeyup = slider.onblur = slider.ontouchend = () => this.letGo();
    // A screen reader moves a slider with neither keys nor a pointer.
    slider.onchange = () => this.isHeld || this.letGo();
  }
}
