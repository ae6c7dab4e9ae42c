package browser

// slowAfter is how many ticks a job may take before the person is told of it. A quick one causes no flicker.
const slowAfter = 15

// job is work on a goroutine of its own, whose result is collected at a later tick. In its zero value there is none.
type job[T any] struct {
	result chan T
	ticks  int // that it has been waited for
}

// start begins some work, and abandons any before it.
func (j *job[T]) start(work func() T) {
	result := make(chan T, 1) // so that abandoned work can end
	*j = job[T]{result: result}
	go func() { result <- work() }()
}

// abandon drops the result. The work itself goes on, since a call to the disk cannot be interrupted.
func (j *job[T]) abandon() { *j = job[T]{} }

// poll returns the result once, without waiting for it. Call it at each tick.
func (j *job[T]) poll() (result T, done bool) {
	select {
	case result = <-j.result:
		j.abandon()
		return result, true
	default:
		j.ticks++
		return result, false
	}
}

func (j *job[T]) running() bool { return j.result != nil }

func (j *job[T]) slow() bool { return j.running() && j.ticks > slowAfter }
