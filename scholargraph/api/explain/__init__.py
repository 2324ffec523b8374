"""Each analysis's reasons for one item's scores, for `show` and the explorer."""
