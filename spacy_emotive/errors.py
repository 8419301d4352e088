"""The one error that users can cause, and the one warning."""


class EmotiveError(ValueError):
    """Bad input or settings. The message names the cause, and is fit to show as it is."""


class UnreadWarning(UserWarning):
    """A part of a user's file has no effect. The message names it."""
