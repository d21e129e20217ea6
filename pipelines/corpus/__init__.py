"""What the corpus jobs share: tokens, mentions and counting."""
