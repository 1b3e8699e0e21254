"""The link to this very screen, as text and as a QR code for a room to scan."""

from urllib.parse import urlsplit

import segno
import streamlit as st

from .address import whole_link
from .browser import component
from .display import notice

THIS_MACHINE = ("localhost", "127.0.0.1", "0.0.0.0", "::1")
# A longer link makes a code too fine to scan from a screen.
LONGEST_LINK_IN_A_CODE = 1200


def share_button() -> None:
    if st.button("Share", "share", type="tertiary", icon=":material/qr_code_2:"):
        _share(whole_link())


@st.dialog("Share this screen")
def _share(link: str) -> None:
    if len(link) <= LONGEST_LINK_IN_A_CODE:
        code = segno.make_qr(link).png_data_uri(scale=8, light="white")
        st.container(key="qr-code").image(code, width="stretch", alt="A QR code of the link")
    component("copy", "copy/copy.js")(key="copy-link", data={"link": link})
    if urlsplit(link).hostname in THIS_MACHINE:
        notice(
            "Only this computer can open this link.",
            "To share it with a class, start the app with `make run ADDRESS=0.0.0.0`, and open it "
            "here by this computer's network address.",
        )
    st.caption("The link holds your settings. It never holds your files, name, notes or answers.")
