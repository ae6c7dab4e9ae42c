"""The options of an environment that let a person see it."""

import dataclasses
from typing import Any

from drone_sim_gym._drone_options import USUAL_OPTIONS, describe_camera

RENDER_MODES = ["human", "rgb_array"]

_PHYSICS_HZ = 240


@dataclasses.dataclass(frozen=True)
class Viewing:
    render_mode: str | None = None
    render_resolution: tuple[int, int] = (480, 480)  # height and width
    render_shading: str = "flat"
    record: bool = False

    def __post_init__(self) -> None:
        if self.render_mode not in [None, *RENDER_MODES]:
            raise ValueError(f"render_mode: got {self.render_mode!r}, want None or one of {RENDER_MODES}")
        if len(self.render_resolution) != 2:
            raise ValueError(f"render_resolution: got {self.render_resolution!r}, want a height and a width")

    @classmethod
    def take_from(cls, options: dict[str, Any]) -> "Viewing":
        """Remove its keys from the options."""
        names = [field.name for field in dataclasses.fields(cls)]
        return cls(**{name: options.pop(name) for name in names if name in options})

    def camera(self, vehicle: str) -> dict[str, object]:
        """Describe the camera that an Aviary would give a vehicle."""
        drone_type = next(name for name, usual in USUAL_OPTIONS.items() if usual.drone_model == vehicle)
        options = dataclasses.replace(
            USUAL_OPTIONS[drone_type], camera_resolution=self.render_resolution, camera_shading=self.render_shading
        )
        return describe_camera(drone_type, options, _PHYSICS_HZ)
