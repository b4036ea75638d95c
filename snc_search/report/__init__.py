"""Results for people: files, figures and the terminal."""
