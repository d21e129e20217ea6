"""The one exception that is meant for users."""


class FactscribeError(ValueError):
    """Bad input or settings. The message names the cause in a line or two."""
