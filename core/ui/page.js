// After a click, brings what it changed into view.

const PHONE_WIDTH = 768;

function showTheResult({ target }) {
  // On a phone the sidebar covers the page.
  if (innerWidth <= PHONE_WIDTH && target.closest(".st-key-train button")) {
    document.querySelector("[data-testid=stSidebarCollapseButton] button").click();
  }
  // A tab near the foot of the screen would open its content out of sight.
  const tabs = target.closest("[role=tab]")?.closest(".stTabs");
  if (tabs?.getBoundingClientRect().top > 0.6 * innerHeight) {
    tabs.style.minHeight = "70vh";
    tabs.closest(".stMain").scrollBy({ top: tabs.getBoundingClientRect().top - 0.3 * innerHeight, behavior: "smooth" });
  }
}
