// Tells the server which visit this tab had before it was reloaded. See histories.py.

const outbox = new Outbox();

export default function ({ data, setStateValue }) {
  const before = sessionStorage.getItem("visit");
  outbox.receive(data.inbox, setStateValue);
  if (!before || before === data.visit || data.hasLookedBack) sessionStorage.setItem("visit", data.visit);
  else if (!outbox.edits.length) outbox.send({ visit: before });
}
