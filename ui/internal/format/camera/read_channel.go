package camera

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/format/gltf"
)

// How a channel gets from one key to the next.
const (
	stepKeys   = "STEP"
	linearKeys = "LINEAR"
	cubicKeys  = "CUBICSPLINE"
)

const quaternionWidth = 4

type animation struct {
	Name     string
	Channels []struct {
		Sampler gltf.Optional
		Target  struct {
			Node       gltf.Optional
			Path       string
			Extensions struct {
				Pointer struct{ Pointer string } `json:"KHR_animation_pointer"`
			}
		}
	}
	Samplers []sampler
}

type sampler struct {
	Input, Output gltf.Optional
	Interpolation string
}

// driver is what one animation does to one property.
type driver struct {
	animation string
	sampler   *sampler // nil if the file names one that it lacks
}

// findDrivers looks through all the animations. They play together, since Blender writes one for each object.
func (r *reader) findDrivers() {
	r.drivers = map[string][]driver{}
	r.channels = map[string]*channel{}
	for i, a := range r.Animations {
		name := cmp.Or(a.Name, fmt.Sprint("animation ", i+1))
		for _, c := range a.Channels {
			pointer := c.Target.Extensions.Pointer.Pointer
			if c.Target.Node.Given {
				pointer = fmt.Sprintf("/nodes/%d/%s", c.Target.Node.Value, c.Target.Path)
			}
			r.drivers[pointer] = append(r.drivers[pointer], driver{name, gltf.Item(a.Samplers, c.Sampler)})
		}
	}
}

// channel is the keys of one property.
type channel struct {
	times         []float64 // s, at least one
	values        []value   // for each time; or for a cubic, three: the slope before it, the value, and the slope after
	interpolation string
	turns         bool // its values are quaternions
	changes       bool // they are not all the same
}

// channel returns the keys of a property whose values each have some numbers, or nil if it has none.
func (r *reader) channel(pointer string, width int) (*channel, error) {
	drivers := r.drivers[pointer]
	if len(drivers) == 0 || r.channels[pointer] != nil {
		return r.channels[pointer], nil
	}
	first := drivers[0]
	if len(drivers) > 1 {
		r.note("The animation %.63q is played, and not %.63q, which moves the same thing.",
			first.animation, drivers[1].animation)
	}
	c, err := r.readChannel(first.sampler, width)
	if err != nil {
		return nil, fmt.Errorf("the animation %.63q of %s %w", first.animation, pointer, err)
	}
	r.channels[pointer] = c
	return c, nil
}

func (r *reader) readChannel(s *sampler, width int) (*channel, error) {
	if s == nil {
		return nil, gltf.ErrDamaged
	}
	c := &channel{interpolation: cmp.Or(s.Interpolation, linearKeys), turns: width == quaternionWidth}
	valuesInAKey, known := map[string]int{stepKeys: 1, linearKeys: 1, cubicKeys: 3}[c.interpolation]
	if !known {
		return nil, fmt.Errorf("has the interpolation %.20q; glTF has STEP, LINEAR and CUBICSPLINE", c.interpolation)
	}
	times, err := r.readValues(s.Input, 1, maxKeys)
	if err != nil {
		return nil, err
	}
	if c.values, err = r.readValues(s.Output, width, valuesInAKey*maxKeys); err != nil {
		return nil, err
	}
	if len(times) == 0 || len(c.values) != valuesInAKey*len(times) {
		return nil, fmt.Errorf("has %d times and %d values", len(times), len(c.values))
	}
	for i, time := range times {
		if i > 0 && time[0] < times[i-1][0] {
			return nil, fmt.Errorf("runs backwards, from %.6g s to %.6g s", times[i-1][0], time[0])
		}
		if math.Abs(time[0]) > take.Longest {
			return nil, fmt.Errorf("has a key at %.6g s, past the limit of %d hours", time[0], take.Longest/3600)
		}
		c.times = append(c.times, time[0])
		c.changes = c.changes || c.key(i) != c.key(0) || c.hasSlope(i)
	}
	return c, nil
}

// readValues returns those of an accessor, up to a limit. Only quaternions may be whole numbers.
func (r *reader) readValues(accessor gltf.Optional, width, limit int) ([]value, error) {
	a := gltf.Item(r.Accessors, accessor)
	switch {
	case a == nil || a.Type != accessorTypes[width]:
		return nil, gltf.ErrDamaged
	case a.Sparse != nil:
		return nil, errors.New("has a sparse accessor, which cannot be read")
	case int64(a.Count) > int64(limit):
		return nil, fmt.Errorf("has more than the limit of %d keys", maxKeys)
	}
	if err := cmp.Or(r.spend(int(a.Count)), r.fetch(a)); err != nil {
		return nil, err
	}
	sizes := map[uint32]int64{gltf.Float32: 4 * int64(width)}
	if width == quaternionWidth {
		sizes = map[uint32]int64{gltf.Float32: 16, gltf.Int16: 8, gltf.Uint16: 8, gltf.Int8: 4, gltf.Uint8: 4}
	}
	var values []value
	err := r.Each(a, sizes, func(element []byte) {
		var v value
		for i := range width {
			v[i] = a.Number(element[i*len(element)/width:])
		}
		values = append(values, v)
	})
	if err != nil {
		return nil, errors.New("is damaged, or the file is cut off")
	}
	notFinite := func(v value) bool { return !(floats.Norm(v[:], 1) < math.MaxFloat64) }
	if slices.ContainsFunc(values, notFinite) {
		return nil, errors.New("has a value that is not a number")
	}
	return values, nil
}

// key returns the value of the key with an index.
func (c *channel) key(i int) value {
	if c.interpolation == cubicKeys {
		return c.values[3*i+1]
	}
	return c.values[i]
}

func (c *channel) hasSlope(i int) bool {
	return c.interpolation == cubicKeys && (c.values[3*i] != value{} || c.values[3*i+2] != value{})
}

// at returns the value at a time. A quaternion may not be of unit length.
func (c *channel) at(seconds float64) value {
	next := sort.Search(len(c.times), func(i int) bool { return c.times[i] > seconds })
	if next == 0 || next == len(c.times) || c.interpolation == stepKeys {
		return c.key(max(0, next-1))
	}
	from := c.key(next - 1)
	to := c.key(next)
	span := c.times[next] - c.times[next-1]
	t := (seconds - c.times[next-1]) / span
	switch {
	case c.interpolation == cubicKeys: // Hermite's
		leaving := c.values[3*next-1]
		arriving := c.values[3*next]
		eased := t * t * (3 - 2*t)
		return value{}.plus(from, 1-eased).plus(to, eased).
			plus(leaving, span*t*(1-t)*(1-t)).plus(arriving, -span*t*t*(1-t))
	case c.turns:
		return gltf.Quaternion(from.rotation().Unit().Toward(to.rotation().Unit(), t))
	}
	return value{}.plus(from, 1-t).plus(to, t)
}

// plus returns v + times·other.
func (v value) plus(other value, times float64) value {
	for i := range v {
		v[i] += times * other[i]
	}
	return v
}

// steps returns the times at which the value changes at once.
func (c *channel) steps() (times []float64) {
	for i := 1; i < len(c.times); i++ {
		atOnce := c.interpolation == stepKeys || c.times[i] == c.times[i-1]
		sameTurn := c.turns && c.key(i) == value{}.plus(c.key(i-1), -1)
		if atOnce && c.key(i) != c.key(i-1) && !sameTurn {
			times = append(times, c.times[i])
		}
	}
	return times
}
