package document

import (
	"os"
	"path/filepath"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/job"
	"drone-sim/ui/internal/app/show"
)

// Export has a function write a file from the show, in the background. Whatever the path held is first copied
// beside it.
func (d *Document) Export(path string, write func(s *show.Show, path string) error) {
	s := d.stamped()
	work := func(*job.Job) (w written, err error) {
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
