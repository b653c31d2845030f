"""Text in, answer out: the meanings of a question, the bids for it, and the one commit."""
