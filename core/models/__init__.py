"""The paper's hybrid, and the parts that every study builds its models from."""
