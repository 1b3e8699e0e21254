"""A visitor without a browser: it speaks Streamlit's websocket protocol to our own server."""

import json
import time
import uuid
from contextlib import ExitStack
from typing import Any, Self

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol

from .harness import Server

PATIENCE_SECONDS = 300
RERUNNING = ForwardMsg.FINISHED_EARLY_FOR_RERUN


class Visitor(ExitStack):
    """Use it as a context manager; leaving closes the tab."""

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._address = f"ws://localhost:{server.port}/_stcore/stream"
        self._url = server.url
        self._page = self.query = self._session = self._upload_box = ""
        self._buttons: dict[str, str] = {}
        self.texts: list[str] = []
        self.errors: list[str] = []
        self.theme_colour = ""

    def __enter__(self) -> Self:
        protocols = [Subprotocol("streamlit")]
        self._socket = self.enter_context(
            connect(self._address, subprotocols=protocols, max_size=None, proxy=None)
        )
        return self

    def open(self, page: str = "", query: str = "", until: str | None = None) -> float:
        """Seconds until the page is complete, or until it shows the text `until`."""
        self._page, self.query = page, query
        return self._rerun(BackMsg(), until)

    def has_button(self, label: str) -> bool:
        return label in self._buttons

    def press(self, label: str, until: str | None = None) -> float:
        request = BackMsg()
        request.rerun_script.widget_states.widgets.add(id=self._buttons[label], trigger_value=True)
        return self._rerun(request, until)

    def upload(self, name: str, content: bytes) -> float:
        """Into the page's upload box."""
        file, request = uuid.uuid4().hex, BackMsg()
        with requests.Session() as browser:
            token = browser.get(f"{self._url}/_stcore/health").cookies["_streamlit_xsrf"]
            address = f"{self._url}/_stcore/upload_file/{self._session}/{file}"
            sent = browser.put(
                address, files={name: (name, content)}, headers={"X-Xsrftoken": token}
            )
            sent.raise_for_status()
        box = request.rerun_script.widget_states.widgets.add(id=self._upload_box)
        box.file_uploader_state_value.uploaded_file_info.add(name=name, file_id=file)
        return self._rerun(request, None)

    def _rerun(self, request: BackMsg, until: str | None) -> float:
        request.rerun_script.page_name, request.rerun_script.query_string = self._page, self.query
        self.texts, start = [], time.perf_counter()
        self._socket.send(request.SerializeToString())
        while not (until and self.saw(until)):
            reply = ForwardMsg()
            reply.ParseFromString(self._socket.recv(PATIENCE_SECONDS, decode=False))
            kind = reply.WhichOneof("type")
            if kind == "delta" and reply.delta.HasField("new_element"):
                self._note(reply.delta.new_element)
            elif kind == "page_info_changed":
                self.query = reply.page_info_changed.query_string
            elif kind == "page_not_found":
                self.errors.append("Page not found")
            elif kind == "new_session":
                self.theme_colour = reply.new_session.custom_theme.light.primary_color
                self._session = reply.new_session.initialize.session_id
            elif kind == "script_finished" and reply.script_finished != RERUNNING:
                if until:
                    raise RuntimeError(f"The page was finished, and had not shown {until!r}.")
                break
        return time.perf_counter() - start

    def saw(self, text: str) -> bool:
        return any(text in shown for shown in self.texts)

    def _note(self, element: Any) -> None:
        kind = element.WhichOneof("type")
        if kind == "bidi_component":
            self.texts.append(json.loads(element.bidi_component.json or "{}").get("headline", ""))
        elif kind == "button":
            self._buttons[element.button.label] = element.button.id
        elif kind == "file_uploader":
            self._upload_box = element.file_uploader.id
        elif kind == "exception":
            self.errors.append(element.exception.message)
        elif kind == "progress":
            self.texts.append(element.progress.text)
        elif kind in ("markdown", "heading", "alert", "text"):
            self.texts.append(getattr(element, kind).body)
            if kind == "alert" and element.alert.format == Alert.ERROR:
                self.errors.append(element.alert.body)
