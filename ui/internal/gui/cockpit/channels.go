package cockpit

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"drone-sim/dmx"
	"drone-sim/render"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// sourceTitles say what a channel carries. A receiver's own name for the channel may say something else.
var sourceTitles = map[dmx.Source]string{
	dmx.SourceX: "Across", dmx.SourceY: "Depth", dmx.SourceZ: "Height",
	dmx.SourceStageRoll: "Roll",
	dmx.SourceFOV:       "Lens", dmx.SourceVerticalFOV: "Vertical lens",
	dmx.SourceLookX: "Look X", dmx.SourceLookY: "Look Y", dmx.SourceLookZ: "Look Z",
}

func sourceTitle(source dmx.Source) string {
	words := strings.ReplaceAll(string(source), "_", " ")
	return cmp.Or(sourceTitles[source], strings.TrimSuffix(text.Sentence(words), "."))
}

// drawChannels draws as many channels as fit, as a receiver decodes them.
func (c *Cockpit) drawChannels(row render.Rect) {
	const narrowest, widest, gap = 88, 170, 4
	readings := c.session.Output.Status.Readings
	if fit := int(row.W / narrowest); len(readings) > fit {
		c.Say(row.CutRight(narrowest), fmt.Sprint(len(readings)-fit+1, " more"), render.Small, render.Centre, widget.Dim)
		readings = readings[:max(0, fit-1)]
	}
	row = row.Inset(max(0, row.W-widest*float64(len(readings)))/2, 0)
	for i, r := range readings {
		c.drawChannel(row.Column(i, len(readings), gap), r)
	}
}

// drawChannel leads with what the channel carries. Beneath are its name in the patch and its word.
func (c *Cockpit) drawChannel(cell render.Rect, r dmx.Reading) {
	ink := widget.Ink
	smallInk := widget.Dim
	if sending := len(c.session.Output.Status.Lamps) > 0; !sending {
		ink = widget.Dim
		smallInk = widget.Faint
	}
	c.Rounded(cell, 4, widget.Well)
	cell = cell.Inset(6, 4)
	c.Meter(cell.CutBottom(4).Top(2), 0, float64(r.Word)/float64(r.Channel.Top()), widget.Accent)

	title := cell.CutTop(17)
	slots := text.Slots(r.Slot, r.Channel.Bits/8)
	name := sourceTitle(r.Channel.Source)
	if width := c.Width(slots, render.Small); c.Width(name+" ", render.Strong)+width <= title.W {
		c.Say(title.CutRight(width), slots, render.Small, render.Right, widget.Faint)
	}
	c.Say(title, name, render.Strong, render.Left, ink)
	c.Say(cell.CutTop(17), readingValue(r), render.Body, render.Left, ink)

	patch := cell.CutTop(14)
	word := strconv.Itoa(r.Word)
	c.Say(patch.CutRight(c.Width(word, render.Small)), word, render.Small, render.Right, smallInk)
	c.Say(patch, "as "+r.Channel.Label(), render.Small, render.Left, smallInk)
}

func readingValue(r dmx.Reading) string {
	unit := r.Channel.Source.Unit()
	if strings.HasPrefix(unit, "m") {
		return text.Fixed(r.Value, 2) + " " + unit
	}
	return text.Fixed(r.Value, 1) + unit
}
