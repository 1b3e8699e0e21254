"""Will this fifty become a hundred? After Arslan Shahid, on Cricsheet's data."""
