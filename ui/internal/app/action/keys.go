package action

import (
	"slices"

	"drone-sim/input"
)

func setKey(r *Runner, _ Args) error      { return r.Editor.SetKey() }
func cut(r *Runner, _ Args) error         { return r.Editor.Cut() }
func retime(r *Runner, _ Args) error      { return r.Editor.Retime() }
func previousKey(r *Runner, _ Args) error { return r.Editor.Step(-1) }
func nextKey(r *Runner, _ Args) error     { return r.Editor.Step(1) }
func tapTempo(r *Runner, _ Args) error    { return r.Editor.Tap() }

// shuttle moves the playhead while its control is held: finely under a light touch, and quickly under a full one.
func shuttle(direction float64) func(r *Runner, travel, seconds float64) error {
	const fastest = 4 // times real time
	return func(r *Runner, travel, seconds float64) error {
		t := r.Transport
		if t.Title() == "" && t.Music == nil {
			return nil
		}
		if err := t.Pause(); err != nil {
			return err
		}
		return t.Seek(t.Time + direction*fastest*travel*travel*seconds)
	}
}

// Hold carries out, for some seconds, the actions that last while a key or a button of a pad is held. The pad may be nil.
func (r *Runner) Hold(keys []input.Key, pad *input.Pad, seconds float64) {
	const keyTravel, slack = 0.5, 0.08 // of a trigger's travel
	for i := range table {
		a := &table[i]
		if a.hold == nil {
			continue
		}
		b := r.Keymap.Binding(a.Name)
		travel := 0.0
		if slices.Contains(keys, b.Key) {
			travel = keyTravel
		}
		if pad != nil && b.Button != input.NoButton && b.Shifted == (pad.Buttons[input.Share] > 0.5) {
			travel = max(travel, pad.Buttons[b.Button])
		}
		if travel > slack {
			r.Report(a.hold(r, travel, seconds))
		}
	}
}
