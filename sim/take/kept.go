package take

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"drone-sim/sim/files"
)

// keptFile is the file of a recording, which another program may delete, replace or truncate at any time. Every byte
// also goes to a spare file that has no name. From that, a file that was disturbed is made again.
type keptFile struct {
	wanted string // the path that was asked for
	file   *os.File
	spare  *os.File // nil if there is no room for one
	size   int64
	sum    uint32 // of all that was written

	identifiable bool                   // false on a network drive that gives each handle an identity of its own
	restored     atomic.Pointer[string] // the path at which it was last made again; nil for never
}

// keep takes over a new, empty file.
func keep(file *os.File) *keptFile {
	k := &keptFile{wanted: file.Name(), file: file, spare: namelessFile()}
	k.identifiable = k.hasItsName()
	return k
}

// namelessFile returns a temporary file that ends with the process, or nil if none can be made.
func namelessFile() *os.File {
	folder, err := os.OpenRoot(os.TempDir()) // through a Root, Windows too can remove a file that is open
	if err != nil {
		return nil
	}
	defer folder.Close()
	name := "drone-sim-" + rand.Text()
	file, err := folder.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil
	}
	_ = folder.Remove(name) // it serves with a name too
	return file
}

// Name returns the path that holds the recording now. Any goroutine may call it.
func (k *keptFile) Name() string { return *cmp.Or(k.restored.Load(), &k.wanted) }

// notice says what became of a file that was disturbed. Any goroutine may call it.
func (k *keptFile) notice() string {
	path := k.restored.Load()
	switch {
	case path == nil:
		return ""
	case *path == k.wanted:
		return fmt.Sprintf("%s was deleted or moved while recording. It was made again, with the whole recording.", *path)
	}
	return fmt.Sprintf("%s was changed or removed while recording. The whole recording is in %s.", k.wanted, *path)
}

func (k *keptFile) Write(data []byte) (int, error) {
	if err := k.check(); err != nil {
		return 0, err
	}
	count, err := k.append(data)
	if err != nil && k.spare != nil {
		k.dropSpare() // it may be what fills the disk
		rest, err := k.append(data[count:])
		return count + rest, err
	}
	return count, err
}

func (k *keptFile) append(data []byte) (int, error) {
	count, err := k.file.Write(data)
	k.size += int64(count)
	k.sum = crc32.Update(k.sum, crc32.IEEETable, data[:count])
	if k.spare != nil {
		if _, err := k.spare.Write(data[:count]); err != nil {
			k.dropSpare()
		}
	}
	return count, err
}

func (k *keptFile) dropSpare() {
	if k.spare != nil {
		_ = k.spare.Close() // nothing in it is needed
		k.spare = nil
	}
}

func (k *keptFile) Sync() error {
	if err := k.check(); err != nil {
		return err
	}
	return k.file.Sync()
}

// Close reads the file back, since a change that keeps its size shows in no other way.
func (k *keptFile) Close() (err error) {
	defer k.dropSpare()
	if k.copy(io.Discard, k.file) != nil {
		err = k.restore()
	}
	return cmp.Or(err, k.file.Close())
}

// check makes the file again if it has lost its name or its size.
func (k *keptFile) check() error {
	info, err := k.file.Stat()
	hasItsSize := err == nil && info.Size() == k.size
	if hasItsSize && (!k.identifiable || k.hasItsName()) {
		return nil
	}
	return k.restore()
}

func (k *keptFile) hasItsName() bool {
	held, _ := k.file.Stat() // SameFile is false for a file that is not there
	named, _ := os.Stat(k.file.Name())
	return os.SameFile(held, named)
}

// restore goes on in a new file, and leaves alone whatever has the old name. The temporary folder stands in for a
// drive that is gone.
func (k *keptFile) restore() error {
	err := k.restoreIn(filepath.Dir(k.wanted))
	if err != nil && k.restoreIn(os.TempDir()) != nil {
		return fmt.Errorf("it was changed or removed while recording, and cannot be made again: %s", err.Error())
	}
	return nil
}

func (k *keptFile) restoreIn(folder string) error {
	_ = os.MkdirAll(folder, 0o777) // creating the file says what is wrong
	path := k.freeName(folder)
	file, err := createFile(path)
	if err != nil {
		return err
	}
	source := cmp.Or(k.spare, k.file) // a file that only lost its name can still be read
	if err := cmp.Or(k.copy(file, source), file.Sync()); err != nil {
		discard(file)
		return err
	}
	_ = k.file.Close() // all of it is in the new one
	k.file = file
	k.restored.Store(&path)
	return nil
}

// freeName returns the wanted name in a folder, or else NAME-recovered-1.take, or that with a higher number.
func (k *keptFile) freeName(folder string) string {
	path := k.wanted
	if folder != filepath.Dir(path) {
		path = filepath.Join(folder, filepath.Base(path))
	}
	extension := filepath.Ext(path)
	return files.FreeName(func(number int) string {
		if number == 1 {
			return path
		}
		return fmt.Sprintf("%s-recovered-%d%s", strings.TrimSuffix(path, extension), number-1, extension)
	})
}

// copy fails unless a file still starts with all that was written.
func (k *keptFile) copy(to io.Writer, from *os.File) error {
	sum := crc32.NewIEEE()
	count, err := io.Copy(io.MultiWriter(to, sum), io.NewSectionReader(from, 0, k.size))
	if err == nil && (count != k.size || sum.Sum32() != k.sum) {
		return errors.New("the temporary folder had no room for a spare copy")
	}
	return err
}
