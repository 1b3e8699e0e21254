"""Every chart and drawing that knows no sport, and the colours."""
