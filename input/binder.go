package input

import (
	"errors"
	"math"
	"slices"

	"drone-sim/sim/geom"
)

// minTravel is the least that a raw axis must move, of its range of 2, to be taken for a stick.
const minTravel = 0.15

// Binder finds a pad's axes, their directions and their ranges by watching a person move them.
type Binder struct {
	mapping  Mapping
	function Function // being bound; -1 while the rest position is taken
	rest     []float64
	sweeps   []sweep
}

// sweep is what one raw axis did during one step.
type sweep struct {
	low, high float64
	first     float64 // how it first left its rest; 0 until it has
}

// NewBinder begins to bind the sticks of a mapping.
func NewBinder(m Mapping) *Binder { return &Binder{mapping: m, function: -1} }

// Step returns the number of this step, counted from 1, and of all.
func (b *Binder) Step() (step, steps int) { return int(b.function) + 2, int(functions) + 1 }

// Prompt returns what the person should do before [Binder.Next].
func (b *Binder) Prompt() string {
	return [...]string{
		"Let go of the sticks. Put a throttle that does not spring back at the bottom.",
		"Move the YAW stick fully right, then fully left, and let go.",
		"Move the THROTTLE fully up, then fully down, and let go.",
		"Move the ROLL stick fully right, then fully left, and let go.",
		"Move the PITCH stick fully forward, then fully back, and let go.",
	}[min(b.function, functions-1)+1]
}

// Watch notes the raw axes at one tick.
func (b *Binder) Watch(axes []float64) {
	if b.function < 0 {
		b.rest = b.rest[:0]
		for _, value := range axes {
			b.rest = append(b.rest, geom.Clamp(value, -1, 1))
		}
		return
	}
	for i := range min(len(axes), len(b.sweeps)) {
		s, value := &b.sweeps[i], geom.Clamp(axes[i], -1, 1)
		s.low, s.high = min(s.low, value), max(s.high, value)
		if s.first == 0 && math.Abs(value-b.rest[i]) > minTravel {
			s.first = value - b.rest[i]
		}
	}
}

// Next ends the step, and returns the mapping once the last has ended. On an error the step is repeated.
func (b *Binder) Next() (*Mapping, error) {
	if 0 <= b.function && b.function < functions {
		if err := b.bind(); err != nil {
			return nil, err
		}
	}
	b.function, b.sweeps = b.function+1, b.sweeps[:0]
	for _, rest := range b.rest {
		b.sweeps = append(b.sweeps, sweep{low: rest, high: rest})
	}
	if b.function < functions {
		return nil, nil
	}
	return &b.mapping, nil
}

// bind gives the function the free axis that moved most.
func (b *Binder) bind() error {
	var taken []int
	for f := range b.function {
		taken = append(taken, b.mapping.Axis(f).Raw-1)
	}
	best, travel := -1, 0.0
	for i, s := range b.sweeps {
		if s.first != 0 && s.high-s.low > travel && !slices.Contains(taken, i) {
			best, travel = i, s.high-s.low
		}
	}
	if best < 0 {
		return errors.New("no free axis has moved")
	}
	s := b.sweeps[best]
	axis := Axis{Raw: best + 1, Low: s.low, Centre: b.rest[best], High: s.high, Invert: s.first < 0}
	if b.function == Throttle {
		b.mapping.HeldThrottle = min(axis.Centre-s.low, s.high-axis.Centre) < travel/5
		if b.mapping.HeldThrottle {
			axis.Centre = (s.low + s.high) / 2
		}
	}
	*b.mapping.Axis(b.function) = axis
	return nil
}
