package airsim

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"drone-sim/input/internal/rpc"
	"drone-sim/sim"
	"drone-sim/sim/sensor"
)

const (
	maxRecorded   = 64 // vehicles
	recordBacklog = 2  // samples that may wait to be written; the world makes as many at once when it catches up
)

// recorder starts and stops the one recording of a server.
type recorder struct {
	switching sync.Mutex
	latest    atomic.Pointer[recording] // nil before the first
}

// recording samples the world as it steps, and writes the samples on a goroutine of its own. The world never waits
// for it: a sample that finds no room is left out.
type recording struct {
	*recordingSettings
	server  *server
	samples chan sample
	stop    context.CancelFunc
	done    chan struct{} // closed once all is written

	// The world's lock guards these.
	lastTime  float64 // s at which a sample was last due
	lastPoses map[int]sensor.Pose
	flows     flowMemory // apart from that of the clients
	skipped   int
}

// sample is one instant of a recording. Its zero value writes nothing.
type sample struct {
	rows []recordRow
	err  error
}

type recordRow struct {
	vehicle   string
	cells     []string
	exposures []exposure
}

func (s *server) recordingMethods() rpc.Methods {
	return rpc.Methods{
		"startRecording": s.startRecording,
		"stopRecording":  s.stopRecording,
		"isRecording":    s.isRecording,
	}
}

func (s *server) isRecording(context.Context) (bool, error) { return s.recorder.running() != nil, nil }

// running returns the recording that is under way, or nil.
func (r *recorder) running() *recording {
	latest := r.latest.Load()
	if latest == nil {
		return nil
	}
	select {
	case <-latest.done:
		return nil
	default:
		return latest
	}
}

// recordFromStart begins a recording if the settings ask for that.
func (s *server) recordFromStart(ctx context.Context) {
	if r := s.Settings.recording; r != nil && r.atStart {
		if err := s.startRecording(ctx); err != nil {
			s.Log("Recording.Enabled: " + err.Error())
		}
	}
}

// startRecording leaves one that is under way as it is. A recording outlives the client that starts it.
func (s *server) startRecording(ctx context.Context) error {
	s.recorder.switching.Lock()
	defer s.recorder.switching.Unlock()
	if s.recorder.running() != nil {
		return nil
	}
	r := &recording{
		recordingSettings: cmp.Or(s.Settings.recording, usualRecording()), server: s,
		samples: make(chan sample, recordBacklog), done: make(chan struct{}), lastTime: math.Inf(1),
	}
	file, err := r.create()
	if err != nil {
		return err
	}
	r.lastPoses = nil // those of the trial
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	leave := s.Runner.Follow(r)
	s.recorder.latest.Store(r)
	go r.run(ctx, file, leave)
	return nil
}

// stopRecording returns once all is written.
func (s *server) stopRecording(context.Context) error {
	s.recorder.switching.Lock()
	defer s.recorder.switching.Unlock()
	if r := s.recorder.running(); r != nil {
		r.stop()
		<-r.done
	}
	return nil
}

// awaitRoom lets a caller that steps the world itself wait for a recording, so that no sample is left out.
func (r *recorder) awaitRoom(ctx context.Context) {
	for now := r.running(); now != nil && len(now.samples) == recordBacklog && ctx.Err() == nil; now = r.running() {
		time.Sleep(time.Millisecond)
	}
}

// create makes the files, if a trial sample can be taken.
func (r *recording) create() (*recordFile, error) {
	s := r.server
	parent, err := s.inFolder(r.folder)
	if err != nil {
		return nil, err
	}
	for vehicle := range r.cameras {
		if err := s.act(vehicle, func(visit) error { return nil }); err != nil {
			return nil, err
		}
	}
	var cars bool
	s.world(func(w *sim.World) {
		cars = slices.ContainsFunc(s.agents, func(a *agent) bool { return !a.hovers })
		err = r.take(w).err
	})
	if err != nil {
		return nil, err
	}
	file, err := createRecordFile(s.Folder, parent, time.Now(), cars)
	if err != nil {
		return nil, fmt.Errorf("cannot record in the folder that --api-folder allows: %w", err)
	}
	return file, nil
}

