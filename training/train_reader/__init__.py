"""Trains the readers from the sentences in training/reader. training/README.md describes both."""
