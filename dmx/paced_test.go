package dmx

import (
	"testing"
	"time"

	"drone-sim/sim"
)

// stuckWorld never answers until it is let go.
type stuckWorld struct{ asked, letGo chan struct{} }

func (w stuckWorld) At(time.Time, *sim.Snapshot) {
	close(w.asked)
	<-w.letGo
}

func TestAWorldThatDoesNotAnswerHoldsUpNeitherPacketsNorTheirEnd(t *testing.T) {
	b := newBench(t)
	b.frames(1)
	b.packets()
	stuck := stuckWorld{make(chan struct{}), make(chan struct{})}
	defer close(stuck.letGo)
	b.Stream.world = stuck
	go paced{b.Stream}.Sample(b.now)
	<-stuck.asked
	for range 5 {
		paced{b.Stream}.Send(b.now)
	}
	b.Close()
	if sent := len(b.packets()); sent != 5+3 {
		t.Errorf("%d packets, want five and three that end the stream", sent)
	}
}
