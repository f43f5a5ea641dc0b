"""One file a page. Pages draw, and pass on what the editor asks for."""
