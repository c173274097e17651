"""What predicts. A provider gives mentions and probabilities; the pipeline decides."""
