"""`cqd --simulate` in a terminal: the faceplate, the conversation and the bids."""
