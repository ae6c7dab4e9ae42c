package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"drone-sim/sim"
	"drone-sim/sim/geom"
	"drone-sim/sim/setting"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/format/text"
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
		Args: atMost(1),
	}
	flags := newBatchFlags(cmd)
	rate := numberFlag(cmd.Flags(), "sample-rate", 60, "rows a second, in `HZ`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := sampleRates.Check("--sample-rate", *rate); err != nil {
			return err
		}
		b, err := flags.open(cmd, args)
		if err != nil {
			return err
		}
		b.runner.Do(func(w *sim.World) {
			w.OnContact(func(drone int, c sim.Contact) {
				point := text.Triple(geom.XYZOf(c.Point), 3)
				normal := text.Triple(geom.XYZOf(c.Normal), 3)
				fmt.Fprintf(cmd.ErrOrStderr(), "%.3f s: drone %d touches %q at %s m, normal %s, depth %.4f m, at %.2f m/s\n",
					c.Time, drone+1, c.Object, point, normal, c.Depth, c.Speed)
			})
		})
		return cmp.Or(b.writeRows(cmd.Context(), cmd.OutOrStdout(), *rate), b.close())
	}
	return cmd
}

// writeRows writes a row for each sample from 0 to the end, and one for the end itself.
func (b *batch) writeRows(ctx context.Context, to io.Writer, rate float64) error {
	table := startTable(to)
	var poses []sim.Pose
	err := take.Times(0, b.seconds, rate, func(t float64) (err error) {
		if poses, err = b.posesAt(ctx, t, poses); err != nil {
			return err
		}
		return table.add(t, poses)
	})
	return cmp.Or(err, table.close())
}
