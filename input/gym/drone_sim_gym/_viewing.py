"""The options of an environment that let a person see it."""

import dataclasses
from typing import Any

import numpy as np

RENDER_MODES = ["human", "rgb_array"]


@dataclasses.dataclass(frozen=True)
class Viewing:
    render_mode: str | None = None
    render_resolution: tuple[int, int] = (480, 480)  # height and width
    render_shading: str = "flat"
    record: bool = False

    def __post_init__(self) -> None:
        if self.render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode: got {self.render_mode!r}, want None or one of {RENDER_MODES}")
        if np.shape(self.render_resolution) != (2,):
            raise ValueError(f"render_resolution: got {self.render_resolution!r}, want a height and a width")

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Viewing":
        """Remove its keys from the options."""
        names = [field.name for field in dataclasses.fields(cls)]
        return cls(**{name: options.pop(name) for name in names if name in options})

    def describe(self) -> dict[str, object]:
        """Return a viewing of ui/internal/app/gym/batch_watch.go."""
        return {
            "window": self.render_mode == "human",
            "record": self.record,
            "render_resolution": self.render_resolution,
            "render_shading": self.render_shading,
        }
