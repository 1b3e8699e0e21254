"""March Madness: Wins Above Seeding, and a bracket."""
