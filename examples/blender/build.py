"""Builds two rooms and a door between them in Blender, and exports them as a Transom level.

    blender --background --factory-startup --python examples/blender/build.py

Everything here can be done by hand. A component is a custom property: see docs/models.md.
"""

import json
from math import pi
from pathlib import Path

import bpy


def material(name, color):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    made.use_backface_culling = True
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*color, 1)
    inputs["Roughness"].default_value = 0.8
    return made


def add(name, data=None, parent=None, location=(0, 0, 0), turn=0):
    made = bpy.data.objects.new(name, data)
    made.parent = parent
    made.location = location
    made.rotation_euler.z = turn
    bpy.context.scene.collection.objects.link(made)
    return made


def boxes(name, *parts):
    """One mesh of boxes, each given as its low corner, its high corner and its material."""
    sides = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    corners = [(x, y, z) for low, high, _ in parts for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(corners, [], [[8 * box + corner for corner in side] for box in range(len(parts)) for side in sides])
    for face in mesh.polygons:
        paint = parts[face.index // 6][2]
        if paint.name not in mesh.materials:
            mesh.materials.append(paint)
        face.material_index = mesh.materials.find(paint.name)
    return mesh


def room(name, location, size, floor, walls):
    """An empty for the room, with a shell that is solid, and a lamp. Its origin is the middle of the floor."""
    x, y, z = size[0] / 2, size[1] / 2, size[2]
    wall = 0.2
    empty = add(name, location=location)
    empty["Room.ambient"] = "#808080"
    shell = boxes(
        f"{name} shell",
        ((-x - wall, -y - wall, -wall), (x + wall, y + wall, 0), floor),
        ((-x - wall, -y - wall, z), (x + wall, y + wall, z + wall), walls),
        ((-x - wall, -y, 0), (-x, y, z), walls),
        ((x, -y, 0), (x + wall, y, z), walls),
        ((-x - wall, -y - wall, 0), (x + wall, -y, z), walls),
        ((-x - wall, y, 0), (x + wall, y + wall, z), walls),
    )
    # On the mesh, a property serves every object that uses it.
    shell["Collider"] = 1
    add(shell.name, shell, empty)
    lamp = add(f"{name} lamp", parent=empty, location=(0, 0, z - 1))
    lamp["PointLight"] = json.dumps({"intensity": z * z, "color": "#fff0dc"})
    return empty


def door(name, parent, location, turn, frame):
    """An aperture faces its object's -Y, which is what Blender's front view looks at."""
    empty = add(name, parent=parent, location=location, turn=turn)
    empty["Aperture.width"] = 1.2
    empty["Aperture.height"] = 2.2
    add(f"{name} frame", frame, empty)
    return empty


bpy.ops.wm.read_factory_settings(use_empty=True)
oak = material("oak", (0.3, 0.15, 0.06))
stone = material("stone", (0.5, 0.48, 0.42))
closet = room("closet", (0, 0, 0), (4, 5, 3), oak, material("plaster", (0.75, 0.68, 0.55)))
gallery = room("gallery", (15, 0, 0), (12, 24, 7), stone, material("blue", (0.15, 0.3, 0.5)))

pillar = boxes("pillar", ((-0.3, -0.3, 0), (0.3, 0.3, 7), stone))
pillar["Collider"] = 1
for place in [(x, y, 0) for x in (-1.8, 1.8) for y in (-6, -2, 2, 6, 10)]:
    add("pillar", pillar, gallery, place)

frame = boxes(
    "frame",
    ((-0.72, -0.05, -1.1), (-0.6, 0, 1.1), oak),
    ((0.6, -0.05, -1.1), (0.72, 0, 1.1), oak),
    ((-0.72, -0.05, 1.1), (0.72, 0, 1.22), oak),
)
near = door("closet door", closet, (0, 2.5, 1.1), 0, frame)
far = door("gallery door", gallery, (0, -12, 1.1), pi, frame)
near["PortalLink.to"] = far.name

crate = add("crate", boxes("crate", ((-0.25, -0.25, -0.25), (0.25, 0.25, 0.25), material("red", (0.6, 0.08, 0.05)))), closet, (0.1, 1, 0.25))
crate["Collider"] = 1
crate["Traveler"] = 1
# Numbers are in glTF's axes, where Blender's +Y is -Z.
crate["RigidBody.velocity"] = [0.0, 0.0, -5.0]

player = add("player", parent=closet, location=(0, -1.5, 0))
player["FirstPerson"] = 1
player["Character"] = 1

bpy.ops.export_scene.gltf(filepath=str(Path(__file__).with_name("rooms.glb")), export_extras=True)
