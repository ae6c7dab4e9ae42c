"""The parts of PyFlyt that need PyBullet itself. They can be imported, and say so when they are used."""

from typing import NoReturn


class NeedsPyBulletError(NotImplementedError, AttributeError):
    """Something that only PyBullet can do. It is also an AttributeError, so hasattr finds no such method."""

    def __init__(self, name: str, advice: str = "see docs/aviary.md for what there is") -> None:
        super().__init__(name, advice)

    def __str__(self) -> str:
        name, advice = self.args
        return f"{name} needs PyBullet, which drone-sim does not use; {advice}"


OWN_VEHICLE = 'describe the vehicle in a TOML file, and pass drone_options={"drone_model": "FILE.toml"}'
_NO_OBJECTS = "an Aviary holds only its vehicles and the floor"


def loadOBJ(*args: object, **options: object) -> NoReturn:
    raise NeedsPyBulletError("loadOBJ", _NO_OBJECTS)


def obj_collision(*args: object, **options: object) -> NoReturn:
    raise NeedsPyBulletError("obj_collision", _NO_OBJECTS)


def obj_visual(*args: object, **options: object) -> NoReturn:
    raise NeedsPyBulletError("obj_visual", _NO_OBJECTS)


class DroneClass:
    """The base of a custom vehicle in PyFlyt, which loads a URDF file and applies its own forces."""

    def __init_subclass__(cls) -> None:
        raise NeedsPyBulletError(f"{cls.__name__}, a DroneClass,", OWN_VEHICLE)
