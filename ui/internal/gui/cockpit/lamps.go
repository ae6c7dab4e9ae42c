package cockpit

import (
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
	name := protocols
	if len(lamps) == 1 && !brief {
		name = func([]dmx.Lamp) string { return lamps[0].String() }
	}
	if len(failing) > 0 {
		bar = append(bar, barLamp{name(failing) + ": " + failing[0].Fault, widget.Bad})
	}
	if len(warning) > 0 {
		bar = append(bar, barLamp{name(warning) + ": " + warning[0].Warning, widget.Amber})
	}
	if len(well) > 0 {
		bar = append(bar, barLamp{fmt.Sprintf("%s · %.0f Hz", name(well), well[0].Rate), widget.Good})
	}
	return bar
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

// drawLamps leaves some room for each lamp, however long the text of the one before is.
func (c *Cockpit) drawLamps(row render.Rect, bar []barLamp) {
	const discWidth, gap, leastWidth = 20, 14, 110
	width := func(lamp barLamp) float64 { return discWidth + c.Width(lamp.text, render.Body) + gap }
	for i, lamp := range bar {
		room := row.W
		for _, later := range bar[i+1:] {
			room -= min(width(later), max(leastWidth, row.W/3))
		}
		area := row.CutLeft(min(width(lamp), max(room, discWidth)))
		centre := area.CutLeft(discWidth).Centre().Add(-2, 0)
		c.Disc(centre, 7, lamp.colour.Fade(0.2))
		c.Disc(centre, 4, lamp.colour)
		ink := lamp.colour
		if ink == widget.Good {
			ink = widget.Ink
		}
		c.Say(area, lamp.text, render.Body, render.Left, ink)
	}
}
