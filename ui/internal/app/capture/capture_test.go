package capture

import (
	"bytes"
	"encoding/csv"
	"os"
	"testing"

	"drone-sim/sim"
	"drone-sim/ui/internal/app/show"
)

func TestContactsReachTheDiskDuringACaptureWithEveryColumn(t *testing.T) {
	const count = 5000
	s := show.Default()
	c := sure(Start(&s, Options{Folder: t.TempDir()}))
	for range count {
		c.Touch(0, sim.Contact{})
	}
	var now sim.Snapshot
	sure(sim.NewWorld(s.Settings)).Snapshot(&now)
	sure(0, c.Sample(&now))
	written, _ := os.ReadFile(c.path("contacts.csv"))
	if rows, err := csv.NewReader(bytes.NewReader(written)).ReadAll(); len(rows) != 1+count {
		t.Errorf("the file has %d rows: %v", len(rows), err)
	}
}
