package airsim

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim/files"
)

func TestASpawnCostsNoMoreInAFullScene(t *testing.T) {
	s := serve(t, `{"Vehicles": {"crate2": {}}}`).server
	spawn := func(name string, x float64) (string, error) {
		return s.spawn(t.Context(), name, "Cube", pose{&vector{x, 9, -2}, &quaternion{Real: 1}},
			vector{1, 1, 1}, false, rpc.Extra{})
	}
	var names []string
	allocatedBy := func(count int) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range count {
			names = append(names, must(spawn("crate", float64(len(names)))))
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	if first, later := allocatedBy(500), allocatedBy(2000); later > 8*first {
		t.Errorf("500 take %d bytes, and the next 2,000 take %d", first, later)
	}
	if got := strings.Join(names[:3], " ") + " " + names[2499]; got != "crate crate1 crate3 crate2500" {
		t.Errorf("the names are %s", got)
	}
	must(s.destroy(t.Context(), "crate7"))
	if got := must(spawn("crate", 0)); got != "crate7" {
		t.Errorf("after a gap the name is %s", got)
	}
	if _, err := spawn(strings.Repeat("x", 257), 0); !strings.Contains(fmt.Sprint(err), "limit of 256 bytes") {
		t.Errorf("a long name: got %v", err)
	}
}

func TestSettingsPastALimitAreRefused(t *testing.T) {
	many := func(count int, value string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, `"n%d": %s,`, i, value)
		}
		return "{" + text.String() + "}"
	}
	sensors := many(400, `{"SensorType": 1, "Enabled": true}`)
	for want, content := range map[string]string{
		"nested past the limit of 32":  strings.Repeat(`{"a":`, 40) + "1" + strings.Repeat("}", 40),
		"limit of 100000 objects":      many(maxJSONObjects, "{}"),
		"s:2: Annotation: has more":    "{\n\"Annotation\": [" + strings.Repeat("{},", 65) + "]}",
		"limit of 256 bytes":           `{"` + strings.Repeat("k", 257) + `": 1}`,
		"limit of 100000 sensors":      `{"DefaultSensors": ` + sensors + `, "Vehicles": ` + many(400, "{}") + "}",
		"unexpected end of JSON input": "{" + strings.Repeat(`/* "a" `, 100000),
	} {
		if _, err := parseSettings(files.Text{Path: "s", Content: content}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
