package sim

import (
	"cmp"

	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// Settings describe a world. Start from [DefaultSettings].
type Settings struct {
	Stage   Stage   `toml:"stage"`
	Vehicle Vehicle `toml:"vehicle"`
	Flight  Flight  `toml:"flight"`
	Camera  Camera  `toml:"camera"`
	Wind    Wind    `toml:"wind"`
	Fleet   Fleet   `toml:"fleet"`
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
		Camera: Camera{Mount: MountAuto, FOV: 90, LookAt: geom.XYZ{0, 0, 1.5}},
		Wind:   Wind{Seed: 1},
		Fleet:  Fleet{Count: 1, Formation: FormationNone, Spacing: 3},
	}
}

// Validate returns a [setting.Error] for the first value that is not accepted.
func (s Settings) Validate() error {
	return cmp.Or(
		setting.In("stage", s.Stage.validate()),
		setting.In("vehicle", s.Vehicle.validate()),
		setting.In("flight", s.Flight.validate()),
		setting.In("camera", s.Camera.validate()),
		setting.In("wind", s.Wind.validate()),
		setting.In("fleet", s.Fleet.validate()),
	)
}

// Limits are the accepted ranges of the settings, by what they measure.
type Limits struct {
	StageSize, Place, Heading               setting.Range
	Speed, Turn, Response, Lean, Gear       setting.Range
	Rate, RCRate, Super, Expo               setting.Range
	FOV, Tilt                               setting.Range
	Count, Spacing                          setting.Range
	Wind, Gusts                             setting.Range
	Mass, Arm, Inertia, Lift, Drag, Damping setting.Range
}

// SettingLimits returns the ranges that [Settings.Validate] enforces, for controls that edit them.
func SettingLimits() Limits { return limits }

var limits = Limits{
	Count:     setting.Range{Min: 1, Max: MaxDrones},
	Spacing:   setting.Range{Min: 0.5, Max: 50, Unit: "m"},
	StageSize: setting.Range{Min: 1, Max: 10000, Unit: "m"},
	Place:     setting.Range{Min: -100000, Max: 100000, Unit: "m"},
	Heading:   setting.Range{Min: -360, Max: 360, Unit: "°"},
	Speed:     setting.Range{Min: 0.1, Max: 30, Unit: "m/s"},
	Turn:      setting.Range{Min: 1, Max: 360, Unit: "°/s"},
	Response:  setting.Range{Min: 0.7, Max: 10, Unit: "s"},
	Lean:      setting.Range{Min: 0, Max: 60, Unit: "°"},
	Gear:      setting.Range{Min: 0.25, Max: 4},
	Rate:      setting.Range{Min: 10, Max: 1998, Unit: "°/s"},
	RCRate:    setting.Range{Min: 0.05, Max: 2.55},
	Super:     setting.Range{Min: 0, Max: 1},
	Expo:      setting.Range{Min: 0, Max: 1},
	FOV:       setting.Range{Min: 30, Max: 120, Unit: "°"},
	Tilt:      setting.Range{Min: -90, Max: 90, Unit: "°"},
	Wind:      setting.Range{Min: -25, Max: 25, Unit: "m/s"},
	Gusts:     setting.Range{Min: 0, Max: 10, Unit: "m/s"},
	Mass:      setting.Range{Min: 0.02, Max: 50, Unit: "kg"},
	Arm:       setting.Range{Min: 0.02, Max: 2, Unit: "m"},
	Inertia:   setting.Range{Min: 1e-5, Max: 10, Unit: "kg·m²"},
	Lift:      setting.Range{Min: 1e-8, Max: 1e-3, Unit: "N·s²"},
	Drag:      setting.Range{Min: 1e-10, Max: 1e-4, Unit: "N·m·s²"},
	Damping:   setting.Range{Min: 0, Max: 5, Unit: "N·s/m"},
}
