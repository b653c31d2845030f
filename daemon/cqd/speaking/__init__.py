"""Speaking: text in, sound and mouth shapes out. Start at `cqd.speaking.speaker`."""
