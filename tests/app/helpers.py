import html
import json
import re
from unittest import mock

import pandas as pd


def control(app, name):
    return app.get_by_key(f"control:{name}")


def paste_box(app, name):
    return next(box for box in app.text_area if box.key.startswith(f"paste:{name}:"))


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception


def send_edit(app, key, edit):
    """As a component's outbox does it. AppTest cannot click inside a component."""
    inbox = app.session_state["controls"][key]
    reported = {"outbox": {"to": inbox.name, "edits": [[inbox.taken + 1, edit]]}}
    take_edit = inbox.take_edit
    with mock.patch.object(inbox, "take_edit", lambda _, seen: take_edit(reported, seen)):
        app.run()
    assert not app.exception


def text_of(app):
    kinds = ("markdown", "caption", "subheader", "header", "text", "warning", "error", "info")
    texts = [element.value for kind in kinds for element in getattr(app, kind)]
    texts += [headline_of(app)]
    texts += [component.proto.json for component in app.get("bidi_component") if is_text(component)]
    return "\n".join([*texts, panel(app).get("headline", ""), *panel(app).get("unscored", ())])


def headline_of(app):
    bodies = [element.proto.body for element in app.get("html")]
    return " ".join(
        html.unescape(text) for text in re.findall(r"<h2.*?>(.*?)</h2>", "".join(bodies))
    )


def is_text(component):
    return component.proto.component_name.endswith(("table", "bars"))


def table_of(app, description):
    """A table whose text wraps, by the start of its description."""
    sent = sent_to_components(app)
    data = next(
        data for data in sent if "headings" in data and data["description"].startswith(description)
    )
    return pd.DataFrame(data["rows"], columns=data["headings"])


def panel(app):
    """What the threshold panel was sent; nothing where the page has none."""
    data = next((data for data in sent_to_components(app) if "choice" in data), {})
    if change := data.get("change"):
        data["change"] = with_large(app, change)
    return with_large(app, data)


def with_large(app, data):
    parts = [json.loads(part.proto.bytes) for part in app.get("bidi_component") if part.proto.bytes]
    wanted = list(data.get("large", {}).values())
    return next((value for *name, value in parts if name == wanted), {}) | data


def sent_to_components(app):
    return [json.loads(component.proto.json or "{}") for component in app.get("bidi_component")]


def cards(app):
    return {metric.label: metric.value for metric in app.metric}


def link_of(app):
    """The address bar. A correction reaches it by a script, which AppTest does not run."""
    return app.session_state["address"].query


def in_url(app, name):
    return link_of(app)[name]
