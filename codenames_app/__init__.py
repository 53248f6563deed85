"""The front doors: the command line, the pages and the HTTP service."""
