package files

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
)

// Write replaces a file in one step: after a crash or a full disk it holds either all of the old
// content or all of the new. It follows a symbolic link, and keeps the file's permissions.
func Write(path string, data []byte) error {
	target, mode := path, os.FileMode(0o666)
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	if info, err := os.Stat(target); err == nil {
		if mode = info.Mode(); !mode.IsRegular() { // a device or a pipe must not be replaced
			return os.WriteFile(target, data, mode)
		}
	}
	draft := filepath.Join(filepath.Dir(target), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err == nil {
		_, err = file.Write(data)
		if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
			err = os.Rename(draft, target)
		}
	}
	if err != nil {
		_ = os.Remove(draft)
		return fmt.Errorf("cannot write %s", Explain(path, err).Error())
	}
	return nil
}
