"""Whether two pieces of text make the same point, and the points that many sources make."""
