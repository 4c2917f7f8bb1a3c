"""The one exception whose text is written for the user."""


class InputError(ValueError):
    """The rows, settings or file that the user gave cannot be used. The text says why, in a sentence.

    The page and the command line show this text. They report any other exception as a fault of ours.
    """
