// Large data travels in a part of its own. That part stays the same from one drawing to the next, so
// Streamlit sends it only once.

const LARGE = (window.allStarLabData ??= new Map());
const MOST_KEPT = 4;

function keepLarge({ data }) {
  const [version, value] = JSON.parse(new TextDecoder().decode(data));
  LARGE.delete(version);
  LARGE.set(version, value);
  if (LARGE.size > MOST_KEPT) LARGE.delete(LARGE.keys().next().value);
  dispatchEvent(new Event("large-data"));
}

// Calls `draw` with all of a part's data, as soon as the large part of it is there.
function withLarge(owner, data, draw) {
  removeEventListener("large-data", owner.waitsForData);
  if (!data.large || LARGE.has(data.large)) return draw({ ...LARGE.get(data.large), ...data });
  addEventListener("large-data", (owner.waitsForData = () => withLarge(owner, data, draw)));
}
