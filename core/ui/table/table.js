// A table whose text wraps and can hold links. Text goes in as text, never as markup.

export default function ({ parentElement, data, setStateValue }) {
  const { headings, rows, links, shares, description, mostHeight, buttons } = data;
  const part = (selector) => parentElement.querySelector(selector);
  part("div").ariaLabel = description;
  part("div").style.maxHeight = mostHeight ? `${mostHeight}px` : "";
  part("table").className = headings.length > 4 || headings.includes("Reasons") ? "wide" : "";
  part("thead").replaceChildren(element("tr", "", ...headings.map((heading) => element("th", "", heading))));
  const cell = (text, row, heading) => {
    const address = links[heading]?.[row];
    const made = element("td", heading in shares ? "bar" : "", address ? linkTo(address, text) : text);
    made.dataset.heading = heading;
    if (heading in shares) made.style.setProperty("--share", `${100 * shares[heading][row]}%`);
    return made;
  };
  const made = rows.map((texts, row) => element("tr", "", ...texts.map((text, place) => cell(text, row, headings[place]))));
  if (buttons.length) {
    part("thead tr").append(element("td", ""));
    const outbox = (part("table").outbox ??= new Outbox());
    outbox.receive(data.inbox, setStateValue);
    const press = (label, row) => outbox.send({ button: label, row: data.keys[row] });
    const button = (label, row) => Object.assign(element("button", "", label), { onclick: () => press(label, row) });
    made.forEach((line, row) => line.append(element("td", "buttons", ...buttons.map((label) => button(label, row)))));
  }
  part("tbody").replaceChildren(...made);
}
