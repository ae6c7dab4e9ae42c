package sequence

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// steep is the angle from the vertical, in radians, within which the horizon yields.
const steep = 40 * math.Pi / 180

// aim is where the camera points: level at a heading and a tilt, in radians, and then turned a little further.
type aim struct {
	heading, tilt float64
	yield         geom.Rotation
	focus         float64 // m
}

func (a aim) toward(b aim, share float64) aim {
	return aim{
		heading: geom.Lerp(a.heading, b.heading, share),
		tilt:    geom.Lerp(a.tilt, b.tilt, share),
		yield:   a.yield.Toward(b.yield, share),
		focus:   geom.Lerp(a.focus, b.focus, share),
	}
}

// gaze is the look at one target over one span. It knows how the bearing winds, so that no evaluation depends on
// the one before it.
type gaze struct {
	target Track // nil for none
	count  int
	marks  [96]mark
}

// mark is the bearing at a share of the span. It counts whole turns.
type mark struct{ share, bearing float64 }

// bearingOf returns the heading along an offset, or a fallback if that is straight up or down.
func bearingOf(offset r3.Vec, fallback float64) float64 {
	if offset.X*offset.X+offset.Y*offset.Y < 1e-18 {
		return fallback
	}
	return math.Atan2(offset.Y, offset.X)
}

func tiltOf(offset r3.Vec) float64 { return math.Atan2(offset.Z, geom.Length(geom.Flat(offset))) }

// offset returns the way from the camera to the target at a share of a span.
func (g *gaze) offset(s *span, share float64) r3.Vec {
	position, _ := s.curve.at(share)
	return r3.Sub(g.target(s.start+share*s.curve.seconds), position)
}

// follow finds how the bearing winds between two keys.
func (g *gaze) follow(s *span, target Track, from, to *Key) {
	const firstSplits = 4
	g.target = target
	g.marks[0] = mark{0, bearingAt(from, target)}
	g.count = 1
	for i := 1.0; i < firstSplits; i++ {
		g.extend(s, i/firstSplits, bearingOf(g.offset(s, i/firstSplits), g.last().bearing), 0)
	}
	g.extend(s, 1, bearingAt(to, target), 0)
}

// bearingAt returns the heading from a key to a target. Straight over it, that is the key's own.
func bearingAt(k *Key, target Track) float64 {
	return bearingOf(r3.Sub(target(k.Time), k.Position.Vec()), geom.Radians(k.Heading))
}

func (g *gaze) last() mark { return g.marks[g.count-1] }

// extend adds a mark, and before it as many as leave no doubt which way the bearing has turned.
func (g *gaze) extend(s *span, share, bearing float64, depth int) {
	const widest, deepest, reserved = math.Pi / 4, 16, 24
	last := g.last()
	doubtful := math.Abs(geom.WrapAngle(bearing-last.bearing)) > widest
	if doubtful && depth < deepest && g.count < len(g.marks)-reserved {
		middle := (last.share + share) / 2
		g.extend(s, middle, bearingOf(g.offset(s, middle), last.bearing), depth+1)
		g.extend(s, share, bearing, depth+1)
		return
	}
	g.marks[g.count] = mark{share, last.bearing + geom.WrapAngle(bearing-last.bearing)}
	g.count++
}

// shift adds whole turns, so that one of its marks is as near as can be to a heading.
func (g *gaze) shift(m mark, near float64) {
	turns := 2 * math.Pi * math.Round((near-m.bearing)/(2*math.Pi))
	for i := range g.count {
		g.marks[i].bearing += turns
	}
}

// at returns the aim at a share of a span, which is exactly at the target. Near the vertical, a level camera would
// spin. There its heading follows the keys' instead of the bearing, and the horizon yields by the difference.
func (g *gaze) at(s *span, share float64, position r3.Vec) aim {
	offset := r3.Sub(g.target(s.start+share*s.curve.seconds), position)
	near := 0
	for near+1 < g.count && g.marks[near+1].share <= share {
		near++
	}
	known := g.marks[near].bearing
	bearing := known + geom.WrapAngle(bearingOf(offset, known)-known)
	a := aim{heading: bearing, tilt: tiltOf(offset), yield: geom.Identity(), focus: geom.Length(offset)}

	levelness := geom.Smooth((math.Pi/2 - math.Abs(a.tilt)) / steep)
	if levelness == 1 {
		return a
	}
	end := g.last().bearing
	end += geom.WrapAngle(bearingOf(g.offset(s, 1), end) - end) // a tracked target has moved since the marks were made
	calm := geom.Lerp(g.marks[0].bearing, end, geom.Smooth(share))
	a.heading = geom.Lerp(calm, bearing, levelness)
	roll := math.Copysign(1, -a.tilt) * (bearing - a.heading)
	a.yield = geom.FromEuler(0, -a.tilt, a.heading).Inverse().Mul(geom.FromEuler(roll, -a.tilt, bearing))
	return a
}
