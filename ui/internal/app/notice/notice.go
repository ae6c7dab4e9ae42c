// Package notice carries messages to the person at the controls: on the screen for a while, and in the log.
package notice

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"
)

const mostShown = 4

// How long each kind of notice is shown.
const (
	confirmationLife = 2 * time.Second
	newsLife         = 5 * time.Second
	warningLife      = 12 * time.Second
)

// Notice is one message.
type Notice struct {
	Text    string
	Warning bool

	until        time.Time
	confirmation bool
}

// Board holds the notices that are shown. It is safe for concurrent use, and never waits for its log.
type Board struct {
	log *log

	mu      sync.Mutex
	now     time.Time
	notices []Notice
}

// NewBoard returns an empty board, which must be closed.
func NewBoard(to io.Writer, now time.Time) *Board { return &Board{log: startLog(to), now: now} }

// Notify shows a message, and logs it.
func (b *Board) Notify(format string, args ...any) {
	b.Log(format, args...)
	b.show(Notice{Text: fmt.Sprintf(format, args...)}, newsLife)
}

// Warn shows a message about a problem, for longer, and logs it.
func (b *Board) Warn(format string, args ...any) {
	b.Log(format, args...)
	b.show(Notice{Text: fmt.Sprintf(format, args...), Warning: true}, warningLife)
}

// Confirm briefly shows what a button just did, until the next notice.
func (b *Board) Confirm(format string, args ...any) {
	b.show(Notice{Text: fmt.Sprintf(format, args...), confirmation: true}, confirmationLife)
}

// Refuse says why a button did nothing, until the next notice.
func (b *Board) Refuse(reason string) {
	b.show(Notice{Text: reason, Warning: true, confirmation: true}, newsLife)
}

// Log writes a message that the window shows in a way of its own.
func (b *Board) Log(format string, args ...any) { b.log.write(fmt.Sprintf(format, args...)) }

func (b *Board) show(n Notice, life time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	n.until = b.now.Add(life)
	b.notices = slices.DeleteFunc(b.notices, func(old Notice) bool { return old.confirmation || old.Text == n.Text })
	b.notices = append(b.notices, n)
	b.notices = b.notices[max(0, len(b.notices)-mostShown):]
}

// Tick takes down the notices whose time is over.
func (b *Board) Tick(now time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.now = now
	b.notices = slices.DeleteFunc(b.notices, func(n Notice) bool { return now.After(n.until) })
}

// Shown returns the notices to show, the oldest first.
func (b *Board) Shown() []Notice {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.notices)
}

// Close waits briefly for the log to take its last lines.
func (b *Board) Close() { b.log.close() }
