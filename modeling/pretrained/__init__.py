"""A fine-tuned T5-family model in place of the network, inside the same plan and checks."""
