package transport

import (
	"fmt"
	"path/filepath"

	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// Performance returns the loaded take or sequence in its show, as they are now. It fails if there is nothing to play.
func (t *Transport) Performance() (show.Performance, error) {
	p := show.Performance{Show: t.show, Title: t.Title(), Sequence: t.Sequence}
	switch {
	case t.Reel != nil:
		p.Take = t.Reel.Take
	case t.Sequence == nil:
		return p, errNoTake
	case len(t.Sequence.Shots) == 0:
		return p, fmt.Errorf("the sequence %q has no keys", t.Sequence.Name)
	}
	return p, nil
}

// Export writes the loaded take or sequence to a file, in the background. It never replaces a take, nor a file
// that is read.
func (t *Transport) Export(kind export.Kind, options export.Options, path string) error {
	performance, err := t.Performance()
	if err != nil {
		return err
	}
	if in, out := t.Whole(); t.In != in || t.Out != out {
		t.host.Notices.Warn("The export has all of %s, not only the part between the in and out points.", t.Title())
	}
	request := export.Request{
		Performance: performance, Options: options, Sources: t.host.Sources(), Assets: t.host.Assets, Live: true,
	}
	work := func(j *job.Job) (warnings []string, err error) {
		if warnings, err = export.Caveats(j.Context, performance); err != nil {
			return nil, err
		}
		request.Report = j.Report
		request.Warn = func(sentence string) { warnings = append(warnings, sentence) }
		err = kind.Write(j.Context, request, path)
		return warnings, err
	}
	job.Start(t.host.Jobs, "Exporting "+filepath.Base(path), work, func(warnings []string) error {
		for _, sentence := range warnings {
			t.host.Notices.Warn("%s", sentence)
		}
		t.host.Notices.Notify("Saved %s.", path)
		return nil
	})
	return nil
}
