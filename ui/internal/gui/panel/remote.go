package panel

import (
	"fmt"

	"drone-sim/render"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

// Remote lets other programs run the show over OSC, and shows what they last sent.
type Remote struct{}

// Title names the panel.
func (*Remote) Title() string { return "Remote" }

func (*Remote) describe(f *widget.Form, c *Context) {
	remote := &c.draft.Remote
	f.Heading("OSC in")
	f.Toggle("Other programs run the show over OSC", &remote.OSC)
	f.Entry("Listen on", &remote.Listen, "")
	f.Note("A UDP port. 127.0.0.1 is for this computer alone, and 0.0.0.0 for every network.")
	if !remote.OSC {
		return
	}
	osc := &c.OSC
	if osc.Port.Fault != nil {
		f.Write(text.Sentence(osc.Port.Fault.Error())+" Retrying.", render.Small, widget.Bad)
	}
	if osc.Port.Warning != "" {
		f.Warning(osc.Port.Warning)
	}
	f.Heading("Last heard")
	describeReport(f, osc.Heard, widget.Good)
	f.Heading("Last refused")
	describeReport(f, osc.Refused, widget.Bad)
	if osc.Refusals > 1 {
		f.Note("%d have been refused.", osc.Refusals)
	}
	f.Heading("Addresses")
	for _, a := range action.FromOutside() {
		f.Note("%s%s %s", action.Prefix, a.Name, a.Usage())
	}
}

func describeReport(f *widget.Form, report action.Report, colour render.Colour) {
	if report.Text == "" {
		f.Note("Nothing yet.")
		return
	}
	f.Write(fmt.Sprint(report.Time.Format("15:04:05"), "  ", report.Text), render.Small, colour)
}
