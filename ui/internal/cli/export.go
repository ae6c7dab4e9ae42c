package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/export"
	"drone-sim/ui/internal/app/show"
)

// exporter is the flags of the export command.
type exporter struct {
	flags     *showFlags
	out       string
	play      string
	rate      float64
	drone     int
	withScene bool
	keys      keysFlags
	video     videoFlags
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export KIND [INPUT] --out FILE",
		Short: "Write a patch sheet, a GDTF fixture, the scene, a take, a camera, or a video",
		Long:  "Write a file for another program. KIND is one of:\n",
		Example: `  drone-sim export patch show.toml --out patch.csv
  drone-sim export gdtf --profile capture --out drone-sim@camera.gdtf
  drone-sim export skybrush finale.take --out finale.zip
  drone-sim export keys finale.take --out finale.toml
  drone-sim export csv show.toml --play opening --out opening.csv
  drone-sim export gltf show.toml --play opening --sample-rate 24 --with-scene --out opening.glb
  drone-sim export video show.toml --play opening --burn-in timecode,shot --out opening.mp4
  drone-sim export video finale.take --scene concert --view audience --out finale.mp4`,
		Args: atMost(2),
	}
	for _, kind := range show.Exports {
		cmd.ValidArgs = append(cmd.ValidArgs, kind.Kind)
		cmd.Long += fmt.Sprintf("\n  %-10sthe %s of a show file, or of the flags", kind.Kind, kind.About)
	}
	for _, kind := range export.Kinds {
		cmd.ValidArgs = append(cmd.ValidArgs, kind.Name)
		cmd.Long += fmt.Sprintf("\n  %-10sa take or a sequence as a %s, with %v %s a second",
			kind.Name, kind.About, kind.Rate, kind.Samples)
	}
	e := exporter{flags: newShowFlags(cmd)}
	cmd.Flags().StringVar(&e.out, "out", "", "the `FILE` to write, or - for standard output; for a video's frames as PNG files, a folder")
	cmd.Flags().Var((*number)(&e.rate), "sample-rate", "rows or frames a second, in `HZ`")
	cmd.Flags().StringVar(&e.play, "play", "", "export the show's sequence with this `NAME`, or a take as it plays in the show")
	cmd.Flags().IntVar(&e.drone, "drone", 1, "make keys of the take's drone number `N`, or a video or a camera file of its camera")
	cmd.Flags().BoolVar(&e.withScene, "with-scene", false, "put the scene in a camera file too")
	e.keys.add(cmd)
	e.video.add(cmd.Flags())
	e.flags.addShading()
	e.flags.addScene()
	e.flags.addStage()
	e.flags.addDrones()
	e.flags.addPatch()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("say what to export: %s", names(cmd.ValidArgs))
		}
		index := slices.Index(cmd.ValidArgs, args[0])
		switch {
		case index < 0:
			return usagef("cannot export %q; use %s", args[0], names(cmd.ValidArgs))
		case index < len(show.Exports):
			return e.exportShow(cmd, show.Exports[index], args[1:])
		case args[0] == keysKind:
			return e.exportKeys(cmd, args[1:])
		default:
			return e.exportPerformance(cmd, export.Kinds[index-len(show.Exports)], args[1:])
		}
	}
	return cmd
}

// ownFlags are those that only some kinds of export take.
var ownFlags = []struct{ name, kinds string }{
	{"tolerance", "keys"},
	{"drone", "keys, gltf, usd and video"},
	{"resolution", "gltf, usd and video"},
	{"with-scene", "gltf and usd"},
	{"view", "video"},
	{"burn-in", "video"},
	{"shading", "video"},
	{"music", "video"},
}

// refuseFlags says if one of them was given that is not among those taken, since it would be ignored.
func refuseFlags(cmd *cobra.Command, taken ...string) error {
	for _, flag := range ownFlags {
		if cmd.Flags().Changed(flag.name) && !slices.Contains(taken, flag.name) {
			return usagef("--%s is only for export %s", flag.name, flag.kinds)
		}
	}
	return nil
}

func (e *exporter) exportShow(cmd *cobra.Command, kind show.Export, args []string) error {
	if err := refuseFlags(cmd); err != nil {
		return err
	}
	if e.out == "" {
		return usagef("name the file to write, as in --out %s", kind.File)
	}
	s, _, err := e.flags.load(args)
	if err != nil {
		return err
	}
	sources := append(s.Sources(), args...) // the show's file goes on naming what a flag overrides
	if err := e.flags.apply(&s); err != nil {
		return err
	}
	sources = append(sources, s.Sources()...)
	content, err := kind.Make(s)
	if err != nil {
		return err
	}
	return e.write(cmd, sources, func(to io.Writer) error {
		_, err := to.Write(content)
		return err
	})
}

func (e *exporter) write(cmd *cobra.Command, sources show.Sources, content func(io.Writer) error) error {
	if e.out == "-" {
		return content(cmd.OutOrStdout())
	}
	if err := e.checkTarget(sources); err != nil {
		return err
	}
	return files.WriteWith(e.out, content)
}

// checkTarget refuses an --out that must not be replaced.
func (e *exporter) checkTarget(sources show.Sources) error {
	if err := sources.CheckTarget(e.out); err != nil {
		return usagef("--out: %v", err)
	}
	if strings.EqualFold(filepath.Ext(e.out), ".toml") {
		return usagef("--out: %s is named like a show, which an export must not replace", e.out)
	}
	return nil
}
