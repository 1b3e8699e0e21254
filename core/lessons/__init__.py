"""The course: each lesson declared once, its computed answer, and the sheets to print."""
