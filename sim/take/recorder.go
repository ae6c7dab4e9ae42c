package take

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"drone-sim/sim"
	"drone-sim/sim/files"
)

// backlog is how many poses may wait for a slow disk: over an hour of one drone, and 8 s of 500.
const backlog = 1_000_000

// Recorder appends the steps of a world, whose rate must not change meanwhile, to a new file. The world only
// copies poses to memory. Its owner calls [Recorder.Flush] from elsewhere, twice a second, so a slow disk
// never holds up a step. If another program deletes, replaces or truncates the file, the whole recording is
// written again: see [Recorder.Path].
type Recorder struct {
	drones int
	file   *keptFile

	mu       sync.Mutex
	pending  []sim.Pose // step by step, and in each step drone by drone
	overrun  bool
	interval float64 // s between poses
	seconds  float64
	skip     int // steps until the next

	writing sync.Mutex
	writer  *writer // nil once closed
	spare   []sim.Pose
	steps   int
	failure error
}

// Record creates a file for the drones of a snapshot. It never replaces one, and it fails on a full disk.
func Record(path string, s *sim.Snapshot, timecode float64) (*Recorder, error) {
	h := header{Timecode: timecode}
	for _, d := range s.Drones {
		h.Drones = append(h.Drones, d.Name)
	}
	if err := h.validate(); err != nil {
		return nil, err
	}
	file, err := createFile(path)
	if err != nil {
		return nil, err
	}
	if err := checkRoom(file); err != nil {
		discard(file)
		return nil, files.Unwritten(path, err)
	}
	r := &Recorder{drones: len(s.Drones), file: keep(file)}
	r.writer = newWriter(r.file, h)
	room := min(r.drones*blockSamples, backlog)
	r.pending = make([]sim.Pose, 0, room)
	r.spare = make([]sim.Pose, 0, room)
	return r, nil
}

// checkRoom writes a page to an empty file, and takes it back. A full disk may accept less, beside the file's name.
func checkRoom(file *os.File) error {
	if _, err := file.Write(make([]byte, 4096)); err != nil {
		return err
	}
	return os.Truncate(file.Name(), 0) // by name, since on Windows a handle that appends cannot
}

// Path returns the file that holds the recording. That is the one that was asked for, or one beside it if
// something else has taken its name.
func (r *Recorder) Path() string { return r.file.Name() }

// Notice says that the file was disturbed and where the recording is now. It is empty if it was not.
func (r *Recorder) Notice() string { return r.file.notice() }

// Capacity returns the seconds that may pass in the world between two flushes. An owner that steps the world
// faster than the clock must stop that often, and wait for [Recorder.Flush].
func (r *Recorder) Capacity() float64 {
	const margin = 4 // steps, by which a runner may be ahead of the time that it was asked for
	const shortestInterval = stepTime / 2
	return float64(backlog/r.drones-margin) * shortestInterval
}

func (r *Recorder) add(w *sim.World) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.skip--
	if r.skip > 0 {
		return
	}
	r.skip = max(1, int(stepTime/w.StepTime()+1e-9)) // a faster world is recorded at about the usual rate
	r.interval = float64(r.skip) * w.StepTime()
	r.seconds += r.interval
	r.overrun = r.overrun || len(r.pending) >= backlog
	for i := 0; i < r.drones && !r.overrun; i++ {
		r.pending = append(r.pending, w.Drone(min(i, w.Count()-1)).Pose())
	}
}

// Seconds returns how much has been recorded.
func (r *Recorder) Seconds() float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.seconds
}

// Flush hands what has been recorded to the system, where it outlives the program. With durable set it
// also waits for the disk. After an error nothing more is written, and what was written still plays.
func (r *Recorder) Flush(durable bool) error {
	r.writing.Lock()
	defer r.writing.Unlock()
	if r.writer != nil && r.failure == nil {
		r.failure = r.write()
		if r.failure == nil && durable {
			r.failure = r.writer.explain(r.writer.file.Sync())
		}
	}
	return r.failure
}

func (r *Recorder) write() error {
	r.mu.Lock()
	poses, overrun, interval := r.pending, r.overrun, r.interval
	r.pending, r.spare = r.spare[:0], poses
	r.mu.Unlock()

	var samples path
	for batch := range slices.Chunk(poses, r.drones*blockSamples) {
		if r.writer.size > fileLimit-fileLimit/64 || float64(r.steps+blockSamples)*interval > Longest {
			return cmp.Or(r.writer.flush(), fmt.Errorf("a take holds at most %d GB and %d hours", fileLimit>>30, Longest/3600))
		}
		for drone := range r.drones {
			samples = samples[:0]
			for i := drone; i < len(batch); i += r.drones {
				samples = append(samples, sample{float64(r.steps+len(samples)) * interval, batch[i]})
			}
			r.writer.block(drone, pack(samples))
		}
		r.steps += len(samples)
	}
	if err := r.writer.flush(); err != nil || !overrun {
		return err
	}
	return errors.New("the disk cannot keep up")
}

// ErrEmpty is returned for a recording that ended before its first pose. It leaves no file.
var ErrEmpty = errors.New("nothing was recorded")

// Close writes the rest and ends the file. It may be called again.
func (r *Recorder) Close() error {
	_ = r.Flush(false) // its error is kept
	r.writing.Lock()
	defer r.writing.Unlock()
	if w := r.writer; w != nil {
		r.writer, r.failure = nil, cmp.Or(r.failure, w.close())
		if r.steps == 0 {
			r.failure = cmp.Or(r.failure, os.Remove(w.file.Name()), ErrEmpty)
		}
	}
	return r.failure
}
