package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/video"
)

// exportPerformance writes a take or a sequence as one of the [export.Kinds].
func (e *exporter) exportPerformance(cmd *cobra.Command, kind export.Kind, args []string) error {
	options, err := e.options(cmd, kind)
	if err != nil {
		return err
	}
	if len(args) == 0 || e.out == "" {
		return usagef("name the take and the file to write, as in export %s flight.take --out flight%s",
			kind.Name, kind.Extension)
	}
	performance, sources, err := e.performance(cmd, args[0])
	if err != nil {
		return err
	}
	if options.Look.Drone > performance.Drones() {
		return usagef("--drone: there is no drone %d; use 1 to %d", options.Look.Drone, performance.Drones())
	}
	bar := newProgress(cmd, "Exporting")
	defer bar.end()
	request := export.Request{
		Performance: performance, Options: options, Sources: sources, Assets: e.flags.assets, Report: bar.report,
		Warn: func(sentence string) { fmt.Fprintln(cmd.ErrOrStderr(), sentence) },
	}
	if kind.Pictures || options.WithScene {
		for _, sentence := range performance.Show.Scene.Notices() {
			request.Warn(sentence)
		}
	}
	err = e.deliver(cmd, kind, request)
	switch {
	case err != nil && cmd.Context().Err() != nil:
		return errInterrupted
	case errors.Is(err, video.ErrNoFFmpeg):
		return fmt.Errorf("%w. Without it, --out DIR writes the frames as PNG files", err)
	}
	return err
}

func (e *exporter) deliver(cmd *cobra.Command, kind export.Kind, request export.Request) error {
	caveats, err := export.Caveats(cmd.Context(), request.Performance)
	if err != nil {
		return err
	}
	for _, sentence := range caveats {
		request.Warn(sentence)
	}
	if e.out == "-" {
		return kind.Encode(cmd.Context(), request, cmd.OutOrStdout())
	}
	if err := e.checkTarget(request.Sources); err != nil {
		return err
	}
	return kind.Write(cmd.Context(), request, e.out)
}

// options returns what the flags choose for a kind.
func (e *exporter) options(cmd *cobra.Command, kind export.Kind) (export.Options, error) {
	options := kind.Defaults()
	if cmd.Flags().Changed("sample-rate") {
		options.Rate = e.rate
	}
	if kind.Pictures {
		return e.videoOptions(cmd, kind, options)
	}
	if kind.Camera {
		return e.cameraOptions(cmd, options)
	}
	if err := refuseFlags(cmd); err != nil {
		return options, err
	}
	return options, sampleRates.Check("--sample-rate", options.Rate)
}

// cameraOptions adds a camera file's flags to some options.
func (e *exporter) cameraOptions(cmd *cobra.Command, options export.Options) (export.Options, error) {
	if err := refuseFlags(cmd, "drone", "resolution", "with-scene"); err != nil {
		return options, err
	}
	options.WithScene = e.withScene
	return e.frameOptions(cmd, options)
}

// frameOptions adds the flags that say what a frame shows, and checks the frame rate.
func (e *exporter) frameOptions(cmd *cobra.Command, options export.Options) (_ export.Options, err error) {
	if options.Look, err = e.video.look(); err != nil {
		return options, err
	}
	if cmd.Flags().Changed("drone") {
		if e.drone < 1 {
			return options, usagef("--drone: drones are counted from 1")
		}
		options.Look.Drone = e.drone
	}
	return options, video.Rates.Check("--sample-rate", options.Rate)
}

// performance returns the take in a file, or what --play names in the show in that file, and the files that it came
// from. A take alone plays in the show of the flags.
func (e *exporter) performance(cmd *cobra.Command, path string) (p show.Performance, sources show.Sources, err error) {
	name := e.play
	showFiles := []string{path}
	if name == "" && assets.KindOf(path) != assets.ShowFile {
		name = path
		showFiles = nil
	}
	s, _, err := e.flags.load(showFiles)
	if err != nil {
		return p, nil, err
	}
	if name == "" {
		return p, nil, usagef("%s is a show; say what to export with --play: %s", path, playable(&s))
	}
	sources = append(s.Sources(), path, name) // the show's file goes on naming what a flag overrides
	if err := e.flags.apply(&s); err != nil {
		return p, nil, err
	}
	played, err := (&takeFlags{play: name, assets: e.flags.assets}).find(&s, cmd.ErrOrStderr())
	if err != nil {
		return p, nil, err
	}
	e.video.replaceMusic(cmd.Flags(), &s)
	p = show.Performance{Show: &s, Title: name, Sequence: played.sequence}
	if played.reel != nil {
		p.Take = played.reel.Take
		p.Title = played.reel.Title()
	}
	return p, append(sources, s.Sources()...), nil
}

// playable lists what --play takes in a show.
func playable(s *show.Show) string {
	var choices []string
	for _, q := range s.Sequences {
		choices = append(choices, fmt.Sprintf("%q", q.Name))
	}
	return strings.Join(append(choices, "a take's file"), ", or ")
}
