package document

import (
	"os"
	"path/filepath"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// Sources returns the files that no export may replace: the show's own, those that it reads, and the loaded take.
func (d *Document) Sources() show.Sources { return append(d.otherSources(), d.Path()) }

// otherSources are those that a save may not replace either.
func (d *Document) otherSources() show.Sources {
	return append(d.Show().Sources(), d.host.LoadedTake())
}

// Export has a function write a file from the show, in the background. Whatever the path held is first copied
// beside it. One of the [Document.Sources] is refused.
func (d *Document) Export(path string, write func(s *show.Show, path string) error) {
	s := d.stamped()
	sources := d.Sources()
	work := func(*job.Job) (w written, err error) {
		if err := sources.CheckTarget(path); err != nil {
			return w, err
		}
		if w.backup, err = backUp(path); err != nil {
			return w, err
		}
		return w, write(&s, path)
	}
	job.Start(d.host.Jobs, "Saving "+filepath.Base(path), work, func(w written) error {
		d.report(path, w)
		return nil
	})
}

// backUp copies a file, if it exists.
func backUp(path string) (backup string, err error) {
	if _, missing := os.Stat(path); missing == nil {
		old, err := files.Read(path, show.FileLimit)
		if err != nil {
			return "", err
		}
		backup = show.Beside(path, "bak")
		return backup, files.Write(backup, old)
	}
	return "", nil
}
