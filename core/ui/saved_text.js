// The browser's copy of what a visitor has typed, and of which boxes he gave files to.
// His name, notes and answers are shared by all his tabs, and outlast them. The rest belongs to one.

const isForAllTabs = (name) => /^(answer:|author$|notes$)/.test(name);
const read = (storage) => JSON.parse(storage.getItem("typed") ?? "{}");
const write = (storage, texts) => storage.setItem("typed", JSON.stringify({ ...read(storage), ...texts }));

// A box's key, "typed:answer:roc", is in the page as the class "st-key-typed-answer-roc".
function nameOf(box) {
  const key = box?.closest?.("[class*=st-key-typed-]")?.className.match(/st-key-typed-(\S+)/)[1];
  return key?.replace("answer-", "answer:");
}

const blank = (texts) => Object.fromEntries(Object.keys(texts).map((name) => [name, ""]));

// On a shared computer, the texts of those who came before are set aside, and are not deleted.
function everyone() {
  const setAside = JSON.parse(localStorage.getItem("set aside") ?? "[]");
  return [read(localStorage), ...setAside].filter((texts) => Object.values(texts).some(Boolean));
}

function continueAs(place) {
  const others = everyone();
  const [chosen] = others.splice(place, 1);
  localStorage.setItem("set aside", JSON.stringify(others));
  write(localStorage, { ...blank(read(localStorage)), ...chosen });
  sessionStorage.setItem("has said who", "yes");
}

class Keeper {
  outbox = new Outbox();

  constructor() {
    addEventListener("input", ({ target }) => this.keep(target), { capture: true });
    addEventListener("click", ({ target }) => this.press(target.closest?.("button")));
    addEventListener("storage", () => this.tell());
    addEventListener("popstate", () => (this.hasNavigated = true));
    addEventListener("click", ({ target }) => (this.hasNavigated ||= Boolean(target.closest?.(".stPageLink"))));
    const app = document.querySelector(".stApp");
    new MutationObserver(() => this.tellIfBoxIsGone()).observe(app, { subtree: true, childList: true });
    // After a lost connection the old screen would stay, though the server may have forgotten it.
    const afterCut = new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && this.tell(true));
    afterCut.observe(app, { attributeFilter: ["data-test-connection-state"] });
  }

  receive(data) {
    this.data = data;
    write(sessionStorage, Object.fromEntries(Object.entries(data.texts).filter(([name]) => !isForAllTabs(name))));
    if (!everyone().length) sessionStorage.setItem("has said who", "yes");
    // Back, Forward or a link can take the place of a message that the server has not read yet.
    if (this.hasNavigated && this.outbox.edits.length) this.outbox.post();
    this.hasNavigated = false;
    this.tell();
  }

  keep(box) {
    const name = nameOf(box);
    if (!name) return;
    write(isForAllTabs(name) ? localStorage : sessionStorage, { [name]: box.value });
    this.lastBox = box;
  }

  // Back removes a box before it has reported its text.
  tellIfBoxIsGone() {
    if (!this.lastBox || this.lastBox.isConnected) return;
    this.lastBox = null;
    this.tell();
  }

  press(button) {
    const place = button?.closest("[class*=st-key-continue-as-]")?.className.match(/continue-as-(\d+)/)[1];
    if (place) continueAs(Number(place));
    else if (button?.closest(".st-key-forget-texts")) write(localStorage, blank(read(localStorage)));
    else return;
    this.tell();
  }

  tell(isAlways) {
    const hasSaidWho = sessionStorage.getItem("has said who");
    const people = hasSaidWho ? [] : everyone().map((texts) => texts.author ?? "");
    const stored = Object.entries({ ...read(sessionStorage), ...(hasSaidWho && read(localStorage)) });
    // The box with the cursor reports by itself, and an echo from the server would undo some typing.
    const typing = document.hasFocus() && nameOf(document.activeElement);
    const news = stored.filter(([name, text]) => name !== typing && text !== (this.data.texts[name] ?? ""));
    const edit = { texts: Object.fromEntries(news), people };
    const isNews = news.length || JSON.stringify(people) !== JSON.stringify(this.data.people);
    // The server refuses texts past its limits, so nothing is told twice in a row.
    const told = isNews && JSON.stringify([edit, this.outbox.to]);
    if (isAlways || (told && told !== this.told)) this.outbox.send(edit);
    this.told = told;
  }
}

export default function ({ data, setStateValue }) {
  window.keeper ??= new Keeper();
  if (data.inbox) window.keeper.outbox.receive(data.inbox, setStateValue);
  window.keeper.receive(data);
}
