// Package job runs slow work, such as reading a file, beside the window.
package job

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
)

// Job is one piece of work.
type Job struct {
	Label   string // empty for one that nobody waits for
	Context context.Context
	Cancel  context.CancelFunc // gives up a job that reports its progress, or watches its context

	share  atomic.Uint64 // the bits of a float64
	done   chan struct{}
	finish func() error
}

// Report notes how much is done, from 0 to 1. It returns an error once the job has been cancelled.
func (j *Job) Report(share float64) error {
	j.share.Store(math.Float64bits(share))
	return j.Context.Err()
}

// Share returns how much is done, or 0 if that is not known.
func (j *Job) Share() float64 { return math.Float64frombits(j.share.Load()) }

// Queue holds the jobs whose results have not been taken. It is not safe for concurrent use.
type Queue struct {
	Failed func(error) // is told the error of each job that has one
	jobs   []*Job
}

// Start runs work on a goroutine of its own, so work must touch nothing that is live. Unless it fails,
// [Queue.Collect] then gives its result to finish, which may.
func Start[T any](q *Queue, label string, work func(*Job) (T, error), finish func(T) error) *Job {
	j := &Job{Label: label, done: make(chan struct{})}
	j.Context, j.Cancel = context.WithCancel(context.Background())
	q.jobs = append(q.jobs, j)
	go func() {
		defer close(j.done)
		result, err := work(j)
		j.finish = func() error {
			if err != nil {
				return err
			}
			return finish(result)
		}
	}()
	return j
}

// Working returns the oldest job that a person waits for, or nil.
func (q *Queue) Working() *Job {
	for _, j := range q.jobs {
		if j.Label != "" {
			return j
		}
	}
	return nil
}

// Collect finishes the jobs whose work has ended.
func (q *Queue) Collect() {
	for _, j := range slices.Clone(q.jobs) {
		select {
		case <-j.done:
			q.finish(j)
		default:
		}
	}
}

func (q *Queue) finish(j *Job) {
	j.Cancel()
	q.jobs = slices.DeleteFunc(q.jobs, func(other *Job) bool { return other == j })
	if err := j.finish(); err != nil && !errors.Is(err, context.Canceled) {
		q.Failed(err)
	}
}

// Wait finishes every job, and those that they start.
func (q *Queue) Wait() {
	for len(q.jobs) > 0 {
		<-q.jobs[0].done
		q.finish(q.jobs[0])
	}
}

// End cancels the jobs that can be, and waits for the rest, so that no file is left half written.
func (q *Queue) End() {
	for _, j := range q.jobs {
		j.Cancel()
	}
	q.Wait()
}
