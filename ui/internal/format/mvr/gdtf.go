package mvr

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"drone-sim/dmx"
	"drone-sim/sim/files"
)

// LoadGDTF reads a fixture's file, and returns its modes that pan and tilt. There is at least one.
func LoadGDTF(path string) ([]Type, error) {
	content, err := files.Read(path, entryLimit)
	if err != nil {
		return nil, err
	}
	modes, err := parseGDTF(content, &budget{unpackLimit: fileLimit})
	modes = slices.DeleteFunc(modes, func(t Type) bool { return !t.Known() })
	if err == nil && len(modes) == 0 {
		err = errors.New("has no mode with channels for pan and tilt")
	}
	if err != nil {
		return nil, &files.Error{Path: path, Problem: err.Error()}
	}
	return modes, nil
}

func parseGDTF(content []byte, b *budget) ([]Type, error) {
	zipped, err := openArchive(content, b)
	if err != nil {
		return nil, err
	}
	root, err := zipped.document("description.xml")
	if err != nil {
		return nil, err
	}
	geometries := root.find("FixtureType", "Geometries")
	var modes []Type
	for _, mode := range root.find("FixtureType", "DMXModes").all("DMXMode") {
		const modeCost = 100 // steps
		if b.step(modeCost+geometries.size()) != nil {
			break
		}
		body := newBody(geometries, mode.attr("Geometry"), b)
		modes = append(modes, readMode(mode, body))
	}
	return modes, b.err
}

// patched is a channel at its slots, for one part of the fixture.
type patched struct {
	*channel
	part     *part
	dmxBreak int    // from 0, as a rig counts
	slots    [2]int // coarse and fine
}

// noFunction matches the attributes that programs give to channels about which they know nothing.
var noFunction = regexp.MustCompile(`(?i)^(Dimmer\d*|Dummy\d*|NoFeature|)$`)

func readMode(mode *element, body *body) Type {
	t := unknownType("", mode.attr("Name"))
	t.blank = true
	var all []patched
	lastSlots := map[int]int{} // by break
	for _, e := range mode.find("DMXChannels").all("DMXChannel") {
		c := readChannel(e)
		parts := body.named(e.attr("Geometry"))
		if len(c.offsets) == 0 || body.step(len(parts)) != nil {
			continue
		}
		t.blank = t.blank && noFunction.MatchString(c.attribute)
		for _, part := range parts {
			dmxBreak, shift := part.patch(e.attr("DMXBreak"))
			lastSlots[dmxBreak] = max(lastSlots[dmxBreak], slices.Max(c.offsets)+shift)
			var slots [2]int
			copy(slots[:], c.offsets)
			slots = shifted(slots, shift)
			if max(slots[0], slots[1]) <= universeSize {
				all = append(all, patched{c, part, dmxBreak, slots})
			}
		}
	}
	for _, last := range lastSlots {
		t.Footprint += last
	}
	pan := slices.IndexFunc(all, func(p patched) bool { return p.pan != nil })
	tilt := slices.IndexFunc(all, func(p patched) bool { return p.tilt != nil })
	if pan < 0 || tilt < 0 || pan == tilt {
		return t
	}
	t.Pan = all[pan].axis(*all[pan].pan, t.Pan.Range)
	t.Tilt = all[tilt].axis(*all[tilt].tilt, t.Tilt.Range)
	t.placeAxes(all[pan].part, all[tilt].part, body)
	t.holdOthers(all)
	return t
}

// axis returns pan or tilt on this channel. The usual range stands in for one that the file leaves out.
func (p patched) axis(a Axis, usual [2]float64) Axis {
	const least, most = 10, 720 // degrees; a file that gives no travel has 0 and 1
	a.Channels = p.slots
	a.Break = p.dmxBreak
	plausible := math.Abs(a.Range[1]-a.Range[0]) > least && max(math.Abs(a.Range[0]), math.Abs(a.Range[1])) <= most
	if !plausible {
		a.Range = usual
		a.Guessed = true
	}
	return a
}

// holdOthers keeps every channel but pan and tilt at its level, so that the light is on.
func (t *Type) holdOthers(all []patched) {
	taken := map[int]bool{t.Pan.Channels[0]: true, t.Pan.Channels[1]: true}
	if t.Tilt.Break == t.Pan.Break {
		taken[t.Tilt.Channels[0]] = true
		taken[t.Tilt.Channels[1]] = true
	}
	for _, p := range all {
		isAxis := p.drives(t.Pan) || p.drives(t.Tilt)
		if !isAxis && (p.pan != nil || p.tilt != nil) {
			t.note("The fixture has several pan or tilt channels. Only the first of each follows.")
		}
		switch {
		case isAxis || !p.held:
		case p.dmxBreak != t.Pan.Break:
			t.note("Channels on another DMX break than pan are not driven, so the light may stay dark.")
		case !taken[p.slots[0]]:
			taken[p.slots[0]] = true
			t.Levels = append(t.Levels, dmx.Level{Channel: p.slots[0], Value: p.level})
		}
	}
}

func (p patched) drives(a Axis) bool { return p.dmxBreak == a.Break && p.slots == a.Channels }

func (t *Type) note(sentence string) {
	if !slices.Contains(t.Notes, sentence) {
		t.Notes = append(t.Notes, sentence)
	}
}

// patch returns the break of a channel of the part, from 0, and how many slots its reference moves it along.
func (p *part) patch(dmxBreak string) (number, shift int) {
	var chosen referenceBreak
	if strings.EqualFold(dmxBreak, "Overwrite") {
		chosen = p.breaks.last
	} else {
		chosen.number = breakNumber(dmxBreak)
		chosen.shift = p.breaks.shifts[chosen.number]
	}
	return chosen.number, chosen.shift
}

// breakNumber turns a GDTF file's number, which counts from 1, into a rig's.
func breakNumber(text string) int {
	number, _ := strconv.Atoi(cmp.Or(text, "1"))
	return max(number, 1) - 1
}
