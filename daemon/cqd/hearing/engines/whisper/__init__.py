"""Whisper, and the weighing of its transcripts by what the skills expect."""
