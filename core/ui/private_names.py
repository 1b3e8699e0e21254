"""Names for a visitor's own columns, groups and models that are safe to put in a link."""

import uuid

import streamlit as st

from ..disk import digest
from ..evaluation.predictions import Predictions


def salt() -> str:
    """Random for each visit, so that nobody can test a guess at a name against a link."""
    return str(st.session_state.setdefault("salt", uuid.uuid4().hex))


def private_name(name: str) -> str:
    return digest(salt().encode(), name.encode())[:8]


def link_name(predictions: Predictions, model: str) -> str:
    """It stays the same when other models come and go."""
    return f"own-{private_name(model)}" if model in predictions.user_models else model
