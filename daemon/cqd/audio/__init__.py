"""What hearing and speaking share: the sound devices, and the format of recorded sound."""
