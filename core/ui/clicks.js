// Pressing a button ends the typing in a box, so the page may be drawn again before the release.
// If the button has moved by then, the browser sees no click. We click it, if the hand stayed still.

const CLICKABLE = ".stButton button, .stDownloadButton button, .stPageLink a";
const MOST_SLIP_PIXELS = 10;

// The last press, until it has become a click.
let press = null;

function rememberPress(event) {
  const button = event.target.closest?.(CLICKABLE);
  const isPlain = event.button === 0 && !asksForANewTab(event);
  press = button && isPlain ? { button, label: button.textContent, x: event.clientX, y: event.clientY } : null;
}

function forgetPressIfClicked(event) {
  if (event.target.closest?.(CLICKABLE)) press = null;
}

function clickIfMissed({ clientX, clientY }) {
  if (!press) return;
  const { button, label, x, y } = press;
  press = null;
  if (Math.hypot(clientX - x, clientY - y) > MOST_SLIP_PIXELS) return;
  // Streamlit may have made the button anew. Then only its label tells us which one it is.
  const namesakes = [...document.querySelectorAll(CLICKABLE)].filter((other) => other.textContent === label);
  if (namesakes.includes(button)) button.click();
  else if (namesakes.length === 1) namesakes[0].click();
}

// Streamlit would open the link in this tab, so it is not told of the click.
function allowNewTab(event) {
  if (asksForANewTab(event) && event.target.closest?.(".stPageLink a")) event.stopPropagation();
}

addEventListener("click", allowNewTab, { capture: true });
addEventListener("pointerdown", rememberPress, { capture: true });
addEventListener("click", forgetPressIfClicked, { capture: true });
// The browser's own click comes just after `mouseup`, for a finger too, so we let it go first.
addEventListener("mouseup", (event) => setTimeout(clickIfMissed, 0, event), { capture: true });
