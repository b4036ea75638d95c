"""What a search is: its space, its conditions and its objective."""
