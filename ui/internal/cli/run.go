package cli

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"time"

	"github.com/spf13/cobra"

	"drone-sim/sim"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/show"
)

var sampleRates = setting.Range{Min: 0.001, Max: 10000, Unit: "Hz"}

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [SHOW.toml]",
		Short: "Simulate as fast as possible, send nothing, and print CSV",
		Long: `Simulate as fast as possible, send nothing, and print CSV in seconds, metres and
radians. The drone flies in open air above a floor, unless a stage is given.

Columns: ` + take.Columns,
		Example: `  drone-sim run --sticks orbit.csv --duration 30s > flight.csv
  drone-sim run --vehicle textbook --start 0,0,10 --motors 645,620.61,645,620.61 --duration 1s`,
		Args: arguments(0, 1),
	}
	flags := newShowFlags(cmd)
	length := durationFlag(cmd, 10*time.Second, "simulated time; with --play, that of the take")
	rate := numberFlag(cmd.Flags(), "sample-rate", 60, "rows a second, in `HZ`")
	flags.addWorld()
	start := newStartFlags(cmd.Flags())
	takes := newTakeFlags(flags)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := sampleRates.Check("--sample-rate", *rate); err != nil {
			return err
		}
		s, file, err := load(args)
		if err != nil {
			return err
		}
		s.Stage.Open = !file.SetsStage && !cmd.Flags().Changed("stage")
		if err := flags.apply(&s); err != nil {
			return err
		}
		b, err := newBatch(s, start, takes, cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		seconds := length.Seconds()
		if takes.play != "" && !length.given {
			seconds = b.playTime
		}
		return cmp.Or(b.writeRows(cmd.Context(), cmd.OutOrStdout(), seconds, *rate), b.close())
	}
	return cmd
}

// batch is a world that runs as fast as it can.
type batch struct {
	runner   *sim.Runner
	recorder *take.Recorder // nil for none
	playTime float64        // s of the take and its pre-roll
	now      sim.Snapshot
	flushed  float64 // s
}

func newBatch(s show.Show, start *startFlags, takes *takeFlags, log io.Writer) (*batch, error) {
	reel, err := takes.reel(log)
	if err != nil {
		return nil, err
	} else if reel != nil {
		s.Fleet.Count = max(s.Fleet.Count, reel.Drones())
	}
	world, err := sim.NewWorld(s.Settings)
	if err != nil {
		return nil, err
	}
	if _, err := start.prepare(world); err != nil {
		return nil, err
	}
	b, deck := &batch{}, take.NewDeck(world)
	if deck.Loop = s.Playback.Loop; reel != nil {
		deck.Load(world, reel.Take)
		deck.Play(world, s.Playback.PreRoll)
		b.playTime = deck.Wait + deck.Out - deck.In
	}
	if world.Snapshot(&b.now); takes.record != "" {
		if b.recorder, err = take.Record(takes.record, &b.now, 0); err != nil {
			return nil, err
		}
		deck.Record(world, b.recorder)
	}
	b.runner = sim.NewRunner(world)
	return b, nil
}

// advance goes to a time a second at once, so that it can be interrupted and the recording keeps up.
func (b *batch) advance(ctx context.Context, seconds float64) error {
	for b.flushed+1 < seconds && ctx.Err() == nil {
		b.flushed++
		if b.runner.Seek(b.flushed, &b.now); b.recorder != nil {
			if err := b.recorder.Flush(false); err != nil {
				return err
			}
		}
	}
	if ctx.Err() != nil {
		return errInterrupted
	}
	b.runner.Seek(seconds, &b.now)
	return nil
}

func (b *batch) close() error {
	if b.recorder == nil {
		return nil
	}
	return b.recorder.Close()
}

// writeRows writes a row for each sample from 0 to the end, and one for the end itself.
func (b *batch) writeRows(ctx context.Context, to io.Writer, seconds, rate float64) error {
	out := bufio.NewWriterSize(to, 1<<16)
	rows := []byte(take.Columns + "\n")
	err := take.Times(0, seconds, rate, func(t float64) error {
		if err := b.advance(ctx, t); err != nil {
			return err
		}
		for i := range b.now.Drones {
			d := &b.now.Drones[i]
			pose := sim.Pose{Position: d.Position, Velocity: d.Velocity, Attitude: d.Attitude, Camera: d.Camera.Attitude, FOV: d.Camera.FOV}
			rows = append(take.AppendRow(rows, t, i+1, &pose), '\n')
		}
		_, err := out.Write(rows)
		rows = rows[:0]
		return err
	})
	return cmp.Or(err, out.Flush())
}
