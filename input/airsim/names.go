package airsim

import (
	"slices"
	"strings"

	"drone-sim/sim/scene"
	"drone-sim/sim/sensor"
)

// named finds a thing by its name, or else by either spelling of that in any letter case.
func (all inventory) named(name string) (scene.Body, bool) {
	for _, fits := range []func(scene.Body) bool{
		func(b scene.Body) bool { return b.Name == name },
		func(b scene.Body) bool { return strings.EqualFold(b.Name, name) },
		func(b scene.Body) bool { return strings.EqualFold(sensor.EngineName(b.Name), name) },
	} {
		if i := slices.IndexFunc(all.things, fits); i >= 0 {
			return all.things[i], true
		}
	}
	return scene.Body{}, false
}

// listedName returns the name that lists give for any spelling of it. A pattern stays as it is.
func (all inventory) listedName(name string, isPattern bool) string {
	if isPattern {
		return name
	}
	if b, known := all.named(name); known {
		return b.Name
	}
	return name
}

// matcher returns a test of names: for one name, or for a regular expression, which may fit either spelling.
func matcher(name string, isPattern bool) (func(string) bool, error) {
	if !isPattern {
		return func(other string) bool { return strings.EqualFold(name, other) }, nil
	}
	pattern, err := sensor.WholeName(name)
	if err != nil {
		return nil, err
	}
	return func(other string) bool {
		return pattern.MatchString(other) || pattern.MatchString(sensor.EngineName(other))
	}, nil
}
