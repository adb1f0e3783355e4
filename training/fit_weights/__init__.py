"""Fits the three forests that the deciding pipeline weighs its evidence with."""
