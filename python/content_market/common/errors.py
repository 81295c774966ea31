"""The one error that users are meant to read."""


class UserError(ValueError):
    """Bad input or a bad setting. The message names the file, the place and the mend."""
