package sensor

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/internal/share"
	"drone-sim/sim/scene"
)

// Emitter is a source of sound or radio waves, which are traced as rays that bounce as off mirrors.
type Emitter struct {
	Beam
	Rays        int
	Flat        bool    // they all leave level with it
	Reflections int     // the most of one ray
	Reach       float64 // m that a ray travels in all
	Leap        float64 // m that it travels at most between two reflections
	LastOnly    bool    // a ray gives only the last of its echoes

	// These are in dB, and a loss is negative. Beyond 1 m a ray also fades as it spreads.
	PerMetre, PerReflection, Faintest float64
}

// Beam is the directions in which something sends or receives, in degrees: from and to, leftward and upward.
type Beam struct{ Azimuth, Elevation [2]float64 }

// Echo is one reflection of a ray.
type Echo struct {
	Position, Onward r3.Vec  // in the sensor's frame: where it is, and the direction in which the ray leaves
	Name             string  // of the body
	Level            float64 // dB
	Travelled        float64 // m from the emitter
	Reflections      int     // with this one
}

const standOff = 1e-4 // m from a surface at which a ray leaves it, so that it does not meet it again

// Echoes returns the reflections that come back to a sensor that is its own emitter: those in its sight that
// leave within an angle of it, in degrees.
func (m *Moment) Echoes(s *Spec, e *Emitter, opening float64) []Echo {
	view := m.view(s, nil)
	pose, least := m.outlet(s, view), math.Cos(geom.Radians(opening))
	return e.trace(view, pose, pose, func(echo Echo) bool {
		back := r3.Sub(pose.Position, echo.Position)
		distance := geom.Length(back)
		return distance <= e.remaining(echo) && r3.Dot(back, echo.Onward) > least*distance &&
			inSight(view, pose.Position, echo.Position)
	})
}

// Overhear returns the reflections of another emitter's rays that a sensor sees in its beam, and within its range.
func (m *Moment) Overhear(s *Spec, beam Beam, e *Emitter, from Pose) []Echo {
	view := m.view(s, nil)
	pose, reach := m.outlet(s, view), s.Reach()
	if geom.Length(r3.Sub(from.Position, pose.Position)) > reach+e.Reach {
		return nil
	}
	return e.trace(view, from, pose, func(echo Echo) bool {
		own := pose.Attitude.Undo(r3.Sub(echo.Position, pose.Position))
		return geom.Length(own) <= reach && beam.contains(own) && inSight(view, pose.Position, echo.Position)
	})
}

func inSight(view *scene.Instant, from, to r3.Vec) bool {
	way := r3.Sub(to, from)
	_, distance := view.Cast(from, r3.Unit(way), geom.Length(way))
	return math.IsInf(distance, 1)
}

func (b Beam) contains(v r3.Vec) bool {
	past := math.Mod(geom.Degrees(math.Atan2(v.Y, v.X))-b.Azimuth[0]+720, 360)
	elevation := geom.Degrees(math.Atan2(v.Z, math.Hypot(v.X, v.Y)))
	return past <= b.Azimuth[1]-b.Azimuth[0] && b.Elevation[0] <= elevation && elevation <= b.Elevation[1]
}

// direction returns that of one ray. Together they cover the beam evenly, and the first is its middle.
func (e *Emitter) direction(index int) r3.Vec {
	b := e.Beam
	if e.Flat {
		b.Elevation = [2]float64{}
	}
	across := math.Mod(0.5+float64(index)/float64(e.Rays), 1)
	up := math.Mod(0.5+float64(index)*math.Phi, 1)
	sin, cos := math.Sincos(geom.Radians(geom.Lerp(b.Azimuth[0], b.Azimuth[1], across)))
	z := geom.Lerp(math.Sin(geom.Radians(b.Elevation[0])), math.Sin(geom.Radians(b.Elevation[1])), up)
	level := math.Sqrt(max(0, 1-z*z))
	return r3.Vec{X: level * cos, Y: level * sin, Z: z}
}

// trace follows every ray on all cores. It asks whether each echo is heard while that is in the world's frame, and
// returns those that are in the listener's.
func (e *Emitter) trace(view *scene.Instant, from, listener Pose, heard func(Echo) bool) []Echo {
	const bundle = 512 // rays that one core takes at a time
	parts := make([][]Echo, (e.Rays+bundle-1)/bundle)
	share.Each(len(parts), workersIf(e.Rays > 2000), func(_, part int) {
		var found []Echo
		for i := part * bundle; i < min((part+1)*bundle, e.Rays); i++ {
			first := len(found)
			ray := Echo{Position: from.Position, Onward: from.Attitude.Apply(e.direction(i))}
			for e.bounce(view, &ray) {
				if !heard(ray) {
					continue
				}
				if e.LastOnly {
					found = found[:first]
				}
				own := ray
				own.Position = listener.Attitude.Undo(r3.Sub(ray.Position, listener.Position))
				own.Onward = listener.Attitude.Undo(ray.Onward)
				found = append(found, own)
			}
		}
		parts[part] = found
	})
	return slices.Concat(parts...)
}

// bounce moves a ray on to its next reflection, and reports whether it has one that is loud enough.
func (e *Emitter) bounce(view *scene.Instant, ray *Echo) bool {
	reach := e.remaining(*ray)
	if ray.Reflections > 0 {
		reach = min(reach, e.Leap)
	}
	if ray.Reflections >= e.Reflections || reach <= 0 {
		return false
	}
	surface, distance := view.Cast(ray.Position, ray.Onward, reach)
	if math.IsInf(distance, 1) {
		return false
	}
	spreading := 20 * math.Log10(max(1, ray.Travelled)/max(1, ray.Travelled+distance))
	ray.Level += spreading + distance*e.PerMetre + e.PerReflection
	ray.Travelled += distance
	ray.Reflections++
	ray.Position = geom.Along(geom.Along(ray.Position, ray.Onward, distance), surface.Normal, standOff)
	ray.Onward = geom.Along(ray.Onward, surface.Normal, -2*r3.Dot(ray.Onward, surface.Normal))
	ray.Name = scene.FloorName
	if surface.Body != nil {
		ray.Name = surface.Body.Name
	}
	return ray.Level >= e.Faintest
}

// remaining returns the metres that a ray can still travel before it is at its reach, or has spread too thin.
func (e *Emitter) remaining(ray Echo) float64 {
	faded := max(1, ray.Travelled) * math.Pow(10, (ray.Level-e.Faintest)/20)
	return min(e.Reach, faded) - ray.Travelled
}
