const asksForANewTab = (event) => event.ctrlKey || event.metaKey || event.shiftKey;

// A link that stays in the visitor's session, so that his uploads and his history are kept.
function linkTo(address, text) {
  const link = Object.assign(document.createElement("a"), { href: address, textContent: text });
  link.onclick = (event) => {
    if (asksForANewTab(event)) return;
    event.preventDefault();
    follow(address);
  };
  return link;
}

// Streamlit follows the history. Its own switch_page would add two entries for one click.
function follow(address) {
  history.pushState({}, "", address);
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: location.search }, "*");
  dispatchEvent(new PopStateEvent("popstate"));
}

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
