"""Downloads from services, into files that the loaders read."""
