package session

import "drone-sim/ui/internal/app/show"

// FitStage grows the stage to hold the loaded take, as one edit.
func (s *Session) FitStage() error {
	overrun := s.Transport.Overrun()
	if overrun == nil {
		return nil
	}
	err := s.Document.Edit("Fit the stage", func(next *show.Show) {
		next.Stage.Size = overrun.Fit.Size
		next.Stage.Centre = overrun.Fit.Centre
	})
	if err == nil {
		s.warnOfShortfalls() // ranges that were typed do not follow
	}
	return err
}
