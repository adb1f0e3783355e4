"""Fits the forests that the deciding pipeline weighs its evidence with."""