// Lockstep implements [sim.Follower].
func (r *recording) Lockstep(time.Time) (locked, ready bool) { return false, false }

// Stepped implements [sim.Follower].
func (r *recording) Stepped(w *sim.World) {
	const rounding = 1e-9 // s
	now := w.Time()
	switch since := now - r.lastTime; {
	case since < -rounding: // it has just begun, or the world was reset
		r.lastTime = now
		r.flows = nil
	case since+rounding < r.interval:
		return
	default:
		r.lastTime = max(r.lastTime+r.interval, now-w.StepTime())
	}
	if len(r.samples) == recordBacklog {
		r.skipped++
		return
	}
	r.samples <- r.take(w)
}

// take returns the sample of the present instant.
func (r *recording) take(w *sim.World) (taken sample) {
	if w.Count() > maxRecorded {
		return sample{err: fmt.Errorf("a recording holds at most %d vehicles", maxRecorded)}
	}
	r.server.muster(w)
	before := r.lastPoses
	r.lastPoses = map[int]sensor.Pose{}
	present, pixels := r.server.instant(w), 0
	for _, a := range r.server.agents {
		v := visit{a, w, w.Drone(a.index)}
		v.drone.Snapshot(&v.state)
		now := v.where()
		if was, known := before[a.index]; known && r.onMove && !moved(was, now) {
			r.lastPoses[a.index] = was
			continue
		}
		r.lastPoses[a.index] = now
		exposures, err := r.server.expose(v, present, r.requests(v), rpc.Extra{})
		if err != nil {
			return sample{err: err}
		}
		r.flows.exchange(exposures)
		pixels += cost(exposures)
		taken.rows = append(taken.rows, recordRow{v.drone.Name(), v.cells(), exposures})
	}
	if pixels > maxPixels {
		return sample{err: fmt.Errorf("one sample of a recording has at most %d million pixels", maxPixels>>20)}
	}
	return taken
}

// moved overlooks the tremble of a vehicle that stands on something.
func moved(from, to sensor.Pose) bool {
	const least = 0.001 // m, and rad
	return r3.Norm(r3.Sub(to.Position, from.Position)) > least || from.Attitude.AngleTo(to.Attitude) > least
}

// run writes samples until the context ends or one fails, and tells the user how it went.
func (r *recording) run(ctx context.Context, file *recordFile, leave func()) {
	defer close(r.done)
	context.AfterFunc(ctx, func() {
		leave()
		close(r.samples)
	})
	path := filepath.Join(file.root.Name(), file.folder)
	r.server.Log("Recording to " + path)
	var err error
	for taken := range r.samples {
		if err == nil {
			err = r.write(file, taken)
		}
		if err != nil {
			r.stop()
		}
	}
	if err = cmp.Or(err, file.table.Close()); err != nil {
		r.server.Log(fmt.Sprintf("The recording in %s has stopped: %v", path, err))
	}
	if r.skipped > 0 {
		r.server.Log(fmt.Sprintf("The recording in %s could not keep up, and lacks %d samples. "+
			"Use a longer RecordInterval, smaller images, or simContinueForTime.", path, r.skipped))
	}
}

func (r *recording) write(file *recordFile, taken sample) error {
	if file.bytes > maxRecordBytes {
		return fmt.Errorf("it has reached the limit of %g GB", maxRecordBytes/1e9)
	}
	for _, row := range taken.rows {
		names := make([]string, len(row.exposures))
		for i, e := range row.exposures {
			var image imageResponse
			var err error
			r.server.seeing.Do(func() { image, err = r.server.develop(e) })
			if err == nil {
				names[i], err = file.addImage(row.vehicle, image, time.Now())
			}
			if err != nil {
				return err
			}
		}
		if err := file.appendRow(row.cells, names...); err != nil {
			return err
		}
	}
	return taken.err
}
