package notice

import (
	"io"
	"strings"
	"testing"
	"time"
)

func TestALogThatNobodyReadsHoldsNothingUp(t *testing.T) {
	unread, log := io.Pipe()
	defer unread.Close()
	b := NewBoard(log, time.Time{})
	for i := range 2 * mostWaiting {
		b.Notify("%d", i)
	}
	b.Close()
	if shown := b.Shown(); len(shown) != mostShown || shown[mostShown-1].Text != "2047" {
		t.Errorf("shown: %v", shown)
	}
}

func TestAWarningOutlastsNewsAndAConfirmationIsNotLogged(t *testing.T) {
	var log strings.Builder
	start := time.Unix(0, 0)
	b := NewBoard(&log, start)
	b.Warn("warning")
	b.Notify("news")
	b.Confirm("done")
	b.Tick(start.Add(newsLife + time.Second))
	b.Close()
	<-b.log.done
	if shown := b.Shown(); len(shown) != 1 || !shown[0].Warning || log.String() != "warning\nnews\n" {
		t.Errorf("shown: %v; logged: %q", shown, &log)
	}
}
