package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// Write replaces a file in one step: after a crash or a full disk it holds either all of the old
// content or all of the new. It follows a symbolic link, and keeps the file's permissions.
func Write(path string, data []byte) error {
	return WriteWith(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteWith is [Write] for content that a function writes. If that fails, the file stays as it was.
func WriteWith(path string, write func(io.Writer) error) error {
	target, mode := path, os.FileMode(0o666)
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode()
		if !mode.IsRegular() { // a device or a pipe must not be replaced
			file, err := os.OpenFile(target, os.O_WRONLY, 0)
			if err != nil {
				return Explain(path, err)
			}
			return cmp.Or(write(file), file.Close())
		}
	}
	draft := filepath.Join(filepath.Dir(target), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err == nil {
		if err = cmp.Or(write(file), file.Sync(), file.Close()); err == nil {
			err = robustio.Rename(draft, target) // tries for 2 s while a virus scanner or a sync tool holds either
		}
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return Unwritten(path, err)
}

// Unwritten returns a failure to write a path as a plain error, since it is no fault of the file's. It passes nil on.
func Unwritten(path string, err error) error {
	if err == nil {
		return nil
	}
	return errors.New("cannot write " + Explain(path, err).Error())
}

// FreeName returns the first of the paths numbered 1, 2 and so on that does not exist.
func FreeName(numbered func(number int) string) string {
	for number := 1; ; number++ {
		if _, err := os.Lstat(numbered(number)); err != nil {
			return numbered(number)
		}
	}
}
