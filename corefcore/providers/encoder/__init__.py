"""The default provider: a small fine-tuned encoder, and light heads on its word vectors."""
