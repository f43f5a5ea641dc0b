"""The front doors: web entry, routes and command line."""
