import math
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import drone_sim_gym
from drone_sim_gym import Aviary, AviaryInitException, ControlClass, NeedsPyBulletError, WindFieldClass
from drone_sim_gym._abstractions import Floats

Make = Callable[..., Aviary]
HEXACOPTER = Path(__file__).parents[3] / "docs" / "examples" / "hexacopter.toml"


@pytest.fixture
def make() -> Iterator[Make]:
    made: list[Aviary] = []

    def make_aviary(positions: Any = ((0, 0, 1),), drone_type: Any = "quadx", **options: Any) -> Aviary:
        options.setdefault("start_orn", np.zeros_like(positions))
        options.setdefault("seed", 1)
        made.append(Aviary(start_pos=positions, drone_type=drone_type, **options))
        return made[-1]

    yield make_aviary
    for aviary in made:
        aviary.disconnect()


def fly(aviary: Aviary, seconds: float) -> None:
    for _ in range(round(seconds / aviary.step_period)):
        aviary.step()


def test_a_quad_starts_with_its_motors_off_and_falls(make: Make) -> None:
    aviary = make([[0, 0, 10]])
    assert aviary.aux_state(0).tolist() == [0, 0, 0, 0]
    fly(aviary, 0.25)
    assert aviary.state(0)[3, 2] == pytest.approx(10 - 9.81 * 0.25**2 / 2, abs=0.02)
    assert (aviary.aviary_steps, aviary.physics_steps, aviary.elapsed_time) == (30, 60, 0.25)


@pytest.mark.parametrize(
    ("mode", "setpoint", "expected"),
    [  # each expected value by its row and column in the state
        (0, [0, 0, 1, 0.4], {(0, 2): 1}),
        (1, [0.1, -0.1, 1, 0], {(1, 0): 0.1, (1, 1): -0.1, (1, 2): 1}),
        (2, [0, 0, -1, 12], {(0, 2): -1, (3, 2): 12}),
        (3, [0, 0.1, 0.5, 12], {(1, 1): 0.1, (1, 2): 0.5, (3, 2): 12}),
        (4, [1, 0, 0, 12], {(2, 0): 1, (3, 2): 12}),
        (5, [0, 1, 0, 0.5], {(2, 1): 1, (2, 2): 0.5}),
        (6, [1, 0, 0, 0], {(2, 0): 0, (2, 1): -1}),  # it faces +Y
        (7, [1, -2, 0.5, 12], {(3, 0): 1, (3, 1): -2, (1, 2): 0.5, (3, 2): 12}),
    ],
)
def test_each_mode_reaches_its_setpoint(
    make: Make, mode: int, setpoint: list[float], expected: dict[tuple[int, int], float]
) -> None:
    aviary = make([[0, 0, 10]], start_orn=[[0, 0, math.pi / 2]])
    aviary.set_mode(mode)
    aviary.set_setpoint(0, setpoint)
    fly(aviary, 4)
    assert {place: aviary.state(0)[place] for place in expected} == pytest.approx(expected, abs=0.06)


def test_position_mode_holds_the_place_and_reads_a_setpoint_changed_in_place(make: Make) -> None:
    aviary = make([[1, 2, 3]], start_orn=[[0, 0, 0.5]])
    aviary.set_mode(7)
    assert aviary.drones[0].setpoint == pytest.approx([1, 2, 0.5, 3])
    aviary.drones[0].setpoint[3] = 4
    fly(aviary, 4)
    assert aviary.state(0)[3] == pytest.approx([1, 2, 4], abs=0.03)


def test_mixed_vehicles_obey_their_own_setpoints(make: Make) -> None:
    aviary = make([[0, 0, 50], [10, 0, 50], [20, 0, 50]], ["rocket", "quadx", "fixedwing"])
    assert aviary.state(2)[2] == pytest.approx([20, 0, 0])
    aviary.set_mode([0, -1, 0])
    aviary.set_all_setpoints([[0, 0, 0, 1, 1, 0, 0], [0.5, 0.5, 0.5, 0.5], [0.5, 0, 0, 7]])
    fly(aviary, 0.5)
    rocket, quad, wing = aviary.all_aux_states
    assert rocket == pytest.approx([0, 0, 0, 0, 1, 0.048, 1, 0, 0], abs=0.03)
    assert quad == pytest.approx([0.5] * 4, abs=0.04)
    assert wing == pytest.approx([0.5, -0.5, 0, 0, 0, 1], abs=0.06)  # the throttle was clipped
    assert aviary.state(0)[3, 2] > 53
    assert abs(aviary.state(2)[1, 0]) > 0.2


