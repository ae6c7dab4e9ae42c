package notice

import (
	"fmt"
	"io"
	"time"
)

const (
	mostWaiting = 1024 // lines; more are dropped
	lastWait    = 300 * time.Millisecond
)

// log writes on a goroutine of its own, since a terminal that is scrolled back or a pipe that nobody reads
// blocks its writer.
type log struct {
	lines         chan string
	closing, done chan struct{}
}

func startLog(to io.Writer) *log {
	l := &log{lines: make(chan string, mostWaiting), closing: make(chan struct{}), done: make(chan struct{})}
	go l.run(to)
	return l
}

func (l *log) run(to io.Writer) {
	defer close(l.done)
	for {
		select {
		case line := <-l.lines:
			fmt.Fprintln(to, line)
		case <-l.closing:
			for range len(l.lines) {
				fmt.Fprintln(to, <-l.lines)
			}
			return
		}
	}
}

func (l *log) write(line string) {
	select {
	case l.lines <- line:
	default:
	}
}

func (l *log) close() {
	close(l.closing)
	select {
	case <-l.done:
	case <-time.After(lastWait):
	}
}
