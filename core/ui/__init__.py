"""Everything that touches Streamlit."""

from .. import malloc

malloc.keep_small()
