"""Opens a USD stage, and reports what it shows at some times, in metres.

python usd_read.py FILE QUESTION.json ANSWER.json
"""

import json
import math
import sys
from pathlib import Path
from typing import TypedDict

from pxr import Gf, Usd, UsdGeom


class Seen(TypedDict):
    position: list[float]
    forward: list[float]
    up: list[float]
    fov: float  # rad, horizontal
    focal: float  # mm
    aspect: float
    places: dict[str, list[float]]
    corners: dict[str, list[list[float]]]


def look(stage: Usd.Stage, names: list[str], time: float) -> Seen:
    unit = UsdGeom.GetStageMetersPerUnit(stage)
    camera = next(UsdGeom.Camera(p) for p in stage.Traverse() if p.IsA(UsdGeom.Camera)).GetCamera(time)
    prims = {p.GetMetadata("displayName"): p for p in stage.Traverse()}
    places = {name: UsdGeom.Xformable(prims[name]).ComputeLocalToWorldTransform(time) for name in names}
    points = {name: UsdGeom.Mesh(prims[name]).GetPointsAttr().Get() for name in names if prims[name].IsA(UsdGeom.Mesh)}
    return {
        "position": list(camera.transform.ExtractTranslation() * unit),
        "forward": list(camera.transform.TransformDir(Gf.Vec3d(0, 0, -1))),
        "up": list(camera.transform.TransformDir(Gf.Vec3d(0, 1, 0))),
        "fov": math.radians(camera.GetFieldOfView(Gf.Camera.FOVHorizontal)),
        "focal": camera.focalLength * unit * 100,  # from tenths of the stage's unit
        "aspect": camera.aspectRatio,
        "places": {name: list(place.ExtractTranslation() * unit) for name, place in places.items()},
        "corners": {name: [list(places[name].Transform(p) * unit) for p in own] for name, own in points.items()},
    }


def main(file: str, question_file: str, answer_file: str) -> None:
    question = json.loads(Path(question_file).read_text(encoding="utf-8"))
    stage = Usd.Stage.Open(file)
    rate = stage.GetTimeCodesPerSecond()
    if UsdGeom.GetStageUpAxis(stage) != "Z" or rate != question["rate"]:
        sys.exit(f"the stage has {UsdGeom.GetStageUpAxis(stage)} up, and {rate} frames a second")
    answers = [look(stage, question["names"], seconds * rate) for seconds in question["times"]]
    Path(answer_file).write_text(json.dumps(answers), encoding="utf-8")


main(*sys.argv[1:])
