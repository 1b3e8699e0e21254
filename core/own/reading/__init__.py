"""From a user's file to typed columns and a label."""
