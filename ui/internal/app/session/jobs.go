package session

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"drone-sim/sim/take"
	"drone-sim/ui/internal/format/text"
)

// Job is slow work, such as reading a file, that runs beside the window.
type Job struct {
	Label string // empty for one that nobody waits for

	share  atomic.Uint64 // the bits of a float64
	cancel context.CancelFunc
	done   chan struct{}
	finish func()
	err    error
}

// work must not touch the session. It returns what to do with its result, which may.
type work func(ctx context.Context, progress take.Progress) (finish func(), err error)

// Share returns how much is done, or 0 if that is not known.
func (j *Job) Share() float64 { return math.Float64frombits(j.share.Load()) }

// Cancel gives up a job that reports its progress.
func (j *Job) Cancel() { j.cancel() }

func (s *Session) begin(label string, w work) *Job {
	ctx, cancel := context.WithCancel(context.Background())
	j := &Job{Label: label, cancel: cancel, done: make(chan struct{})}
	s.jobs = append(s.jobs, j)
	go func() {
		defer close(j.done)
		j.finish, j.err = w(ctx, func(share float64) error {
			j.share.Store(math.Float64bits(share))
			return ctx.Err()
		})
	}()
	return j
}

// Working returns the oldest job that a person waits for, or nil.
func (s *Session) Working() *Job {
	if i := slices.IndexFunc(s.jobs, func(j *Job) bool { return j.Label != "" }); i >= 0 {
		return s.jobs[i]
	}
	return nil
}

// collectJobs takes the results of the jobs that have ended.
func (s *Session) collectJobs() {
	for _, j := range slices.Clone(s.jobs) {
		select {
		case <-j.done:
		default:
			continue
		}
		j.cancel()
		s.jobs = slices.DeleteFunc(s.jobs, func(other *Job) bool { return other == j })
		if j.finish != nil {
			j.finish()
		}
		if j.err != nil && !errors.Is(j.err, context.Canceled) {
			s.Warn("%s", text.Sentence(j.err.Error()))
		}
	}
}

// endJobs cancels the jobs that can be, and waits for the rest, so that no file is left half written.
func (s *Session) endJobs() {
	for len(s.jobs) > 0 {
		s.jobs[0].cancel()
		<-s.jobs[0].done
		s.collectJobs()
	}
}
