"""Learning a model from example rooms."""
