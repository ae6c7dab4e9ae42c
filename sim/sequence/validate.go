package sequence

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
)

// The most that a sequence holds.
const (
	MaxKeys    = 50000
	maxShots   = 5000
	maxMarkers = 5000
)

// LeastGap is the shortest time between two keys of a shot, in seconds.
const LeastGap = 0.001

// Limits are the accepted ranges of a sequence's values.
type Limits struct {
	Time, Heading, Roll, FOV, Ease         setting.Range
	Tempo, BeatsPerBar, Acceleration, Turn setting.Range
	Tracker                                setting.Range
}

// SettingLimits returns the ranges that [Sequence.Validate] enforces, for controls that edit them.
func SettingLimits() Limits { return limits }

var (
	world  = sim.SettingLimits()
	limits = Limits{
		Time:         setting.Range{Max: 6 * 3600, Unit: "s"},
		Heading:      setting.Range{Min: -1e6, Max: 1e6, Unit: "°"},
		Roll:         setting.Range{Min: -1e6, Max: 1e6, Unit: "°"},
		FOV:          world.FOV,
		Ease:         setting.Range{Min: -1, Max: 1},
		Tempo:        setting.Range{Max: 400, Unit: "bpm"},
		BeatsPerBar:  setting.Range{Min: 1, Max: 32},
		Acceleration: setting.Range{Min: 0.1, Max: 100, Unit: "m/s²"},
		Turn:         world.Turn,
		Tracker:      setting.Range{Max: 0xFFFF},
	}
)

// Mounts returns those that a shot can have.
func Mounts() []sim.Mount { return []sim.Mount{sim.MountLevel, sim.MountBanked} }

// Validate returns a [setting.Error] for the first value that is not accepted, among some targets.
func (s *Sequence) Validate(targets []Target) error {
	err := cmp.Or(
		checkName(s.Name),
		world.Count.Check("drone", float64(s.Drone)),
		limits.Tempo.Check("tempo", s.Tempo),
		limits.Time.Check("first_beat", s.FirstBeat),
		limits.BeatsPerBar.Check("beats_per_bar", float64(s.BeatsPerBar)),
		setting.Range{Max: 86400, Unit: "s"}.Check("timecode", s.Timecode),
		world.Speed.Check("speed", s.Speed),
		limits.Acceleration.Check("acceleration", s.Acceleration),
		limits.Turn.Check("turn", s.Turn),
		setting.Each("markers", s.Markers, maxMarkers, func(m Marker) error {
			return cmp.Or(limits.Time.Check("time", m.Time), setting.CheckName("name", m.Name))
		}),
		setting.Each("shots", s.Shots, maxShots, func(shot Shot) error { return shot.validate(targets) }),
	)
	if err != nil {
		return err
	}
	return s.checkCuts()
}

func checkName(name string) error {
	if name == "" {
		return setting.Errorf("name", "give it a name")
	}
	return setting.CheckName("name", name)
}

// checkCuts lets a shot cut in at the very time of the last one's last key, so that one can move up to the cut.
func (s *Sequence) checkCuts() error {
	keys := 0
	for i := range s.Shots {
		shot := &s.Shots[i]
		if keys += len(shot.Keys); keys > MaxKeys {
			return setting.Errorf("shots", "have more than %d keys", MaxKeys)
		}
		if i == 0 {
			continue
		}
		if last := &s.Shots[i-1]; shot.Start() < last.End() || shot.Start() < last.Start()+LeastGap-rounding {
			return setting.Errorf("shots."+strconv.Itoa(i+1)+".keys.1.time",
				"shot %d starts at %s s, and overlaps shot %d, which runs from %s to %s s",
				i+1, setting.Format(shot.Start()), i, setting.Format(last.Start()), setting.Format(last.End()))
		}
	}
	return nil
}

func (s *Shot) validate(targets []Target) error {
	if len(s.Keys) == 0 {
		return setting.Errorf("keys", "a shot needs one or more")
	}
	last := math.Inf(-1)
	known := "" // a target that has been found, so that a run of keys looks for it once
	return cmp.Or(
		setting.CheckName("name", s.Name),
		setting.OneOf("mount", s.Mount, Mounts()),
		setting.Each("keys", s.Keys, MaxKeys, func(k Key) error {
			if k.LookAt != "" && k.LookAt != known {
				if err := CheckTarget("look_at", k.LookAt, targets); err != nil {
					return err
				}
				known = k.LookAt
			}
			return cmp.Or(checkPlace(k.Time, k.Position, &last), k.checkAngles())
		}),
	)
}

// checkPlace checks the time and the position of a key, and moves the last time on.
func checkPlace(seconds float64, position geom.XYZ, last *float64) error {
	switch {
	case math.IsNaN(seconds):
		return setting.Errorf("time", "every key needs one")
	case math.IsNaN(position[0]):
		return setting.Errorf("position", "every key needs one")
	case seconds < *last+LeastGap-rounding:
		return setting.Errorf("time", "%s s does not come after the last key, at %s s; put the keys in order of time",
			setting.Format(seconds), setting.Format(*last))
	}
	*last = seconds
	return cmp.Or(limits.Time.Check("time", seconds), world.Place.Check("position", position[:]...))
}

func (k *Key) checkAngles() error {
	return cmp.Or(
		limits.Heading.Check("heading", k.Heading),
		world.Tilt.Check("tilt", k.Tilt),
		limits.Roll.Check("roll", k.Roll),
		limits.FOV.Check("fov", k.FOV),
		limits.Ease.Check("ease", k.Ease),
	)
}

// CheckTarget returns a [setting.Error] for key unless one of the targets has a name.
func CheckTarget(key, name string, targets []Target) error {
	if slices.ContainsFunc(targets, func(t Target) bool { return t.Name == name }) {
		return nil
	}
	if len(targets) == 0 {
		return setting.Errorf(key, "%q is not known, since the show has no targets", name)
	}
	names := make([]string, len(targets))
	for i, t := range targets {
		names[i] = t.Name
	}
	return setting.OneOf(key, name, names)
}
