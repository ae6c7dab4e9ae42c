package sim

import (
	"cmp"
	"slices"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/vehicle"
	"drone-sim/sim/setting"
)

// Settings describe a world. Start from [DefaultSettings].
type Settings struct {
	Stage   Stage   `toml:"stage"`
	Physics Physics `toml:"physics"`
	Vehicle Vehicle `toml:"vehicle"`
	Flight  Flight  `toml:"flight"`
	Camera  Camera  `toml:"camera"`
	Wind    Wind    `toml:"wind"`
	Fleet   Fleet   `toml:"fleet"`

	// Designs are vehicles that only this world knows, by name. The map must not change once it is in use.
	Designs map[string]*Design `toml:"-"`
}

// DefaultSettings returns the racer in stage mode, in still air, in a 20 m cube.
func DefaultSettings() Settings {
	return Settings{
		Stage: Stage{Size: geom.XYZ{20, 20, 20}},
		Vehicle: Vehicle{Name: "racer", Textbook: Textbook{
			Mass: 0.468, Arm: 0.225, Inertia: geom.XYZ{4.856e-3, 4.856e-3, 8.801e-3}, Lift: 2.980e-6, Drag: 1.14e-7,
		}},
		Flight: Flight{
			Mode:   ModeStage,
			Gear:   1,
			Stage:  Feel{Speed: 8, Climb: 5, Turn: 180, Response: 0.9, Lean: 30},
			Cinema: Feel{Speed: 2, Climb: 1, Turn: 30, Response: 2.5, Lean: 30},
			Rates:  Rates{Curve: CurveActual, Centre: 70, Full: 670, RCRate: 1, Super: 0.7},
		},
		Camera:  Camera{Mount: MountAuto, FOV: 90, LookAt: geom.XYZ{0, 0, 1.5}},
		Physics: Physics{Rate: 240, Seed: 1},
		Fleet:   Fleet{Count: 1, Formation: FormationNone, Spacing: 3},
	}
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Settings) Validate() error {
	err := cmp.Or(
		setting.In("stage", s.Stage.validate()),
		setting.In("physics", limits.PhysicsRate.Check("rate", float64(s.Physics.Rate))),
		setting.In("vehicle", s.validateVehicle()),
		setting.In("flight", s.Flight.validate()),
		setting.In("camera", s.Camera.validate()),
		setting.In("wind", s.Wind.validate()),
		setting.In("fleet", s.Fleet.validate()),
	)
	if err != nil {
		return err
	}
	design := s.design(s.Vehicle.Name)
	checkMember := func(m Member) error { return s.checkMember(m, design) }
	return cmp.Or(
		setting.In("vehicle", s.Physics.checkControlRate(s.Vehicle.ControlRate)),
		setting.In("flight", order{cmp.Or(s.Flight.Mode, "none"), s.Flight.Setpoint}.check(design)),
		s.checkDesign(s.Vehicle.Name, design),
		setting.In("fleet", setting.Each("drones", s.Fleet.Drones, MaxDrones, checkMember)),
	)
}

// checkDesign says why a vehicle cannot be a part of this world.
func (s *Settings) checkDesign(name string, design *vehicle.Design) error {
	if design.Autopilot != vehicle.Hovers && s.Fleet.Formation != FormationNone && s.Fleet.Count > 1 {
		return setting.Errorf("fleet.formation", "%s cannot hover, so it cannot fly in a formation", name)
	}
	return setting.In("physics.rate", design.CheckStep(1/float64(s.Physics.Rate)))
}

func (s *Settings) checkMember(m Member, design *vehicle.Design) error {
	if m.Home != nil {
		if err := setting.In("home", m.Home.Validate(), s.Stage.checkInside(m.Home.Position)); err != nil {
			return err
		}
	}
	if m.Vehicle != "" {
		design = s.design(m.Vehicle)
		if design == nil {
			return setting.OneOf("vehicle", m.Vehicle, Vehicles())
		}
		if err := s.checkDesign(m.Vehicle, design); err != nil {
			return err
		}
	}
	return cmp.Or(s.Physics.checkControlRate(m.ControlRate), order{m.Mode, m.Setpoint}.check(design))
}

