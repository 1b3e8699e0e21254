// After a click, brings what it changed into view.

function showTheResult({ target }) {
  // On a phone the sidebar opens at the foot of the screen, so the answer moves to the top.
  if (target.closest("[data-testid=stExpandSidebarButton]") && matchMedia("(max-width: 768px)").matches) {
    const answer = document.querySelector(".stMain :is(.headline, [class*=st-key-control-]:has(.stBidiComponent))");
    // The page needs a moment to make room for that.
    setTimeout(() => answer?.scrollIntoView(), 100);
  }
  // A tab near the foot of the screen would open its content out of sight.
  const tabs = target.closest("[role=tab]")?.closest(".stTabs");
  if (tabs?.getBoundingClientRect().top > 0.6 * innerHeight) {
    tabs.style.minHeight = "70vh";
    tabs.closest(".stMain").scrollBy({ top: tabs.getBoundingClientRect().top - 0.3 * innerHeight, behavior: "smooth" });
  }
}
