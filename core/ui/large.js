// Large data travels in a part of its own. That part stays the same from one drawing to the next, so
// Streamlit sends it only once.

const LARGE = (window.allStarLabData ??= new Map());

function keepLarge({ data }) {
  const [place, version, value] = JSON.parse(new TextDecoder().decode(data));
  LARGE.set(place, { version, value });
  dispatchEvent(new Event("large-data"));
}

// Calls `draw` with all of a part's data, as soon as the large part of it is there.
function withLarge(owner, data, draw) {
  removeEventListener("large-data", owner.waitsForData);
  const kept = LARGE.get(data.large?.place);
  if (kept?.version === data.large?.version) return draw({ ...kept?.value, ...data });
  addEventListener("large-data", (owner.waitsForData = () => withLarge(owner, data, draw)));
}
