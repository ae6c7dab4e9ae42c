package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"drone-sim/sim"
	"drone-sim/sim/sensor"
	"drone-sim/ui/internal/app/capture"
	"drone-sim/ui/internal/app/show"
)

func captureCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "capture [SHOW.toml] --out DIR",
		Short: "Simulate as fast as possible, and write camera images and sensor data",
		Long: `Simulate as run does, and write what the show's sensors read. If it has none,
the drone's own camera is used, and with --rosbag also an IMU, a GPS and a lidar.`,
		Example: `  drone-sim capture --scene warehouse --sticks tour.csv --resolution 640x480 --out frames
  drone-sim capture robot.toml --noise --rosbag --out flight
  drone-sim capture --scene warehouse --labels --flow --vary --seed 7 --out set7`,
		Args: atMost(1),
	}
	var options capture.Options
	cmd.Flags().StringVar(&options.Folder, "out", "", "the new `DIR` to write to")
	size := &numbers{form: "WxH", separator: "x", count: 2}
	cmd.Flags().Var(size, "resolution", "pixels of every camera (default 640x360)")
	rate := numberFlag(cmd.Flags(), "sample-rate", 10, "frames a second of every camera and lidar, in `HZ`")
	cmd.Flags().BoolVar(&options.TopFirst, "airsim-pfm", false, "write the top row of depth files first, as AirSim does")
	cmd.Flags().BoolVar(&options.Rosbag, "rosbag", false, "also write a ROS 2 bag")
	cmd.Flags().BoolVar(&options.Labels, "labels", false,
		"also write objects' classes, poses and boxes, and a COCO file")
	cmd.Flags().BoolVar(&options.Flow, "flow", false, "also write the optical flow from each frame to the next")
	cmd.Flags().BoolVar(&options.Vary, "vary", false, "let --seed change the light and the materials")
	flags := newBatchFlags(cmd)
	flags.addShading()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if options.Folder == "" {
			return usagef("name the folder to write to, as in --out frames")
		}
		if err := sampleRates.Check("--sample-rate", *rate); err != nil {
			return err
		}
		if !cmd.Flags().Changed("sample-rate") {
			*rate = 0
		}
		b, err := flags.open(cmd, args)
		if err != nil {
			return err
		}
		options.Seconds, err = b.seconds, equip(&b.show, size.values, *rate, options.Rosbag)
		if err == nil {
			err = b.capture(cmd, options)
		}
		return cmp.Or(err, b.close())
	}
	return cmd
}

// equip gives a show the usual sensors if it has none, and any size and rate that the flags have.
func equip(s *show.Show, size []float64, rate float64, rosbag bool) error {
	if len(s.Sensors) == 0 {
		s.Sensors = []sensor.Spec{sensor.New(sensor.Camera)}
		if rosbag {
			s.Sensors = append(s.Sensors, sensor.New(sensor.IMU), sensor.New(sensor.GPS), sensor.New(sensor.Lidar))
		}
	}
	for i := range s.Sensors {
		spec := &s.Sensors[i]
		if spec.Kind == sensor.Camera || spec.Kind == sensor.Lidar {
			spec.Rate = cmp.Or(rate, spec.Rate)
		}
		if size == nil {
			continue
		}
		spec.Resolution = [2]int{int(size[0]), int(size[1])}
		if spec.Validate() != nil || float64(spec.Resolution[0]+spec.Resolution[1]) != size[0]+size[1] {
			return usagef("--resolution: use whole numbers from 1 to 8192, like 640x480")
		}
	}
	return nil
}

func (b *batch) capture(cmd *cobra.Command, options capture.Options) error {
	c, err := capture.Start(&b.show, options)
	if err != nil {
		return err
	}
	b.runner.Do(func(w *sim.World) { w.OnContact(c.Touch) })
	bar := newProgress(cmd, "Capturing")
	for t, more := c.Next(); more && err == nil; t, more = c.Next() {
		if err = b.advance(cmd.Context(), t); err == nil {
			err = cmp.Or(c.Sample(&b.now), bar.report(t/max(b.seconds, 1e-9)))
		}
	}
	bar.end()
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Captured %v s to %s.\n", b.seconds, options.Folder)
	}
	return cmp.Or(err, c.Close())
}
