"""The entry for `streamlit run app.py`, which looks for an `st.App` call in this very file."""

import streamlit as st

from core.settings import read_environment
from warta.web import server

app = st.App(server.main, **server.app_options(read_environment()))
