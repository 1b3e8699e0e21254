"""The chance of a hundred at any moment of an innings."""
