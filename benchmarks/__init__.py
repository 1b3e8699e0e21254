"""Speed and memory targets, each a ratio of two things measured in the same run."""
