// Underlines each of the glossary's terms once on the page, and explains one when it is touched.
// The page's own text is never changed: the browser paints the underlines over it.

// A click on a control does something else, and headlines and dots should stay calm. So their
// terms are only in the list.
const CONTROLS = "a, button, label, summary, select, textarea, canvas, svg, [role=tab]";
const NEVER_UNDERLINED = `${CONTROLS}, h1, h2, h3, .field, .st-key-navigation, .stSidebar`;

function* textsIn(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.shadowRoot && !node.shadowRoot.querySelector("dialog")) yield* textsIn(node.shadowRoot);
    if (node.nodeType === Node.TEXT_NODE && node.parentElement?.closest("style, script") === null) yield node;
  }
}

class Glossary {
  constructor(root, entries) {
    this.root = root;
    const words = entries.flatMap((entry) => [entry.term, ...entry.also.split("|")].filter(Boolean).map((word) => [word.toLowerCase(), entry]));
    this.entryOf = new Map(words);
    const longestFirst = [...this.entryOf.keys()].sort((a, b) => b.length - a.length);
    this.pattern = new RegExp(`(?<![\\w-])(${longestFirst.join("|")})s?(?![\\w-])`, "gi");
    root.querySelector("#open").onclick = () => this.showList();
  }

  scan() {
    this.found = [];
    for (const node of textsIn(document.querySelector(".stApp"))) {
      for (const match of node.data.matchAll(this.pattern)) {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        const entry = this.entryOf.get(match[1].toLowerCase());
        this.found.push({ range, entry, isPlain: !node.parentElement.closest(NEVER_UNDERLINED) });
      }
    }
    const firsts = new Map();
    for (const { range, entry, isPlain } of this.found) {
      if (isPlain && !firsts.has(entry) && range.getClientRects().length) firsts.set(entry, range);
    }
    CSS.highlights?.set("term", new Highlight(...firsts.values()));
  }

  showList() {
    this.scan();
    const entries = [...new Set(this.found.map(({ entry }) => entry))].sort((a, b) => a.term.localeCompare(b.term));
    const items = entries.flatMap(({ term, meaning }) => [element("dt", "", term), element("dd", "", meaning)]);
    this.root.querySelector("dl").replaceChildren(...items);
    this.root.querySelector("dialog").showModal();
  }

  explain(event) {
    const [{ clientX: x, clientY: y }, [target]] = [event, event.composedPath()];
    const isUnder = (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
    const touched = this.found?.find(({ range, isPlain }) => {
      return isPlain && range.startContainer.parentElement === target && [...range.getClientRects()].some(isUnder);
    });
    if (!touched) return;
    const note = this.root.querySelector("#entry");
    note.replaceChildren(element("b", "", `${touched.entry.term}. `), touched.entry.meaning);
    note.showPopover();
    const isLow = y + 16 + note.offsetHeight > innerHeight;
    note.style.left = `${Math.max(4, Math.min(x - 30, innerWidth - note.offsetWidth - 4))}px`;
    note.style.top = `${isLow ? y - 16 - note.offsetHeight : y + 16}px`;
  }
}

export default function ({ parentElement, data }) {
  const glossary = new Glossary(parentElement, data.entries);
  const leaving = new AbortController();
  let timer;
  const scanSoon = () => {
    clearTimeout(timer);
    timer = setTimeout(() => glossary.scan(), 400);
  };
  const changes = new MutationObserver(scanSoon);
  changes.observe(document.querySelector(".stApp"), { subtree: true, childList: true, characterData: true });
  addEventListener("click", (event) => glossary.explain(event), { signal: leaving.signal });
  addEventListener("click", scanSoon, { signal: leaving.signal });
  addEventListener("click", showTheResult, { capture: true, signal: leaving.signal });
  scanSoon();
  return () => {
    leaving.abort();
    changes.disconnect();
    clearTimeout(timer);
  };
}
