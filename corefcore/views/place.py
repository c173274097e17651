"""Where a screen stands in its document."""

from msgspec import Struct, field


class Place(Struct):
    """`moves` counts the times that the server, not the browser, changed it."""

    pass_name: str = field(name="pass")
    step: int | None
    scene: int
    selection: tuple[str, ...]
    parameters: dict[str, str]
    moves: int
