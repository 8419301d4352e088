"""The one error that users can cause."""


class EmotiveError(ValueError):
    """Bad input or settings. The message names the cause, and is fit to show as it is."""
