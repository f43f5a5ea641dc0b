"""Real fonts that come with Streamlit, to stand for an outlet's own."""

from importlib.resources import files


def _shipped(name):
    folder = files("streamlit") / "static" / "static" / "media"
    return next(f for f in folder.iterdir() if f.match(f"{name}.*woff2")).read_bytes()


WIDE = _shipped("KaTeX_Main-Bold")  # it has no accented letters
CAPITALS_ONLY = _shipped("KaTeX_Caligraphic-Bold")
VARIABLE = _shipped("SourceSansVF-Upright")
