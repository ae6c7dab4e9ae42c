package show

import (
	"slices"

	"drone-sim/sim/sequence"
)

// UndoSteps is how many edits can be undone.
const UndoSteps = 300

// History is a show after each of its edits. The shows in it never change, so a pointer to one stands for one
// state of the document.
type History struct {
	steps     []step
	current   int
	dragging  bool   // the current step may still be replaced
	gathering string // see [History.Gather]
}

type step struct {
	name string // of the edit that led here
	show *Show
}

// NewHistory returns a history with nothing to undo.
func NewHistory(s *Show) History { return History{steps: []step{{show: s}}} }

// Show returns the present show.
func (h *History) Show() *Show { return h.steps[h.current].show }

// Add makes an edited show the present one, and forgets what could be redone.
func (h *History) Add(name string, s *Show) {
	h.steps = slices.Delete(h.steps, h.current+1, len(h.steps))
	if h.gathering != "" {
		name = h.gathering
		if h.dragging || h.steps[h.current].name == name {
			h.steps[h.current].show = s
			return
		}
	}
	h.EndDrag()
	h.steps = append(h.steps, step{name, s})
	h.steps = slices.Delete(h.steps, 0, max(0, len(h.steps)-1-UndoSteps))
	h.current = len(h.steps) - 1
}

// Gather gives one name to all that edits adds, and joins it to the present step if that has the name too. It also
// joins a drag that is under way, which would otherwise fall into many steps.
func (h *History) Gather(name string, edits func()) {
	h.gathering = name
	edits()
	h.gathering = ""
}

// Drag is [History.Add] for an edit that goes on. All that have one name make one step, until [History.EndDrag].
func (h *History) Drag(name string, s *Show) {
	if h.dragging && h.steps[h.current].name == name {
		h.steps[h.current].show = s
		return
	}
	h.Add(name, s)
	h.dragging = true
}

// EndDrag ends the step of a drag. One that came back to its start leaves no step.
func (h *History) EndDrag() {
	if h.dragging && Equal(h.Show(), h.steps[h.current-1].show) {
		h.steps = slices.Delete(h.steps, h.current, h.current+1)
		h.current--
	}
	h.dragging = false
}

// Previous returns the name of the edit that can be undone, and the show before it. That is nil if there is none.
func (h *History) Previous() (name string, s *Show) {
	if h.current == 0 {
		return "", nil
	}
	return h.steps[h.current].name, h.steps[h.current-1].show
}

// Next returns the name of the edit that can be redone, and the show after it. That is nil if there is none.
func (h *History) Next() (name string, s *Show) {
	if h.current+1 == len(h.steps) {
		return "", nil
	}
	next := h.steps[h.current+1]
	return next.name, next.show
}

// Back makes the previous show the present one. There must be one.
func (h *History) Back() {
	h.dragging = false
	h.current--
}

// Forward makes the next show the present one. There must be one.
func (h *History) Forward() { h.current++ }

// Rewrite changes every step, for what undo must not take back. The function gets a shallow copy, so it must
// replace a list instead of changing it.
func (h *History) Rewrite(change func(*Show)) {
	for i, step := range h.steps {
		changed := *step.show
		change(&changed)
		h.steps[i].show = &changed
	}
}

// Differs is the opposite of [Equal] for whole shows. It is quick for those that differ in a key, as during a drag.
func (s *Show) Differs(other *Show) bool {
	sameKeys := func(a, b sequence.Shot) bool { return slices.Equal(a.Keys, b.Keys) }
	sameShots := func(a, b sequence.Sequence) bool { return slices.EqualFunc(a.Shots, b.Shots, sameKeys) }
	return !slices.EqualFunc(s.Sequences, other.Sequences, sameShots) || !Equal(s, other)
}

// Share uses the long lists of another show where they are the same, so that a step costs only what it changed.
func (s *Show) Share(other *Show) {
	shareList(&s.Scene.Objects, other.Scene.Objects)
	shareList(&s.Fleet.Drones, other.Fleet.Drones)
	shareList(&s.Output.Heads, other.Output.Heads)
	shareList(&s.Sensors, other.Sensors)
	shareList(&s.Layers, other.Layers)
	for i := range s.Sequences {
		if same := other.Sequence(s.Sequences[i].Name); same != nil {
			shareShots(s.Sequences[i].Shots, same.Shots)
		}
	}
}

func shareShots(shots, others []sequence.Shot) {
	for i := range min(len(shots), len(others)) {
		if slices.Equal(shots[i].Keys, others[i].Keys) {
			shots[i].Keys = others[i].Keys
		}
	}
}

func shareList[T any](list *[]T, other []T) {
	if Equal(*list, other) {
		*list = other
	}
}
