package airsim

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

var errNoFolder = errors.New("scripts may write no files: start drone-sim with --api-folder FOLDER")

// inFolder returns a path from a client or the settings as one within the allowed folder, from which a relative path
// starts. The folder itself refuses a symbolic link that leads out of it.
func (s *server) inFolder(path string) (string, error) {
	if s.Folder == nil {
		return "", errNoFolder
	}
	if path = filepath.Clean(path); filepath.IsLocal(path) {
		return path, nil
	}
	folder := s.Folder.Name()
	resolved, _ := filepath.EvalSymlinks(folder) // as a script's own working directory reads
	for _, base := range []string{folder, cmp.Or(resolved, folder)} {
		if local, err := filepath.Rel(base, path); err == nil && filepath.IsLocal(local) {
			return local, nil
		}
	}
	return "", fmt.Errorf("%.200q is outside %s, the folder that --api-folder allows", path, folder)
}

// imagePath returns the path by which to read an image that a client names. That must lie in the allowed folder. With
// none it may lie anywhere.
func (s *server) imagePath(path string) (_ string, err error) {
	stat, base := os.Stat, ""
	if s.Folder != nil {
		stat, base = s.Folder.Stat, s.Folder.Name()+string(filepath.Separator)
		path, err = s.inFolder(path)
	}
	if err != nil {
		return "", err
	}
	info, err := stat(path)
	if err != nil {
		return "", fmt.Errorf("cannot read %.200q: %w", path, errors.Unwrap(err))
	}
	if !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return "", fmt.Errorf("%.200q is not a file", path)
	}
	return base + path, nil
}

// writeWhole makes or replaces a file in one step, so that it is never found half written.
func writeWhole(folder *os.Root, path string, content []byte) error {
	draft := filepath.Join(filepath.Dir(path), "."+rand.Text())
	err := folder.WriteFile(draft, content, 0o666)
	if err == nil {
		err = folder.Rename(draft, path)
	}
	if err != nil {
		_ = folder.Remove(draft) // it may never have been made
		return fmt.Errorf("cannot write %.200q in the folder that --api-folder allows: %w", path, errors.Unwrap(err))
	}
	return nil
}
