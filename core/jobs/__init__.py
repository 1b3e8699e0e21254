"""Run training away from the web server, a bounded amount at a time."""
