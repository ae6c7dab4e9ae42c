package panel

import (
	"fmt"
	"slices"

	"drone-sim/sim/sequence"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/editor"
	"drone-sim/ui/internal/format/text"
	"drone-sim/ui/internal/gui/widget"
)

var sequenceLimits = sequence.SettingLimits()

// Shots lists the show's sequences, and has every value of the one that is open.
type Shots struct{ sequences, shot, marker widget.List }

// Title names the panel.
func (*Shots) Title() string { return "Shots" }

func (p *Shots) describe(f *widget.Form, c *Context) {
	row := f.ButtonRow(2)
	if row.Button("Set a key") {
		c.press(action.SetKey)
	}
	if row.Button("Cut to a new shot") {
		c.press(action.Cut)
	}
	open := c.Editor.Sequence()
	if open == nil {
		f.Note("Fly to a framing and set a key, then fly to the next. Or fly a take, and make it editable under Takes.")
		f.Heading("All sequences")
	}
	if open == nil || f.Item(&p.sequences, 0, "All sequences", open.Name+" is open") {
		p.describeSequences(f, c)
	}
	if open == nil || open != c.Editor.Sequence() { // the list may have opened one that the draft does not have yet
		return
	}
	q := c.draft.Sequence(open.Name)
	f.Within("key", func() { describeSelection(f, c, q) })
	describeFlaws(f, c)
	f.Within("shot", func() { p.describeShots(f, c, q) })
	f.Within("marker", func() { p.describeMarkers(f, c, q) })
	f.Within("sequence", func() { describeSequence(f, c, q) })
	describeExports(f, c)
}

func (p *Shots) describeShots(f *widget.Form, c *Context, q *sequence.Sequence) {
	if len(q.Shots) > 0 {
		f.Heading("Shots")
	}
	for i := range indexes(&q.Shots) {
		shot := &q.Shots[i]
		name := editor.ShotName(q, i)
		detail := text.Clock(shot.Start()) + " · " + counted(len(shot.Keys), "key")
		if !f.Item(&p.shot, i, name, detail) {
			continue
		}
		c.about(f, name, func() {
			f.Entry("Shot name", &shot.Name, name)
			widget.Choice(f, "Mount", &shot.Mount, sequence.Mounts())
		})
		row := f.ButtonRow(2)
		if row.Button("Go to it") {
			c.Editor.Select(editor.Ref{Shot: i})
			c.press(action.Seek, shot.Start())
		}
		if row.Button("Delete the shot") {
			c.name("Delete " + name)
			q.Shots = slices.Delete(q.Shots, i, i+1)
			c.Editor.Select()
			p.shot = widget.List{}
		}
	}
}

func (p *Shots) describeMarkers(f *widget.Form, c *Context, q *sequence.Sequence) {
	if len(q.Markers) > 0 {
		f.Heading("Markers")
	}
	for i := range indexes(&q.Markers) {
		marker := &q.Markers[i]
		title := editor.MarkerName(q, i)
		if !f.Item(&p.marker, i, title, text.Clock(marker.Time)) {
			continue
		}
		c.about(f, title, func() {
			f.Entry("Marker name", &marker.Name, title)
			widget.Field(f, "Marker time", &marker.Time, sequenceLimits.Time)
		})
		row := f.ButtonRow(2)
		if row.Button("Go to it") {
			c.press(action.Seek, marker.Time)
		}
		if row.Button("Delete the marker") {
			c.name("Delete " + title)
			q.Markers = slices.Delete(q.Markers, i, i+1)
			p.marker = widget.List{}
		}
	}
}

func describeSequence(f *widget.Form, c *Context, q *sequence.Sequence) {
	f.Heading("This sequence")
	if name := q.Name; f.Entry("Name", &name, "") {
		c.name("Rename " + q.Name)
		c.draft.RenameSequence(q.Name, name)
	}
	c.about(f, q.Name, func() {
		if drones := max(len(c.Snapshot.Drones), q.Drone); drones > 1 {
			widget.Field(f, "Drone", &q.Drone, setting.Range{Min: 1, Max: float64(drones)})
		}
		f.Note("Without music, new keys are timed for you, within these limits.")
		f.Range("Top speed", &q.Speed, limits.Speed)
		f.Range("Acceleration", &q.Acceleration, sequenceLimits.Acceleration)
		f.Range("Turn", &q.Turn, sequenceLimits.Turn)
	})
	describeRange(f, c)
	row := f.ButtonRow(2)
	if row.Button("Duplicate") {
		f.Refuse(c.Editor.Add("Duplicate "+q.Name, q.Clone()))
	}
	if row.ConfirmButton("Delete") {
		c.name("Delete " + q.Name)
		index := c.draft.SequenceIndex(q.Name)
		c.draft.Sequences = slices.Delete(c.draft.Sequences, index, index+1)
	}
}

// describeSequences lists them. A choice folds the list into its row, to leave room for the keys.
func (p *Shots) describeSequences(f *widget.Form, c *Context) {
	for i := range c.Document.Show().Sequences {
		q := &c.Document.Show().Sequences[i]
		detail := text.Clock(q.End()) + " · " + counted(len(q.Shots), "shot")
		if f.Listing(q.Name, detail, c.Editor.Sequence() == q) {
			f.Refuse(c.Editor.Open(q.Name))
			p.sequences = widget.List{}
		}
	}
	if f.Push("New sequence") {
		f.Refuse(c.Editor.Add("New sequence", c.Editor.Blank()))
		p.sequences = widget.List{}
	}
}

// counted returns "1 key" or "2 keys".
func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
