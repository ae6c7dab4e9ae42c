package cockpit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"drone-sim/dmx"
	"drone-sim/render"
	"drone-sim/ui/internal/gui/widget"
)

// barLamp is one lamp of the bar, which may stand for several outputs.
type barLamp struct {
	text   string
	colour render.Colour
}

// barLamps returns at most three lamps, however many outputs there are: one for those that fail, one for those that
// warn, and one for the rest. With brief set, a lone output is known by its protocol alone.
func barLamps(lamps []dmx.Lamp, brief bool) (bar []barLamp) {
	if len(lamps) == 0 {
		return []barLamp{{"Off: nothing is sent", widget.Amber}}
	}
	name := protocols
	if len(lamps) == 1 && !brief {
		name = func([]dmx.Lamp) string { return lamps[0].String() }
	}
	var failing, warning, well []dmx.Lamp
	for _, lamp := range lamps {
		switch {
		case lamp.Fault != "":
			failing = append(failing, lamp)
		case lamp.Warning != "":
			warning = append(warning, lamp)
		default:
			well = append(well, lamp)
		}
	}
	if len(failing) > 0 {
		bar = append(bar, barLamp{describeTrouble(failing, name), widget.Bad})
	}
	if len(warning) > 0 {
		bar = append(bar, barLamp{describeTrouble(warning, name), widget.Amber})
	}
	if len(well) > 0 {
		bar = append(bar, barLamp{fmt.Sprintf("%s · %.0f Hz", name(well), well[0].Rate), widget.Good})
	}
	return bar
}

// describeTrouble gives the first lamp's trouble, names those that share it, and counts the others.
func describeTrouble(lamps []dmx.Lamp, name func([]dmx.Lamp) string) string {
	trouble := func(lamp dmx.Lamp) string { return cmp.Or(lamp.Fault, lamp.Warning) }
	first := trouble(lamps[0])
	alike := slices.DeleteFunc(slices.Clone(lamps), func(lamp dmx.Lamp) bool { return trouble(lamp) != first })
	if others := len(lamps) - len(alike); others > 0 {
		return fmt.Sprintf("%s (+%d): %s", name(alike), others, first)
	}
	return name(alike) + ": " + first
}

// protocols names the outputs of some lamps: "sACN, PSN", or "sACN and 6 more".
func protocols(lamps []dmx.Lamp) string {
	const mostNames = 3
	var names []string
	for _, lamp := range lamps {
		names = append(names, string(lamp.Protocol))
	}
	names = slices.Compact(names)
	if len(names) > mostNames {
		return fmt.Sprintf("%s and %d more", names[0], len(names)-1)
	}
	return strings.Join(names, ", ")
}

// drawLamps leaves each lamp its share of the row, however long the text of the one before is.
func (c *Cockpit) drawLamps(row render.Rect, bar []barLamp) {
	const discWidth, gap = 20, 14
	share := row.W / float64(len(bar))
	width := func(lamp barLamp) float64 { return discWidth + c.Width(lamp.text, render.Body) + gap }
	for i, lamp := range bar {
		room := row.W
		for _, later := range bar[i+1:] {
			room -= min(width(later), share)
		}
		area := row.CutLeft(min(width(lamp), max(room, discWidth)))
		centre := area.CutLeft(discWidth).Centre().Add(-2, 0)
		c.Disc(centre, 7, lamp.colour.Fade(0.2))
		c.Disc(centre, 4, lamp.colour)
		ink := lamp.colour
		if ink == widget.Good {
			ink = widget.Ink
		}
		area.CutRight(gap / 2)
		c.Say(area, lamp.text, render.Body, render.Left, ink)
	}
}
