"""What makes spans one phrase: variants, the user's thesaurus, and labels."""
