"""The front doors: web entry, routes and command line."""

import gc

# At the default of 700, a third of start-up goes on collecting while the SDKs are imported.
gc.set_threshold(20_000)
