package cockpit

import (
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/gui/widget"
)

// describePerformanceExports offers each kind of file for the take or the sequence that is loaded. One with a form
// is offered without, since that form says what to do.
func (c *Cockpit) describePerformanceExports(m *widget.Menu, free bool) {
	loaded := c.session.Transport.Title() != ""
	for _, kind := range export.Kinds {
		if m.Item("Export a "+kind.About+"…", "", free && (loaded || kind.HasForm())) {
			c.context.Export(kind)
		}
	}
}
