"""Plain data in, a `Figure` out. The explorer and the report both call these."""
