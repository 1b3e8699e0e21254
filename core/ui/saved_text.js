// The browser's copy of what a visitor has typed, and of his uploads' tickets.
// His name, notes and answers are shared by all his tabs, and outlast them. The rest belongs to one.

const isForAllTabs = (name) => /^(answer:|author$|notes$)/.test(name);
const read = (storage) => JSON.parse(storage.getItem("typed") ?? "{}");
const write = (storage, texts) => storage.setItem("typed", JSON.stringify({ ...read(storage), ...texts }));

// A box's key, "typed:answer:roc", is in the page as the class "st-key-typed-answer-roc".
function nameOf(box) {
  const key = box?.closest?.("[class*=st-key-typed-]")?.className.match(/st-key-typed-(\S+)/)[1];
  return key?.replace("answer-", "answer:");
}

export default function ({ data: { texts: data }, setTriggerValue }) {
  write(sessionStorage, Object.fromEntries(Object.entries(data).filter(([name]) => !isForAllTabs(name))));

  // The box with the cursor reports by itself, and an echo from the server would undo some typing.
  const tell = (isAlways) => {
    const typing = document.hasFocus() && nameOf(document.activeElement);
    const stored = Object.entries({ ...read(sessionStorage), ...read(localStorage) });
    const news = stored.filter(([name, text]) => name !== typing && text !== (data[name] ?? ""));
    if (news.length || isAlways) setTriggerValue("restored", Object.fromEntries(news));
  };
  tell();

  window.keeper?.abort();
  const { signal } = (window.keeper = new AbortController());
  const keep = ({ target }) => nameOf(target) && write(localStorage, { [nameOf(target)]: target.value });
  const forget = ({ target }) => {
    if (!target.closest?.(".st-key-forget-texts button")) return;
    write(localStorage, Object.fromEntries(Object.keys(read(localStorage)).map((name) => [name, ""])));
    tell();
  };
  addEventListener("input", keep, { signal, capture: true });
  addEventListener("click", forget, { signal });
  addEventListener("storage", () => tell(), { signal });

  // After a lost connection the old screen would stay, with files that the server no longer has.
  const app = document.querySelector(".stApp");
  const redraw = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && tell(true));
  if (Object.keys(data).length) redraw.observe(app, { attributeFilter: ["data-test-connection-state"] });
  signal.onabort = () => redraw.disconnect();
}
