package airsim

import (
	"context"
	"testing"
)

func (c *client) expectID(name string, want int) {
	c.t.Helper()
	if got := decoded[int](c.call("simGetSegmentationObjectID", name)); got != want {
		c.t.Errorf("%s has the ID %d, not %d", name, got, want)
	}
}

func TestAnIDThatWasSetOutlastsAnEarlierObject(t *testing.T) {
	c := serve(t, "{}").connect()
	spawn := func(name string) {
		c.call("simSpawnObject", name, "Cube", levelAt(5, 0, 0), vector{1, 1, 1}, false, false)
	}
	for _, name := range []string{"a", "b", "c"} {
		spawn(name)
	}
	c.call("simSetSegmentationObjectID", "[ab]", 2, true)
	c.call("simDestroyObject", "a")
	c.expectID("b", 2)
	spawn("a") // a new object, whose ID is its place in the list
	c.call("simDestroyObject", "b")
	c.expectID("c", 1)
	c.expectID("a", 2)
}

func TestALevelBeginsWithNoIDsSet(t *testing.T) {
	f := serve(t, "{}")
	f.server.LoadScene = func(context.Context, string) error { return nil }
	c := f.connect()
	c.call("simSetSegmentationObjectID", ".*", 9, true)
	c.call("simLoadLevel", "empty")
	c.expectID("floor", 0)
	c.expectID("SimpleFlight", 1)
}
