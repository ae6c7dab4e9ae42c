package cli

import (
	"io"

	"drone-sim/sim"
	"drone-sim/sim/take"
)

const (
	pageRows = 1000 // enough to be worth handing to another core
	maxPages = 32   // that the world may be ahead of the text; a large fleet fills many at once
)

// table prints poses as CSV. It makes the text on a goroutine of its own, so that the world can step meanwhile.
type table struct {
	page    []tableRow // that is being filled
	full    chan []tableRow
	empty   chan []tableRow
	stopped chan struct{} // closed when the printing has ended
	err     error         // why it ended early
}

type tableRow struct {
	seconds float64
	drone   int // from 1
	pose    sim.Pose
}

// startTable returns a table that must be closed.
func startTable(to io.Writer) *table {
	t := &table{
		full:    make(chan []tableRow, maxPages),
		empty:   make(chan []tableRow, maxPages+2), // one more is being filled, and one printed
		stopped: make(chan struct{}),
	}
	go func() {
		defer close(t.stopped)
		t.err = t.print(to)
	}()
	return t
}

// add adds a row for each drone. Its error is that of printing earlier rows.
func (t *table) add(seconds float64, poses []sim.Pose) error {
	for i := range poses {
		t.page = append(t.page, tableRow{seconds, i + 1, poses[i]})
		if len(t.page) < pageRows {
			continue
		}
		if err := t.turnPage(); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) turnPage() error {
	select {
	case t.full <- t.page:
	case <-t.stopped:
		return t.err
	}
	select {
	case t.page = <-t.empty:
	default:
		t.page = make([]tableRow, 0, pageRows)
	}
	return nil
}

// close waits until every row has been printed.
func (t *table) close() error {
	if err := t.turnPage(); err != nil {
		return err
	}
	close(t.full)
	<-t.stopped
	return t.err
}

func (t *table) print(to io.Writer) error {
	text := []byte(take.Columns + "\n")
	for page := range t.full {
		for i := range page {
			row := &page[i]
			text = append(take.AppendRow(text, row.seconds, row.drone, &row.pose), '\n')
		}
		if _, err := to.Write(text); err != nil {
			return err
		}
		text = text[:0]
		t.empty <- page[:0]
	}
	return nil
}
