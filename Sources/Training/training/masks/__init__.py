"""Trains the networks that outline people."""
