package show

import "testing"

func TestAHistoryForgetsItsOldestStepsAndKeepsTheRestInOrder(t *testing.T) {
	const forgotten = 5
	h := NewHistory(&Show{})
	for edit := range UndoSteps + forgotten {
		h.Add("Edit", &Show{Glide: float64(edit + 1)})
	}
	undone := 0
	for _, previous := h.Previous(); previous != nil; _, previous = h.Previous() {
		h.Back()
		undone++
	}
	if undone != UndoSteps || h.Show().Glide != forgotten {
		t.Errorf("%d steps were undone, back to edit %v", undone, h.Show().Glide)
	}
}