def test_the_wing_takes_each_flap_in_the_direct_mode(make: Make) -> None:
    aviary = make([[0, 0, 50]], "fixedwing", drone_options={"starting_velocity": [0, 15, 0]})
    assert aviary.state(0)[2] == pytest.approx([0, 15, 0])
    aviary.set_mode(-1)
    aviary.set_setpoint(0, [0.1, 0.2, 0.3, 0.4, 0.5, 0])
    fly(aviary, 0.5)
    assert aviary.aux_state(0) == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0], abs=0.01)


def test_a_vehicle_file_flies(make: Make) -> None:
    aviary = make(drone_options={"drone_model": HEXACOPTER})
    aviary.set_mode(7)
    fly(aviary, 4)
    assert len(aviary.aux_state(0)) == 6
    assert aviary.state(0)[3] == pytest.approx([0, 0, 1], abs=0.05)


def test_each_controller_runs_at_its_own_rate(make: Make) -> None:
    calls: list[float] = []

    class Rise(ControlClass):
        def reset(self) -> None:
            pass

        def step(self, state: Floats, setpoint: Floats) -> Floats:
            calls.append(state[3, 0])
            return np.array([0, 0, 0, 3 - state[3, 2]])

    aviary = make([[-2, 0, 1], [0, 0, 1], [2, 0, 1]], drone_options=[{"control_hz": hz} for hz in (60, 120, 240)])
    for drone in aviary.drones:
        drone.register_controller(controller_id=8, controller_constructor=Rise, base_mode=6)
    aviary.set_mode(8)
    fly(aviary, 5)
    assert aviary.aviary_steps == 300
    assert np.histogram(calls, [-3, -1, 1, 3])[0].tolist() == [300, 600, 1200]
    assert [state[3, 2] for state in aviary.all_states] == pytest.approx([3, 3, 3], abs=0.05)


def test_contacts_are_those_of_the_last_step(make: Make) -> None:
    aviary = make([[0, 0, 1], [5, 0, 1], [5, 0, 2]])
    aviary.set_mode(7)
    aviary.set_armed([False, True, False])
    assert aviary.armed_drones == [aviary.drones[1]]
    pairs = set()
    for _ in range(240):
        aviary.step()
        assert (aviary.contact_array == aviary.contact_array.T).all()
        pairs |= {(one, other) for one, other in np.argwhere(aviary.contact_array).tolist() if one < other}
    assert {(0, 1), (2, 3)} <= pairs
    assert not {(1, 2), (1, 3)} & pairs
    assert aviary.contact_array[aviary.planeId, aviary.drones[0].Id]

    aviary.set_armed(True)
    fly(aviary, 0.5)
    assert not aviary.contact_array[1].any()


def test_each_drone_feels_the_wind_where_it_is(make: Make) -> None:
    times = []

    def shear(time: float, position: Floats) -> Floats:
        times.append(time)
        wind = np.zeros_like(position)
        wind[:, 0] = 5 * np.sign(position[:, 1])
        return wind

    aviary = make([[0, -3, 50], [0, 3, 50]])
    aviary.register_wind_field_function(shear)
    fly(aviary, 1)
    assert aviary.state(0)[3, 0] < -0.2 < 0.2 < aviary.state(1)[3, 0]
    assert times == pytest.approx(np.arange(240) / 240)


def test_an_updraft_under_one_wing_rolls_it(make: Make) -> None:
    class LeftUpdraft(WindFieldClass):
        def __init__(self, speed: float, np_random: np.random.Generator) -> None:
            super().__init__(np_random)
            self.speed = speed

        def __call__(self, time: float, position: Floats) -> Floats:
            return np.outer(position[:, 1] > 0.5, [0.0, 0.0, self.speed])

    aviary = make([[0, 0, 50]], "fixedwing", wind_type=LeftUpdraft, wind_options={"speed": 2})
    fly(aviary, 0.25)
    assert aviary.state(0)[1, 0] > 0.05


