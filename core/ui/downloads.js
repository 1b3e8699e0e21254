// A click on a download waits until the server has drawn the page with all that was typed before
// it, and has made the file. Then the new button is clicked in its place. Its other end is in
// downloads.py, and `window.keeper` is from saved_text.js.

const BUTTON = "[data-testid=stDownloadButton] button";
// A box reports its text a moment after the cursor has left it.
const LOOK_EVERY_MS = 50;

class Downloads {
  outbox = new Outbox();
  // The keys of the buttons that are waiting.
  waiting = new Set();

  constructor() {
    addEventListener("click", (event) => this.hold(event), { capture: true });
  }

  hold(event) {
    const button = event.target.closest?.(BUTTON);
    if (!button || this.isPassingOn) return;
    event.stopPropagation();
    this.waiting.add(button.closest("[class*=st-key-download-]").className.match(/st-key-(download-\S+)/)[1]);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.askForADrawing(), LOOK_EVERY_MS);
  }

  askForADrawing() {
    window.keeper.tell();
    this.outbox.send({ keys: [...this.waiting] });
    this.passOnWhenDrawn();
  }

  // The last elements of a drawing appear a moment after it has ended, so we look twice.
  passOnWhenDrawn(wasDrawn = false) {
    const isRunning = document.querySelector(".stApp").dataset.testScriptState !== "notRunning";
    const isDrawn = !isRunning && [this, window.keeper].every(({ outbox }) => !outbox.edits.length);
    if (!(isDrawn && wasDrawn)) {
      this.timer = setTimeout(() => this.passOnWhenDrawn(isDrawn), LOOK_EVERY_MS);
      return;
    }
    this.isPassingOn = true;
    for (const key of this.waiting) document.querySelector(`.st-key-${key} button`)?.click();
    this.isPassingOn = false;
    this.waiting.clear();
  }
}

export default function ({ data, setStateValue }) {
  window.downloads ??= new Downloads();
  window.downloads.outbox.receive(data.inbox, setStateValue);
}
