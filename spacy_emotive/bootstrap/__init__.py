"""Learns lists of emotion hashtags from unlabelled posts. `run.bootstrap` is the way in."""
