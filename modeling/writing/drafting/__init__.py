"""A trained model's part in a text: what it is asked to draft, and reading its drafts back."""
