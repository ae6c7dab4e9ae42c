package rig

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
)

// LeastSightings is how many [Calibrate] needs. Three would fit exactly, and hide a mistake.
const LeastSightings = 4

// Sighting is a known point, and the aim at which a head's beam hit it.
type Sighting struct {
	Point r3.Vec
	Aim   Aim
}

// Calibrate returns the head with the position and the mounting that fit the sightings best, and the
// root mean square distance, in metres, by which its beams still miss. If pan runs the other way, it
// swaps the ends of that range. Points on one plane fit a head on either side of it equally well; the
// one nearer to the position that h has is returned.
func Calibrate(h Head, sightings []Sighting) (fitted Head, residual float64, err error) {
	if len(sightings) < LeastSightings {
		return h, 0, fmt.Errorf("aim at %d or more points", LeastSightings)
	}
	var fits []fit
	for _, reversed := range [...]bool{false, true} {
		seen := slices.Clone(sightings)
		for i := 0; reversed && i < len(seen); i++ {
			seen[i].Aim.Pan = h.Pan[0] + h.Pan[1] - seen[i].Aim.Pan
		}
		for _, start := range startingPoses(h, seen) {
			fits = append(fits, fit{pose: start, sightings: seen, reversed: reversed}.refine())
		}
	}
	least := slices.MinFunc(fits, func(a, b fit) int { return cmp.Compare(a.residual(), b.residual()) }).residual()
	fits = slices.DeleteFunc(fits, func(f fit) bool { return f.residual() > 1.05*least+1e-3 })
	if len(fits) == 0 || math.IsNaN(least) {
		return h, 0, errors.New("the sightings fit no head")
	}
	away := func(f fit) float64 { return geom.Length(r3.Sub(f.position, h.Position.Vec())) }
	best := slices.MinFunc(fits, func(a, b fit) int { return cmp.Compare(away(a), away(b)) })
	if !(mat.Cond(best.jacobian(), 2) < 1e4) {
		return h, 0, errors.New("the points leave the head's place open; choose some that are far apart, and not in one line")
	}
	h.Position, h.Mounting = geom.XYZOf(best.position), best.attitude.Degrees()
	if best.reversed {
		h.Pan[0], h.Pan[1] = h.Pan[1], h.Pan[0]
	}
	return h, best.residual(), nil
}

type pose struct {
	position r3.Vec
	attitude geom.Rotation
}

// startingPoses returns the pose as entered, and many that look at the points from a distance.
func startingPoses(h Head, sightings []Sighting) []pose {
	const throw = 10 // m
	var middle, along r3.Vec
	for _, s := range sightings {
		share := 1 / float64(len(sightings))
		middle = geom.Along(middle, s.Point, share)
		along = geom.Along(along, s.Aim.direction(), share)
	}
	poses := []pose{{h.Position.Vec(), h.base()}}
	for quarters := range 16 {
		attitude := geom.FromEuler(float64(quarters/4)*math.Pi/2, 0, float64(quarters%4)*math.Pi/2)
		poses = append(poses, pose{geom.Along(middle, attitude.Apply(along), -throw), attitude})
	}
	return poses
}

// fit is a pose and what it must explain.
type fit struct {
	pose
	sightings []Sighting
	reversed  bool
}

const unknowns = 6 // a move and a turn

func (f fit) moved(by []float64) fit {
	f.position = r3.Add(f.position, r3.Vec{X: by[0], Y: by[1], Z: by[2]})
	f.attitude = geom.FromVector(r3.Vec{X: by[3], Y: by[4], Z: by[5]}).Mul(f.attitude).Unit()
	return f
}

// misses writes the way from each point to the place on its beam that is as far from the head.
func (f fit) misses(into []float64) []float64 {
	for _, s := range f.sightings {
		to := r3.Sub(s.Point, f.position)
		miss := r3.Sub(r3.Scale(geom.Length(to), f.attitude.Apply(s.Aim.direction())), to)
		into = append(into, miss.X, miss.Y, miss.Z)
	}
	return into
}

func (f fit) residual() float64 {
	return floats.Norm(f.misses(nil), 2) / math.Sqrt(float64(len(f.sightings)))
}

func (f fit) jacobian() *mat.Dense {
	j := mat.NewDense(3*len(f.sightings), unknowns, nil)
	fd.Jacobian(j, func(y, by []float64) { f.moved(by).misses(y[:0]) },
		make([]float64, unknowns), &fd.JacobianSettings{Formula: fd.Central})
	return j
}

// refine descends to the nearest minimum, by the method of Levenberg and Marquardt.
func (f fit) refine() fit {
	for round, damping := 0, 1.0; round < 100 && damping < 1e6; round++ {
		j, misses := f.jacobian(), f.misses(nil)
		var normal mat.Dense
		var slope, step mat.VecDense
		normal.Mul(j.T(), j)
		for i := range unknowns {
			normal.Set(i, i, normal.At(i, i)+damping)
		}
		slope.MulVec(j.T(), mat.NewVecDense(len(misses), misses))
		slope.ScaleVec(-1, &slope)
		if step.SolveVec(&normal, &slope) == nil && f.moved(step.RawVector().Data).residual() < f.residual()-1e-12 {
			f, damping = f.moved(step.RawVector().Data), damping/5
		} else {
			damping *= 10
		}
	}
	return f
}
