"""Watch the three models learn: the maps, which move in the browser, and what stands below them."""
