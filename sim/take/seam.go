package take

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim"
	"drone-sim/sim/geom"
)

// difference is the way from one pose to another. Its turns are rotation vectors in the world frame.
type difference struct {
	position, attitude, camera r3.Vec
	fov, focus                 float64
}

func differenceBetween(from, to sim.Pose) difference {
	return difference{
		r3.Sub(to.Position, from.Position), to.Attitude.Mul(from.Attitude.Inverse()).
			Vector(), to.Camera.Mul(from.Camera.Inverse()).Vector(),
		to.FOV - from.FOV, to.Focus - from.Focus,
	}
}

// plus returns d and a multiple of e.
func (d difference) plus(e difference, times float64) difference {
	return difference{
		geom.Along(d.position, e.position, times),
		geom.Along(d.attitude, e.attitude, times),
		geom.Along(d.camera, e.camera, times),
		d.fov + e.fov*times, d.focus + e.focus*times,
	}
}

func (d difference) addTo(p *sim.Pose) {
	p.Position = r3.Add(p.Position, d.position)
	p.FOV = p.FOV + d.fov
	p.Focus = p.Focus + d.focus
	p.Attitude = geom.FromVector(d.attitude).Mul(p.Attitude)
	p.Camera = geom.FromVector(d.camera).Mul(p.Camera)
}

// state is a pose, and how much it changes in a second.
type state struct {
	sim.Pose
	rate difference
}

// stateAt measures the rate on one side of a time: -1 for before it, and 1 for after.
func (p path) stateAt(seconds, side float64) state {
	s, near := state{Pose: p.at(seconds)}, p.at(seconds+side*stepTime)
	if near.Jumps == s.Jumps {
		s.rate = s.rate.plus(differenceBetween(s.Pose, near), 1/(side*stepTime))
	}
	return s
}

// gap is what must be added to one motion for it to meet another with no kink.
type gap struct{ pose, rate difference }

func gapBetween(from, to state) gap {
	offset := differenceBetween(from.Pose, to.Pose)
	// A rotation that is added turns the spin beneath it too.
	from.rate.attitude = geom.FromVector(offset.attitude).Apply(from.rate.attitude)
	from.rate.camera = geom.FromVector(offset.camera).Apply(from.rate.camera)
	return gap{offset, to.rate.plus(from.rate, -1)}
}

// time returns the seconds in which the gap can be closed gently.
func (g gap) time() float64 {
	const least, speed, turn = 1.5, 1.5, 0.5 // s, m/s and rad/s
	return max(least, geom.Length(g.pose.position)/speed, geom.Length(g.pose.camera)/turn)
}

// ease adds all of a gap at a time, and less and less of it over a span, which is negative for the past.
func (p path) ease(g gap, at, span float64) {
	const longestSwing = 1.5 // s; a difference in speed that lasted longer would swing the path wide
	for i := range p {
		since := p[i].Time - at
		if share := since / span; -1e-9 < share && share < 1 {
			left := 1 - min(1, math.Abs(since)/min(math.Abs(span), longestSwing))
			difference{}.plus(g.pose, 1-geom.Smooth(share)).addTo(&p[i].Pose)
			difference{}.plus(g.rate, since*left*left).addTo(&p[i].Pose)
		}
	}
}
