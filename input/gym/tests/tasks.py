"""The ids of the environments. Importing this registers them."""

import drone_sim_gym  # noqa: F401

HOVER = "DroneSim/QuadX-Hover-v4"
WAYPOINTS = "DroneSim/QuadX-Waypoints-v4"
GATES = "DroneSim/QuadX-Gates-v3"
WING = "DroneSim/Fixedwing-Waypoints-v4"
ROCKET = "DroneSim/Rocket-Landing-v4"
TASKS = [HOVER, WAYPOINTS, GATES, WING, ROCKET]
