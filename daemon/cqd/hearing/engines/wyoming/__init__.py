"""The client of a Wyoming speech-to-text server."""
