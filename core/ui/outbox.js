// A component's edits that the server has not confirmed yet. Its other end is in binding.py.
// They are all sent again with each new one, so a message that is dropped loses nothing.

class Outbox {
  numbered = [];
  count = 0;

  // The inbox says how many edits the server had taken when it made this drawing.
  receive(inbox, setStateValue) {
    const isNewInbox = inbox.name !== this.to;
    this.numbered = this.numbered.filter(([number]) => number > inbox.taken);
    this.count = Math.max(this.count, inbox.taken);
    this.to = inbox.name;
    this.setStateValue = setStateValue;
    // After a long cut in the connection the server starts afresh, and has none of these.
    if (isNewInbox && this.numbered.length) this.post();
  }

  get edits() {
    return this.numbered.map(([, edit]) => edit);
  }

  send(edit) {
    this.count += 1;
    this.numbered = [...this.numbered, [this.count, edit]];
    this.post();
  }

  post() {
    this.setStateValue("outbox", { to: this.to, edits: this.numbered });
  }
}
