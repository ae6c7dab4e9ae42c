package session

import (
	"fmt"
	"slices"
	"time"
)

const (
	maxNotices = 4
	noticeLife = 5 * time.Second
)

// Notice is a message for the person at the controls.
type Notice struct {
	Text    string
	Warning bool
	Until   time.Time

	brief bool
}

// Notify shows a message, and logs it.
func (s *Session) Notify(format string, args ...any) {
	s.post(Notice{Text: fmt.Sprintf(format, args...)}, noticeLife)
}

// Warn shows a message about a problem, for longer, and logs it.
func (s *Session) Warn(format string, args ...any) {
	s.post(Notice{Text: fmt.Sprintf(format, args...), Warning: true}, 12*time.Second)
}

// Confirm briefly shows what a button just did, in place of the last such message.
func (s *Session) Confirm(format string, args ...any) {
	s.post(Notice{Text: fmt.Sprintf(format, args...), brief: true}, 2*time.Second)
}

func (s *Session) post(n Notice, life time.Duration) {
	n.Until = s.now.Add(life)
	if !n.brief {
		fmt.Fprintln(s.options.Log, n.Text)
	}
	s.notices = slices.DeleteFunc(s.notices, func(old Notice) bool { return old.brief || old.Text == n.Text })
	s.notices = append(s.notices[max(0, len(s.notices)-maxNotices+1):], n)
}

// Notices returns the messages to show now, the oldest first.
func (s *Session) Notices() []Notice {
	s.notices = slices.DeleteFunc(s.notices, func(n Notice) bool { return s.now.After(n.Until) })
	return s.notices
}

// reportOutputs tells of each fault once, and of its end.
func (s *Session) reportOutputs() {
	for _, lamp := range s.Status.Lamps {
		name, failing := string(lamp.Protocol)+" ("+lamp.Target+")", lamp.Fault != ""
		if failing && !s.faults[name] {
			s.Warn("%s cannot send: %s. Retrying.", name, lamp.Fault)
		} else if !failing && s.faults[name] {
			s.Notify("%s is sending again.", name)
		}
		s.faults[name] = failing
	}
	if s.Status.Warning != s.warning && s.Status.Warning != "" {
		s.Warn("%s.", s.Status.Warning)
	}
	s.warning = s.Status.Warning
}

func (s *Session) reportFuel() {
	empty := s.Drone().Fuel == 0 && !s.Drone().Replayed
	if empty && !s.dry {
		s.Warn("The tank is empty. Going home fills it.")
	}
	s.dry = empty
}

func (s *Session) warnOfShortfalls() {
	for _, sentence := range s.show.Output.Profile.Shortfalls(s.show.Stage.Box()) {
		s.Warn("%s", sentence)
	}
}
