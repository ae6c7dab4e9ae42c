package airsim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// cine is a camera as a film crew describes it. The zero value is Unreal's usual one.
type cine struct {
	back  filmback
	glass glass
}

func (c cine) filmback() filmback { return cmp.Or(c.back, filmbacks[0]) }
func (c cine) lens() glass        { return cmp.Or(c.glass, glasses[0]) }

// filmback is a size of sensor, in millimetres.
type filmback struct {
	name          string // none if it is no preset
	width, height float64
}

// glass is a range of focal lengths, in millimetres.
type glass struct {
	name              string
	shortest, longest float64
}

// The presets have the names that they have in Unreal.
var (
	filmbacks = []filmback{
		{"16:9 Digital Film", 23.76, 13.365},
		{"16:9 Film", 24, 13.5},
		{"16:9 DSLR", 36, 20.25},
		{"Super 8mm", 5.79, 4.01},
		{"Super 16mm", 12.52, 7.58},
		{"Super 35mm", 24.89, 18.66},
		{"35mm Academy", 21.946, 16.002},
		{"35mm Full Aperture", 24.892, 18.9121},
		{"35mm VistaVision", 37.719, 25.146},
		{"IMAX 70mm", 70.41, 56.63},
		{"APS-C (Canon)", 22.2, 14.8},
		{"Full Frame DSLR", 36, 24},
		{"Micro Four Thirds", 17.3, 13},
	}
	glasses = []glass{
		{"Universal Zoom", 4, 1000},
		{"12mm Prime f/2.8", 12, 12},
		{"30mm Prime f/1.4", 30, 30},
		{"50mm Prime f/1.8", 50, 50},
		{"85mm Prime f/1.8", 85, 85},
		{"105mm Prime f/2", 105, 105},
		{"200mm Prime f/2", 200, 200},
		{"24-70mm Zoom f/2.8", 24, 70},
		{"70-200mm Zoom f/2.8", 70, 200},
	}
)

// String has AirSim's layout, from which scripts cut the numbers.
func (f filmback) String() string {
	return fmt.Sprintf("Name: %s;\n\t Sensor Width: %.6g; \t Sensor Height: %.6g\n\t Sensor Aspect Ratio: %.6g",
		f.name, f.width, f.height, f.width/f.height)
}

// String has AirSim's layout, without the lines on depth of field.
func (g glass) String() string {
	return fmt.Sprintf("Name: %s;\n\t MinFocalLength: %.6g; \t MaxFocalLength: %.6g\n", g.name, g.shortest, g.longest)
}

func (f filmback) title() string { return f.name }
func (g glass) title() string    { return g.name }

type preset interface {
	fmt.Stringer
	title() string
}

func listPresets[T preset](presets []T, text func(T) string) (list []string) {
	for _, p := range presets {
		list = append(list, text(p))
	}
	return list
}

// findPreset takes a name, or a whole item of the list that a script was given.
func findPreset[T preset](presets []T, name string) (found T, err error) {
	i := slices.IndexFunc(presets, func(p T) bool { return strings.EqualFold(name, p.title()) || name == p.String() })
	if i < 0 {
		names := strings.Join(listPresets(presets, T.title), ", ")
		return found, fmt.Errorf("there is no preset named %.60q; use one of %s", name, names)
	}
	return presets[i], nil
}
