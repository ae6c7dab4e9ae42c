package mvr

import (
	"archive/zip"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/sim/geom"
	"drone-sim/sim/scene"
)

// addFixture draws every fixture as a plain can, and lists those that may pan and tilt.
func (r *reader) addFixture(e *element, place scene.Transform, of owner) {
	spec := e.find("GDTFSpec").text()
	kind := typeName{spec: cmp.Or(spec, of.name), mode: e.find("GDTFMode").text()}
	if id := e.find("FixtureID").text(); id != "" && id != "0" {
		of.name = id + " " + of.name
	}
	hung := scene.Placing(r3.Vec{Z: -0.22}, geom.Identity(), r3.Vec{X: 0.28, Y: 0.28, Z: 0.44})
	name := r.add(piece{can(), canMaterials(), hung}, place, of)
	index, seen := r.types[kind]
	if !seen {
		index = r.addType(kind)
		r.types[kind] = index
	}
	addresses := r.addresses(e.find("Addresses"))
	r.addPatch(name, addresses, r.footprints[kind])
	if index == noHead {
		r.doubts.add("Skipped the channels of a fixture whose GDTF file has no pan and tilt", name)
		return
	}
	head := Head{
		Type: index, place: place, addresses: addresses,
		invertPan: isTrue(e.find("DMXInvertPan")), invertTilt: isTrue(e.find("DMXInvertTilt")),
	}
	head.Name = name
	t := r.Types[index]
	head = head.With(t)
	_ = r.step(len(head.Levels) / 16) // which a head on two breaks has a copy of
	r.Heads = append(r.Heads, head)
	if !t.Known() {
		r.doubts.add("Choose channels under Heads for a fixture whose GDTF file is a placeholder, or is missing", name)
	} else if len(t.Doubts())+len(head.Notes) > 0 {
		r.doubts.add("Check under Heads what is a guess, or is left out, for a moving head", name)
	}
}

func isTrue(e *element) bool { return strings.EqualFold(e.text(), "true") || e.text() == "1" }

// addresses returns those of a fixture by their break. One that names no break has the next.
func (r *reader) addresses(list *element) map[int]address {
	found := map[int]address{}
	if r.step(list.size()) != nil {
		return found
	}
	for i, e := range list.all("Address") {
		number, err := strconv.Atoi(e.attr("break"))
		if err != nil {
			number = i
		}
		if a := parseAddress(e.text()); a.slot != 0 {
			found[number] = cmp.Or(found[number], a)
		}
	}
	return found
}

// typeName is how a fixture names its type.
type typeName struct{ spec, mode string }

// noHead is the index of a type that cannot pan and tilt.
const noHead = -1

// addType returns the index of a new type.
func (r *reader) addType(kind typeName) int {
	modes := r.modes(r.entry(kind.spec+".gdtf", kind.spec))
	_ = r.step(len(modes))
	mode, found := ChooseMode(modes, kind.mode)
	r.footprints[kind] = mode.Footprint
	t := unknownType(kind.spec, kind.mode)
	switch {
	case mode.Known():
		t = mode.For(t)
	case found && mode.mayMove():
		t.Footprint = mode.Footprint
	case found, len(modes) > 0 && !slices.ContainsFunc(modes, Type.mayMove):
		return noHead
	}
	r.Types = append(r.Types, t)
	return len(r.Types) - 1
}

// mayMove reports whether a mode pans and tilts, or is a placeholder with room for that.
func (t Type) mayMove() bool { return t.Known() || t.blank && t.Footprint != 1 }

// modes returns those of a GDTF file in the archive, or none if it is missing or cannot be read.
func (r *reader) modes(entry *zip.File) []Type {
	modes, known := r.gdtfs[entry]
	if known || entry == nil {
		return modes
	}
	content, err := r.unpack(entry, entryLimit, "a GDTF file")
	if err == nil {
		modes, err = parseGDTF(content, r.budget)
	}
	if err != nil {
		r.doubts.add("Skipped a GDTF file that cannot be read", entry.Name)
	}
	r.gdtfs[entry] = modes
	return modes
}

// ChooseMode returns the mode of a GDTF file that has a name, or else its only one.
func ChooseMode(modes []Type, name string) (mode Type, found bool) {
	if i := slices.IndexFunc(modes, func(t Type) bool { return strings.EqualFold(t.Mode, name) }); i >= 0 {
		return modes[i], true
	}
	if len(modes) != 1 {
		return Type{}, false
	}
	mode = modes[0].Clone()
	if name != "" {
		mode.Notes = append(mode.Notes, fmt.Sprintf("The GDTF file has no mode %q, so its only one is a guess.", name))
	}
	return mode, true
}

// For returns a mode of a GDTF file as the type of some fixtures of a rig.
func (t Type) For(fixtures Type) Type {
	t = t.Clone()
	t.Name = fixtures.Name
	t.Mode = fixtures.Mode
	t.blank = false
	if fixtures.Footprint != 0 && t.Footprint != fixtures.Footprint {
		t.Notes = append(t.Notes,
			fmt.Sprintf("This mode has %d channels, but the rig's has %d.", t.Footprint, fixtures.Footprint))
	}
	return t
}
