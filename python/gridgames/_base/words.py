"""Text for messages."""


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def spelled_out(line: str) -> str:
    """Other people's text, such as a file's name, with nothing in it that a terminal obeys."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in line)


def printable(text: str) -> str:
    """As `spelled_out`, for several lines."""
    return "\n".join(spelled_out(line.expandtabs()) for line in text.splitlines())
