"""Imports a glTF file into Blender, and reports what it shows at some times.

blender -b --factory-startup -P blender_read.py -- FILE QUESTION.json ANSWER.json
"""

import json
import math
import sys
from pathlib import Path
from typing import TypedDict

import bpy
import numpy
from mathutils import Vector

numpy.bool = bool  # Blender 3.4's importer needs this name, which NumPy 1.24 lacks


class Seen(TypedDict):
    position: list[float]
    forward: list[float]
    up: list[float]
    fov: float  # rad, horizontal
    places: dict[str, list[float]]
    corners: dict[str, list[list[float]]]


def look(names: list[str]) -> Seen:
    scene = bpy.context.scene
    camera = next(o for o in scene.objects if o.type == "CAMERA")
    turn = camera.matrix_world.to_3x3()
    corner = camera.data.view_frame(scene=scene)[0]
    objects = [scene.objects[name] for name in names]
    return {
        "position": list(camera.matrix_world.translation),
        "forward": list(turn @ Vector((0, 0, -1))),
        "up": list(turn @ Vector((0, 1, 0))),
        "fov": 2 * math.atan(abs(corner.x / corner.z)),
        "places": {o.name: list(o.matrix_world.translation) for o in objects},
        "corners": {
            o.name: [list(o.matrix_world @ v.co) for v in o.data.vertices] for o in objects if o.type == "MESH"
        },
    }


def main(file: str, question_file: str, answer_file: str) -> None:
    question = json.loads(Path(question_file).read_text(encoding="utf-8"))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = question["size"]
    # Blender 3.4 multiplies a file's seconds by the whole number alone, even in a scene of 29.97.
    scene.render.fps = round(question["rate"])
    bpy.ops.import_scene.gltf(filepath=file)
    answers = []
    for seconds in question["times"]:
        part, whole = math.modf(round(seconds * scene.render.fps, 6))
        scene.frame_set(int(whole), subframe=part)
        answers.append(look(question["names"]))
    Path(answer_file).write_text(json.dumps(answers), encoding="utf-8")


main(*sys.argv[sys.argv.index("--") + 1 :])
