"""Every action an editor can take, a module a subject."""
