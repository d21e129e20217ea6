"""Entity masking (GCP paper, section 3.2) and the way back to text."""
