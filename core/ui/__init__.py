"""Everything that touches Streamlit."""

from .. import process

process.keep_small()
process.use_one_thread()
