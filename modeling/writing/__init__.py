"""From a graph's statements and their frames to a text, with a check for each triple."""
