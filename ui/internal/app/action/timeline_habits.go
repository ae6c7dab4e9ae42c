package action

import (
	"slices"

	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/ruler"
	"drone-sim/ui/internal/app/store"
)

var habitsFile = store.File[habits]{Name: "timeline.toml", Title: "drone-sim timeline"}

// habits are the timeline's settings that last from one start to the next. Ripple does not, since it moves keys
// that may be out of sight.
type habits struct {
	Snap string `toml:"snap" comment:"off, beat or bar"`
	Unit string `toml:"unit" comment:"seconds, timecode or bars"`
}

// The words of the file, by [ruler.Snap] and [ruler.Unit].
var (
	snapWords = []string{ruler.SnapOff: "off", ruler.SnapBeat: "beat", ruler.SnapBar: "bar"}
	unitWords = []string{ruler.Seconds: "seconds", ruler.Timecode: "timecode", ruler.BarsAndBeats: "bars"}
)

// Validate returns a [setting.Error] for the first word that is not known.
func (h habits) Validate() error {
	if err := setting.OneOf("snap", h.Snap, snapWords); err != nil {
		return err
	}
	return setting.OneOf("unit", h.Unit, unitWords)
}

func (r *Runner) recallHabits() {
	if h, found := habitsFile.Load(r.Store); found {
		r.Editor.Snap = ruler.Snap(slices.Index(snapWords, h.Snap))
		r.Editor.Unit = ruler.Unit(slices.Index(unitWords, h.Unit))
	}
}

// remembered returns an action that also keeps the habits.
func remembered(do func(*Runner, Args) error) func(*Runner, Args) error {
	return func(r *Runner, args Args) error {
		if err := do(r, args); err != nil {
			return err
		}
		habitsFile.Keep(r.Store, habits{Snap: snapWords[r.Editor.Snap], Unit: unitWords[r.Editor.Unit]})
		return nil
	}
}