def test_a_seed_repeats_the_flights_and_each_reset_has_new_noise(make: Make) -> None:
    def two_flights() -> list[list[float]]:
        aviary = make(seed=0)
        ends = []
        for _ in range(2):
            aviary.set_mode(7)
            fly(aviary, 0.2)
            ends.append(aviary.state(0).ravel().tolist())
            aviary.reset()
        assert (aviary.elapsed_time, aviary.drones[0].mode) == (0, 0)
        return ends

    flights = two_flights()
    assert flights == two_flights()
    assert flights[0] != flights[1]


def test_the_camera_gives_colours_metres_and_ids(make: Make) -> None:
    camera = {"use_camera": True, "camera_angle_degrees": 0, "camera_resolution": (60, 80)}
    aviary = make([[0, 0, 3], [6, 0, 3]], ["quadx", "rocket"], drone_options=[camera, None])
    drone = aviary.drones[0]
    assert (drone.rgbaImg.shape, drone.depthImg.shape, drone.segImg.shape) == ((60, 80, 4), (60, 80, 1), (60, 80, 1))
    assert [drone.segImg[place][0] for place in [(0, 0), (59, 0), (30, 40)]] == [-1, 0, aviary.drones[1].Id]
    assert drone.depthImg[0, 0, 0] == np.inf
    assert drone.depthImg[59, 0, 0] == pytest.approx(3 * 30 / 29.5)  # so the 90 degrees run from top to bottom
    assert drone.rgbaImg[0, 0].tolist() != drone.rgbaImg[59, 0].tolist()
    with pytest.raises(AttributeError, match="use_camera"):
        _ = aviary.drones[1].rgbaImg


def test_the_camera_is_flat_unless_asked(make: Make) -> None:
    def colours(**options: str) -> int:
        picture = make(drone_options={"use_camera": True, **options}).drones[0].rgbaImg
        return len(np.unique(picture.reshape(-1, 4), axis=0))

    assert colours() <= 4 < colours(camera_shading="lit")


def test_a_picture_lasts_until_the_cameras_next_frame(make: Make) -> None:
    camera = {"use_camera": True, "camera_fps": 30, "use_gimbal": True, "camera_angle": -90}
    aviary = make([[0, 0, 10]], drone_options=camera)
    heights = []
    seen = []
    for _ in range(12):
        heights.append(aviary.state(0)[3, 2])
        seen.append(aviary.drones[0].depthImg[64, 64, 0])
        aviary.step()
    assert seen == pytest.approx(np.repeat(heights[::4], 4), abs=1e-4)


@pytest.mark.parametrize("drone_type", ["fixedwing", "rocket"])
def test_a_tracking_camera_sees_its_vehicle_in_the_middle_and_past_it(make: Make, drone_type: str) -> None:
    aviary = make([[0, 0, 20]], drone_type, start_orn=[[0.3, 0.2, 2]], drone_options={"use_camera": True})
    own = aviary.drones[0].segImg[..., 0] == 1
    assert own[62:66, 62:66].any()
    assert 0.005 < own.mean() < 0.3


def test_a_tracking_camera_sees_each_vehicle_with_its_id(make: Make) -> None:
    aviary = make([[5, 2, 20], [0, 0, 20]], "fixedwing", drone_options={"use_camera": True})
    assert np.unique(aviary.drones[1].segImg).tolist() == [-1, 0, 1, 2]


def test_a_saved_flight_has_the_positions_that_were_flown(make: Make, program: str, tmp_path: Path) -> None:
    aviary = make([[0, 0, 1], [0, 5, 9]], ["quadx", "fixedwing"], record=True)
    take = tmp_path / "flight.take"
    with pytest.raises(ValueError, match="no step"):
        aviary.save_take(take)
    fly(aviary, 1)
    aviary.reset()
    aviary.set_mode([7, 0])
    fly(aviary, 0.5)
    aviary.save_take(take)
    with pytest.raises(ValueError, match="exists"):
        aviary.save_take(take)

    table = tmp_path / "flight.csv"
    subprocess.run([program, "export", "csv", take, "--out", table], check=True)
    last_rows = np.loadtxt(table, delimiter=",", skiprows=1, usecols=(0, 2, 3, 4))[-2:]
    assert last_rows == pytest.approx(np.array([[0.5, *state[3]] for state in aviary.all_states]), abs=1e-4)


