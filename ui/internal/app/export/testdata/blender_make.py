"""Animates a camera on a crane in Blender, exports it as glTF in three ways, and reports each frame.

blender -b --factory-startup -P blender_make.py -- FOLDER
"""

import json
import math
import sys
from pathlib import Path

import bpy
import numpy
from mathutils import Euler, Vector

numpy.bool = bool  # Blender 3.4's exporter needs this name, which NumPy 1.24 lacks

RATE = 25
LAST = 100
CUT = 61


def key(thing: bpy.types.Object, frame: int, place: tuple[float, ...], degrees: tuple[float, ...]) -> None:
    thing.rotation_mode = "QUATERNION"
    thing.location = place
    thing.rotation_quaternion = Euler([math.radians(angle) for angle in degrees]).to_quaternion()
    thing.keyframe_insert("location", frame=frame)
    thing.keyframe_insert("rotation_quaternion", frame=frame)


def build() -> bpy.types.Object:
    """Adds to the usual scene, which has a cube and a camera that stands still."""
    crane = bpy.data.objects.new("Crane", None)
    crane.scale = (1.5, 1.5, 1.5)
    key(crane, 1, (0, 0, 1), (0, 0, -30))
    key(crane, LAST, (1, 0.5, 2), (0, 0, 50))
    camera = bpy.data.objects.new("Кран カメラ", bpy.data.cameras.new("Lens"))
    camera.data.lens = 28
    camera.parent = crane
    key(camera, 1, (0, -3, 1), (80, 0, 0))
    key(camera, CUT - 1, (1, -2, 2), (60, 5, 20))
    key(camera, CUT, (-2, 1, 0.5), (95, 0, -110))
    key(camera, LAST, (-1, 2, 1), (85, 0, -150))
    for curve in camera.animation_data.action.fcurves:
        for point in curve.keyframe_points:
            point.handle_left_type = point.handle_right_type = "AUTO_CLAMPED"
    for thing in (crane, camera):
        bpy.context.scene.collection.objects.link(thing)
    return camera


def main(folder: Path) -> None:
    scene = bpy.context.scene
    scene.render.fps = RATE
    scene.frame_end = LAST
    camera = build()
    export = bpy.ops.export_scene.gltf
    export(filepath=str(folder / "packed.glb"), export_cameras=True)
    export(filepath=str(folder / "in two.gltf"), export_cameras=True, export_format="GLTF_SEPARATE")
    export(filepath=str(folder / "curves.glb"), export_cameras=True, export_force_sampling=False)
    frames = []
    for frame in range(1, LAST + 1):
        scene.frame_set(frame)
        turn = camera.matrix_world.to_quaternion()
        frames.append(
            {
                "time": frame / RATE,
                "position": list(camera.matrix_world.translation),
                "forward": list(turn @ Vector((0, 0, -1))),
                "up": list(turn @ Vector((0, 1, 0))),
                "fov": camera.data.angle_x,
            }
        )
    (folder / "frames.json").write_text(json.dumps(frames), encoding="utf-8")


main(Path(sys.argv[-1]))
