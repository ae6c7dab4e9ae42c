package dmx

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"drone-sim/sim/files"
)

// Identity is the CID by which sACN receivers know a source.
type Identity struct {
	CID  [16]byte
	lock *flock.Flock
}

// ClaimIdentity returns the first CID stored in dir that no running program holds, and stores a new
// one if there is none. So a source keeps its CID from run to run, and a second one gets another.
// With an error the identity is still usable, but lasts for this run only.
func ClaimIdentity(dir string) (Identity, error) {
	id := Identity{CID: uuid.New()}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return id, err
	}
	for slot := 1; ; slot++ {
		path := filepath.Join(dir, fmt.Sprintf("cid-%d", slot))
		lock := flock.New(path + ".lock")
		if free, err := lock.TryLock(); err != nil {
			return id, err
		} else if !free {
			continue
		}
		id.lock = lock
		stored, _ := os.ReadFile(path) // missing or damaged: either way it is written anew
		if cid, err := uuid.Parse(strings.TrimSpace(string(stored))); err == nil {
			id.CID = cid
			return id, nil
		}
		return id, files.Write(path, []byte(uuid.UUID(id.CID).String()+"\n"))
	}
}

// Release lets another program claim the identity.
func (i Identity) Release() {
	if i.lock != nil {
		_ = i.lock.Unlock() // the system releases it at exit in any case
	}
}
