// Package preview draws the window's solid pictures and its lidar's points, off the window's goroutine.
//
// The window says at each tick what it wants to show, and gets the newest picture that is finished. It never waits.
package preview

import (
	"fmt"
	"sync"
	"time"
)

// Studio is all that one window has drawn. Its parts take turns, so together they leave a core to the stream.
type Studio struct {
	Stage, Camera, Inset Finder
	Lidar                Lidar
}

// NewStudio returns a studio that costs nothing until it is asked for something.
func NewStudio() *Studio {
	s := &Studio{}
	turn := make(chan struct{}, 1)
	for _, f := range s.finders() {
		f.lane.turn = turn
	}
	s.Lidar.lane.turn = turn
	return s
}

func (s *Studio) finders() []*Finder { return []*Finder{&s.Stage, &s.Camera, &s.Inset} }

// EndTick forgets the pictures that were not asked for, so that none comes back stale. It returns why drawing has
// failed, if it has since the last tick.
func (s *Studio) EndTick() error {
	failure := s.Lidar.lane.takeFailure()
	for _, f := range s.finders() {
		f.endTick()
		if err := f.lane.takeFailure(); err != nil {
			failure = err
		}
	}
	return failure
}

// lane does jobs one after another on a goroutine of its own. A job that has not begun gives way to a newer one.
type lane[T any] struct {
	turn chan struct{} // is full while any lane works

	mutex   sync.Mutex
	next    func() *T // nil for none
	running bool
	result  *T            // that has not been taken
	took    time.Duration // to make it, with the wait for its turn
	failure error
}

func (l *lane[T]) submit(job func() *T) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.next = job
	if !l.running {
		l.running = true
		go l.run()
	}
}

func (l *lane[T]) run() {
	for more := true; more; {
		began := time.Now()
		l.turn <- struct{}{}
		result, err := attempt(l.takeJob())
		<-l.turn

		l.mutex.Lock()
		l.result = result
		l.took = time.Since(began)
		if err != nil {
			l.failure = err
		}
		more = l.next != nil
		l.running = more
		l.mutex.Unlock()
	}
}

// attempt turns a panic into an error, since a picture must not end the stream.
func attempt[T any](job func() *T) (result *T, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the picture could not be drawn: %v", cause)
		}
	}()
	return job(), nil
}

func (l *lane[T]) takeJob() func() *T {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	job := l.next
	l.next = nil
	return job
}

// takeResult returns nil if nothing has been finished since it was last called.
func (l *lane[T]) takeResult() (*T, time.Duration) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	result := l.result
	l.result = nil
	return result, l.took
}

func (l *lane[T]) takeFailure() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	failure := l.failure
	l.failure = nil
	return failure
}
