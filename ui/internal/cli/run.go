package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"drone-sim/sim"
	"drone-sim/sim/setting"
)

const runColumns = "t,drone,x,y,z,roll,pitch,yaw,vx,vy,vz,camera_roll,camera_pitch,camera_yaw,fov"

func runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [SHOW.toml]",
		Short: "Simulate as fast as possible, send nothing, and print CSV",
		Long: `Simulate as fast as possible, send nothing, and print CSV in seconds, metres and
radians. The drone flies in open air above a floor, unless a stage is given.

Columns: ` + runColumns,
		Example: `  drone-sim run --sticks orbit.csv --duration 30s > flight.csv
  drone-sim run --vehicle textbook --start 0,0,10 --motors 645,620.61,645,620.61 --duration 1s`,
		Args: arguments(0, 1),
	}
	flags := newShowFlags(cmd)
	length := durationFlag(cmd, 10*time.Second, "simulated time")
	rate := cmd.Flags().Float64("sample-rate", 60, "rows a second, in `HZ`")
	flags.addWorld()
	start := newStartFlags(cmd.Flags())

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := (setting.Range{Min: 0.001, Max: 10000, Unit: "Hz"}).Check("--sample-rate", *rate); err != nil {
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
		world, err := sim.NewWorld(s.Settings)
		if err != nil {
			return err
		}
		if _, err := start.prepare(world); err != nil {
			return err
		}
		return writeRun(cmd.Context(), cmd.OutOrStdout(), sim.NewRunner(world), length.Seconds(), *rate)
	}
	return cmd
}

// writeRun writes a row for each sample from 0 to the end, and one for the end itself.
func writeRun(ctx context.Context, to io.Writer, runner *sim.Runner, seconds, rate float64) error {
	out := bufio.NewWriter(to)
	rows := []byte(runColumns + "\n")
	var s sim.Snapshot
	for sample, last := 0.0, math.Ceil(seconds*rate-1e-9); sample <= last; sample++ {
		t := min(sample/rate, seconds)
		runner.Seek(t, &s)
		for i := range s.Drones {
			rows = appendRow(rows, t, i+1, &s.Drones[i])
		}
		if _, err := out.Write(rows); err != nil {
			return err
		}
		if rows = rows[:0]; ctx.Err() != nil {
			return errors.Join(errors.New("interrupted"), out.Flush())
		}
	}
	return out.Flush()
}

func appendRow(row []byte, t float64, number int, d *sim.DroneState) []byte {
	roll, pitch, yaw := d.Attitude.Euler()
	cameraRoll, cameraPitch, cameraYaw := d.Camera.Attitude.Euler()
	for _, value := range [...]float64{
		t, float64(number), d.Position.X, d.Position.Y, d.Position.Z, roll, pitch, yaw, d.Velocity.X, d.Velocity.Y, d.Velocity.Z,
		cameraRoll, cameraPitch, cameraYaw, d.Camera.FOV,
	} {
		row = append(strconv.AppendFloat(row, math.Round(value*1e9)/1e9+0, 'f', -1, 64), ',')
	}
	row[len(row)-1] = '\n'
	return row
}
