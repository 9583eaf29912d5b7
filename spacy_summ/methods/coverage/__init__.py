"""The default method: concepts, their worth, and the search for a summary that covers them."""
