package document

import (
	"strings"

	"drone-sim/ui/internal/app/show"
)

// watchRanges notices an edit that moved the DMX ranges by changing the stage. A visualizer that still has the
// old ones would put the camera in the wrong place.
func (d *Document) watchRanges(before *show.Show) {
	now := d.Show()
	if !show.Equal(now.Output.Profile, before.Output.Profile) {
		d.oldStage = nil // the ranges have been chosen anew
		return
	}
	if now.Stage.Box() == before.Stage.Box() {
		return
	}
	if d.oldStage == nil {
		d.oldStage = new(before.Stage.Box())
	}
	if moved := d.MovedRanges(); moved != "" {
		d.host.Notices.Log("The DMX ranges have moved with the stage. %s", moved)
	} else {
		d.oldStage = nil
	}
}

// MovedRanges says which DMX ranges have moved with the stage, until they are accepted or the old ones are kept.
func (d *Document) MovedRanges() string {
	if d.oldStage == nil {
		return ""
	}
	moved := d.Show().MovedRanges(*d.oldStage)
	if len(moved) == 0 {
		return ""
	}
	return strings.Join(moved, ". ") + "."
}

// AcceptRanges takes the ranges as they are now.
func (d *Document) AcceptRanges() { d.oldStage = nil }

// KeepRanges gives the channels the ranges that they had before the stage changed.
func (d *Document) KeepRanges() error {
	if d.oldStage == nil {
		return nil
	}
	oldStage := *d.oldStage
	return d.Edit("Keep the old ranges", func(s *show.Show) { s.KeepRanges(oldStage) })
}
