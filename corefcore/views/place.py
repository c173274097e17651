"""Where a screen stands in its document."""

from msgspec import Struct, field


class Place(Struct):
    """`moves` counts the times that the server, not the browser, changed it.

    `time` is when the browser reported it.
    """

    pass_name: str = field(name="pass", default="")
    step: int | None = None
    scene: int = 0
    selection: tuple[str, ...] = ()
    parameters: dict[str, str] = {}
    moves: int = 0
    time: float = 0