// HomePlace returns the home of the first drone.
func (s Settings) HomePlace() Place {
	return s.Stage.homeFor(s.find(cmp.Or(s.Fleet.Member(0).Vehicle, s.Vehicle.Name)))
}

// Limits are the accepted ranges of the settings, by what they measure.
type Limits struct {
	StageSize, Place, Heading               setting.Range
	Speed, Turn, Response, Lean, Gear       setting.Range
	Rate, RCRate, Super, Expo               setting.Range
	FOV, Tilt                               setting.Range
	Count, Spacing                          setting.Range
	PhysicsRate, Fuel                       setting.Range
	Wind, Gusts, Shear                      setting.Range
	Mass, Arm, Inertia, Lift, Drag, Damping setting.Range
}

// SettingLimits returns the ranges that [Settings.Validate] enforces, for controls that edit them.
func SettingLimits() Limits { return limits }

var limits = Limits{
	Count:       setting.Range{Min: 1, Max: MaxDrones},
	Spacing:     setting.Range{Min: 0.5, Max: 50, Unit: "m"},
	StageSize:   setting.Range{Min: 1, Max: 10000, Unit: "m"},
	Place:       setting.Range{Min: -100000, Max: 100000, Unit: "m"},
	Heading:     setting.Range{Min: -360, Max: 360, Unit: "°"},
	Speed:       setting.Range{Min: 0.1, Max: 30, Unit: "m/s"},
	Turn:        setting.Range{Min: 1, Max: 360, Unit: "°/s"},
	Response:    setting.Range{Min: 0.7, Max: 10, Unit: "s"},
	Lean:        setting.Range{Min: 0, Max: 60, Unit: "°"},
	Gear:        setting.Range{Min: 0.25, Max: 4},
	Rate:        setting.Range{Min: 10, Max: 1998, Unit: "°/s"},
	RCRate:      setting.Range{Min: 0.05, Max: 2.55},
	Super:       setting.Range{Min: 0, Max: 1},
	Expo:        setting.Range{Min: 0, Max: 1},
	FOV:         setting.Range{Min: 5, Max: 120, Unit: "°"},
	Tilt:        setting.Range{Min: -90, Max: 90, Unit: "°"},
	Wind:        setting.Range{Min: -25, Max: 25, Unit: "m/s"},
	Shear:       setting.Range{Max: 0.5},
	PhysicsRate: setting.Range{Min: 60, Max: 24000, Unit: "Hz"},
	Fuel:        setting.Range{Max: 1},
	Gusts:       setting.Range{Min: 0, Max: 10, Unit: "m/s"},
	Mass:        setting.Range{Min: 0.02, Max: 50, Unit: "kg"},
	Arm:         setting.Range{Min: 0.02, Max: 2, Unit: "m"},
	Inertia:     setting.Range{Min: 1e-5, Max: 10, Unit: "kg·m²"},
	Lift:        setting.Range{Min: 1e-8, Max: 1e-3, Unit: "N·s²"},
	Drag:        setting.Range{Min: 1e-10, Max: 1e-4, Unit: "N·m·s²"},
	Damping:     setting.Range{Min: 0, Max: 5, Unit: "N·s/m"},
}

// Clone returns a copy that can be edited freely.
func (s Settings) Clone() Settings {
	if s.Stage.Home != nil {
		s.Stage.Home = new(*s.Stage.Home)
	}
	if s.Vehicle.Fuel != nil {
		s.Vehicle.Fuel = new(*s.Vehicle.Fuel)
	}
	s.Flight.Setpoint = slices.Clone(s.Flight.Setpoint)
	s.Fleet.Drones = slices.Clone(s.Fleet.Drones)
	for i := range s.Fleet.Drones {
		m := &s.Fleet.Drones[i]
		m.Setpoint = slices.Clone(m.Setpoint)
		if m.Home != nil {
			m.Home = new(*m.Home)
		}
	}
	return s
}
