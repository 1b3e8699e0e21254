"""Everything that touches Streamlit."""

from .. import malloc, threads

malloc.keep_small()
threads.use_one_thread()
