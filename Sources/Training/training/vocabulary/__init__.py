"""Embeds the labels of `classify`, fits their confidences and measures their curves."""
