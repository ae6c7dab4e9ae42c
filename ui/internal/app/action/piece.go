package action

import (
	"fmt"
	"slices"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/show"
)

// pieceNames returns the names of the show's list, in its order, and then those of its other sequences. A take is
// named as in the window, with no folder or extension. What the list has twice keeps its name only at its first place.
func pieceNames(s *show.Show) []string {
	listed := s.Playback.Takes
	names := make([]string, len(listed))
	for i, entry := range listed {
		switch {
		case slices.Contains(listed[:i], entry):
		case s.Sequence(entry) != nil:
			names[i] = entry
		default:
			names[i] = assets.Stem(entry)
		}
	}
	for i := range s.Sequences {
		if name := s.Sequences[i].Name; !slices.Contains(listed, name) {
			names = append(names, name)
		}
	}
	return names
}

// loadPiece puts a listed take or a sequence in the deck, at its start. It opens no file by the name that it is given.
func (r *Runner) loadPiece(choice Arg) error {
	s := r.Document.Show()
	listed := s.Playback.Takes
	names := pieceNames(s)
	index, err := choice.choose("take", names, len(listed))
	switch {
	case err != nil:
		return err
	case index >= len(listed):
		return r.Transport.LoadSequence(names[index], false)
	case r.Transport.Listed(index+1) == none:
		return fmt.Errorf("take %d cannot play, since its file has not been read", index+1)
	}
	return r.Transport.Select(index + 1)
}

// load empties the deck for the number 0. In an address that is a text, and a piece with that name comes first.
func load(r *Runner, args Args) error {
	choice := args[0]
	named := choice.Name != "" && slices.Contains(pieceNames(r.Document.Show()), choice.Name)
	if !named && choice.asNumber() == (Arg{}) {
		return r.Transport.Select(0)
	}
	return r.loadPiece(choice)
}

// play plays a piece from its start, or with no argument what is loaded from the playhead.
func play(r *Runner, args Args) error {
	if len(args) == 0 {
		return r.Transport.Play()
	}
	if err := r.loadPiece(args[0]); err != nil {
		return err
	}
	if q := r.Transport.Sequence; q != nil && len(q.Shots) == 0 {
		return fmt.Errorf("the sequence %q has no keys", q.Name)
	}
	r.Notices.Confirm("Playing %s", r.Transport.Title())
	return r.Transport.Play()
}
