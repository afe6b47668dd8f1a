"""Cards and the names of their boxes, as people type and save them."""