def test_saving_needs_record(make: Make, tmp_path: Path) -> None:
    aviary = make()
    aviary.step()
    with pytest.raises(ValueError, match="record=True"):
        aviary.save_take(tmp_path / "flight.take")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"positions": [0, 0, 1]}, AviaryInitException, r"start_pos has the shape \(3,\)"),
        ({"positions": [[0, 0, math.nan]]}, AviaryInitException, "start_pos holds NaN"),
        ({"positions": [[0, 0, -1]]}, ValueError, "drone 0: position: z = -1"),
        ({"start_orn": np.zeros((2, 3))}, AviaryInitException, "a row for each of 1"),
        ({"drone_type": "blimp"}, AviaryInitException, "quadx, fixedwing, rocket"),
        ({"drone_type": ["quadx", "quadx"]}, AviaryInitException, "2 items for 1 drones"),
        ({"drone_options": {"control_hz": 100}}, ValueError, "control_hz is 100"),
        ({"drone_options": {"control_hz": 2.5}}, ValueError, "control_hz is 2.5"),
        ({"physics_hz": 240.5}, AviaryInitException, "physics_hz is 240.5"),
        ({"drone_options": {"drone_model": "brick"}}, ValueError, "cf2x"),
        ({"drone_options": {"colour": 1}}, TypeError, "no key 'colour'"),
        ({"drone_options": {"use_camera": True, "camera_resolution": (0, 8)}}, ValueError, "camera_resolution"),
        ({"drone_options": {"model_dir": "models"}}, NeedsPyBulletError, "model_dir"),
        ({"drone_type_mappings": {"brick": object}}, NeedsPyBulletError, "drone_type_mappings needs PyBullet"),
        ({"np_random": np.random.default_rng()}, AviaryInitException, "not both"),
    ],
)
def test_a_wrong_argument_is_named(make: Make, options: dict[str, Any], error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        make(**options)


def test_a_refused_step_changes_nothing(make: Make) -> None:
    aviary = make()
    with pytest.raises(ValueError, match="no mode 9"):
        aviary.set_mode(9)
    aviary.set_setpoint(0, [0, 0, 0])
    with pytest.raises(ValueError, match="needs 4 values: roll rate, pitch rate, yaw rate, duty"):
        aviary.step()
    aviary.set_setpoint(0, [0, math.nan, 0, 0])
    with pytest.raises(ValueError, match="pitch rate in its setpoint is NaN"):
        aviary.step()
    aviary.set_mode(0)
    aviary.register_wind_field_function(lambda time, position: position[0])
    with pytest.raises(ValueError, match="returned the shape"):
        aviary.step()
    for wrong in math.nan, -math.inf:
        aviary.register_wind_field_function(lambda time, position, speed=wrong: position + speed)
        with pytest.raises(ValueError, match="returned NaN or infinity"):
            aviary.step()

    aviary.wind_field = None
    aviary.step()
    untroubled = make()
    untroubled.step()
    assert aviary.state(0).tolist() == untroubled.state(0).tolist()


def test_what_needs_pybullet_says_so_by_name(make: Make) -> None:
    aviary: Any = make()
    with pytest.raises(NeedsPyBulletError, match=r"Aviary\.loadURDF needs PyBullet"):
        aviary.loadURDF("duck.urdf")
    assert not hasattr(aviary, "getContactPoints")
    with pytest.raises(NeedsPyBulletError, match="obj_visual needs PyBullet"):
        drone_sim_gym.obj_visual(aviary, "duck.obj")
    with pytest.raises(NeedsPyBulletError, match="Brick, a DroneClass, needs PyBullet"):
        type("Brick", (drone_sim_gym.DroneClass,), {})
