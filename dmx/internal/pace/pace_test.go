package pace

import (
	"testing"
	"time"
)

func TestALateCallKeepsTheBeatAndALongStallDoesNotBurst(t *testing.T) {
	due, interval := time.Unix(100, 0), 20*time.Millisecond
	if got := catchUp(due, due.Add(5*time.Millisecond), interval); !got.Equal(due) {
		t.Errorf("5 ms late moved the beat by %v", got.Sub(due))
	}
	if now := due.Add(time.Second); !catchUp(due, now, interval).Equal(now) {
		t.Error("a stall left beats to make up")
	}
}
