"""Graph encoders, and the tensors that they read."""
