package sequence

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
	"drone-sim/sim/setting"
)

const maxTargets = 1000

// Target is something to look at. It has one of a position, keys, an object of the scene, and a tracker.
// With a tracker it may have a position too: see [Target.StandIn].
type Target struct {
	Name     string      `toml:"name"`
	Position *geom.XYZ   `toml:"position,omitempty"`
	Keys     []TargetKey `toml:"keys,inline,multiline,omitempty"`
	Object   string      `toml:"object,omitempty"`
	PSN      *int        `toml:"psn,omitempty"` // the number of a PosiStageNet tracker
}

// StandIn returns where a target with a tracker is while that has not been heard, and wherever nothing is live.
func (t Target) StandIn() geom.XYZ {
	if t.Position != nil {
		return *t.Position
	}
	return geom.XYZ{0, 0, 1.6} // a person in the middle of the stage
}

// TargetKey is where a target is at one time. It moves through its keys as the camera does.
type TargetKey struct {
	Time     float64  `toml:"time"`
	Position geom.XYZ `toml:"position"`
}

// SetDefaults leaves the key without a time or a position, which a file must give.
func (k *TargetKey) SetDefaults() {
	k.Time = math.NaN()
	k.Position[0] = math.NaN()
}

// Clone returns a copy that shares no memory.
func (t Target) Clone() Target {
	if t.Position != nil {
		t.Position = new(*t.Position)
	}
	if t.PSN != nil {
		t.PSN = new(*t.PSN)
	}
	t.Keys = slices.Clone(t.Keys)
	return t
}

// CheckTargets returns a [setting.Error] under "targets" for the first value that is not accepted.
func CheckTargets(targets []Target) error {
	named := map[string]bool{}
	return setting.Each("targets", targets, maxTargets, func(t Target) error {
		if named[t.Name] {
			return setting.Errorf("name", "there are two targets named %q", t.Name)
		}
		named[t.Name] = true
		return cmp.Or(checkName(t.Name), t.validate())
	})
}

func (t *Target) validate() error {
	kinds := 0
	for _, given := range [...]bool{t.Position != nil || t.PSN != nil, len(t.Keys) > 0, t.Object != ""} {
		if given {
			kinds++
		}
	}
	if kinds != 1 {
		return setting.Errorf("position", "give one of a position, keys or an object; or psn, alone or with a position")
	}
	if t.PSN != nil {
		if err := limits.Tracker.Check("psn", float64(*t.PSN)); err != nil {
			return err
		}
	}
	if t.Position != nil {
		return world.Place.Check("position", t.Position[:]...)
	}
	last := math.Inf(-1)
	return setting.Each("keys", t.Keys, MaxKeys, func(k TargetKey) error { return checkPlace(k.Time, k.Position, &last) })
}

// Track gives a target's position at a time. It allocates nothing, and any goroutine may call it.
type Track = sim.Track

// Tracks returns those of some valid targets in a scene, by their names. It fails for an object that the scene lacks.
// A target with a tracker stays at its stand-in position; a [sim.Beacon] gives its live track.
func Tracks(targets []Target, in *scene.Scene) (map[string]Track, error) {
	tracks := map[string]Track{}
	for i, t := range targets {
		switch {
		case t.Position != nil || t.PSN != nil:
			position := t.StandIn().Vec()
			tracks[t.Name] = func(float64) r3.Vec { return position }
		case t.Object == "":
			tracks[t.Name] = keyedTrack(t.Keys)
		default:
			body := bodyNamed(t.Object, in)
			if body == nil {
				return nil, setting.Errorf("targets."+strconv.Itoa(i+1)+".object",
					"the target %q follows %q, which is not an object of the scene; give it a fixed position or another object",
					t.Name, t.Object)
			}
			tracks[t.Name] = objectTrack(body)
		}
	}
	return tracks, nil
}

// bodyNamed returns a solid body, or else a piece of scenery, or else nil.
func bodyNamed(name string, in *scene.Scene) *scene.Body {
	for _, bodies := range [][]scene.Body{in.Bodies, in.Scenery} {
		if i := slices.IndexFunc(bodies, func(b scene.Body) bool { return strings.EqualFold(b.Name, name) }); i >= 0 {
			return &bodies[i]
		}
	}
	return nil
}

func keyedTrack(given []TargetKey) Track {
	keys := make([]Key, len(given))
	for i, k := range given {
		keys[i] = Key{Time: k.Time, Position: k.Position}
	}
	curves := make([]curve, len(keys)-1)
	for i := range curves {
		curves[i] = curveAt(keys, i, new(newKnot(keys, i)), new(newKnot(keys, i+1)))
	}
	return func(seconds float64) r3.Vec {
		next := sort.Search(len(keys), func(i int) bool { return keys[i].Time > seconds })
		if next == 0 || next == len(keys) {
			return keys[max(0, next-1)].Position.Vec()
		}
		c := &curves[next-1]
		position, _ := c.at((seconds - keys[next-1].Time) / c.seconds)
		return position
	}
}

// objectTrack follows the point of a body that a camera would look at.
func objectTrack(b *scene.Body) Track {
	point := b.Mesh.Focus()
	return func(seconds float64) r3.Vec {
		place := b.Shown(seconds)
		return place.Point(point)
	}
}
