"""Turn a file that a person saved into a table, within stated limits."""
