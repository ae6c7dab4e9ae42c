package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"drone-sim/sim"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

// batchFlags are those of the commands that simulate as fast as they can.
type batchFlags struct {
	*showFlags
	length *duration
	start  *startFlags
	takes  *takeFlags
}

func newBatchFlags(cmd *cobra.Command) *batchFlags {
	f := &batchFlags{
		showFlags: newShowFlags(cmd),
		length:    durationFlag(cmd, 10*time.Second, "simulated time; with --play, that of the take"),
	}
	f.addWorld()
	f.start, f.takes = newStartFlags(cmd.Flags()), newTakeFlags(f.showFlags)
	return f
}

// batch is a world that runs as fast as it can.
type batch struct {
	show     show.Show
	seconds  float64
	runner   *sim.Runner
	recorder *take.Recorder // nil for none
	now      sim.Snapshot
	flushed  float64 // s
	log      io.Writer
}

// open returns a world in open air, unless a stage is given.
func (f *batchFlags) open(cmd *cobra.Command, args []string) (*batch, error) {
	s, file, err := f.load(args)
	if err != nil {
		return nil, err
	}
	s.Stage.Open = !file.SetsStage && !cmd.Flags().Changed("stage")
	if err := f.apply(&s); err != nil {
		return nil, err
	}
	for _, sentence := range slices.Concat(s.Scene.Notices(), s.StandIns()) {
		fmt.Fprintln(cmd.ErrOrStderr(), sentence)
	}
	played, err := f.takes.find(&s, cmd.ErrOrStderr())
	if err != nil {
		return nil, err
	}
	if played.drones() > 0 {
		s.Fleet.Count = max(s.Fleet.Count, played.drones())
	} else if sentence := s.Crowding(); sentence != "" {
		fmt.Fprintln(cmd.ErrOrStderr(), sentence)
	}
	world, err := s.NewWorld()
	if err != nil {
		return nil, err
	}
	if _, err := f.start.prepare(world); err != nil {
		return nil, err
	}
	b := &batch{show: s, seconds: f.length.Seconds(), log: cmd.ErrOrStderr()}
	deck := take.NewDeck(world)
	deck.Loop = s.Playback.Loop
	if played.drones() > 0 {
		if err := played.load(&s, world, deck); err != nil {
			return nil, err
		}
		deck.Play(world, s.Playback.PreRoll)
		if !f.length.given {
			b.seconds = deck.Wait + deck.Out - deck.In
		}
	}
	world.Snapshot(&b.now)
	if f.takes.record != "" {
		if b.recorder, err = take.Record(f.takes.record, &b.now, 0); err != nil {
			return nil, err
		}
		deck.Record(world, b.recorder)
	}
	b.runner = sim.NewRunner(world)
	return b, nil
}

// advance goes to a time, and leaves that instant in now.
func (b *batch) advance(ctx context.Context, seconds float64) error {
	if err := b.approach(ctx, seconds); err != nil {
		return err
	}
	b.runner.Seek(seconds, &b.now)
	return nil
}

// posesAt goes to a time, and returns the pose of each drone in the memory of poses. At a whole step that needs no
// snapshot.
func (b *batch) posesAt(ctx context.Context, seconds float64, poses []sim.Pose) ([]sim.Pose, error) {
	if err := b.approach(ctx, seconds); err != nil {
		return poses, err
	}
	arrived := false
	b.runner.Do(func(w *sim.World) {
		if arrived = stepTo(w, seconds); arrived {
			poses = w.Poses(poses)
		}
	})
	if arrived {
		return poses, nil
	}
	b.runner.Seek(seconds, &b.now)
	poses = poses[:0]
	for i := range b.now.Drones {
		d := &b.now.Drones[i]
		poses = append(poses, sim.Pose{
			Position: d.Position, Velocity: d.Velocity, Attitude: d.Attitude, Camera: d.Camera.Attitude, FOV: d.Camera.FOV,
		})
	}
	return poses, nil
}

// stepTo takes a world to a time, if that is a whole number of steps ahead, and reports whether it is.
func stepTo(w *sim.World, seconds float64) bool {
	const rounding = 1e-6 // of a step
	exact := (seconds - w.Time()) / w.StepTime()
	steps := math.Round(exact)
	if steps < 0 || math.Abs(exact-steps) >= rounding {
		return false
	}
	for range int(steps) {
		w.Step()
	}
	return true
}

// approach goes to within a stride of a time, so that it can be interrupted. After each stride it waits for the
// recording's writer.
func (b *batch) approach(ctx context.Context, seconds float64) error {
	stride := 1.0 // s
	if b.recorder != nil {
		stride = min(stride, b.recorder.Capacity())
	}
	for b.flushed+stride < seconds && ctx.Err() == nil {
		b.flushed += stride
		b.runner.Seek(b.flushed, &b.now)
		if b.recorder != nil {
			if err := b.recorder.Flush(false); err != nil {
				return err
			}
		}
	}
	if ctx.Err() != nil {
		return errInterrupted
	}
	return nil
}

func (b *batch) close() error {
	if b.recorder == nil {
		return nil
	}
	err := b.recorder.Close()
	if notice := b.recorder.Notice(); notice != "" {
		fmt.Fprintln(b.log, notice)
	}
	return err
}
