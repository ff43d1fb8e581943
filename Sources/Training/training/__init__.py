"""Trains the heads that rostrum runs on a frozen DINOv2-small."""
