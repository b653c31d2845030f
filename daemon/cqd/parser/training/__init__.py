"""Training. It runs in a child process, so scikit-learn never enters the daemon."""
