package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"drone-sim/sim/files"
	"drone-sim/sim/take"
	"drone-sim/ui/internal/app/show"
)

// exporter is the flags of the export command.
type exporter struct {
	flags *showFlags
	out   string
	play  string
	rate  float64
	keys  keysFlags
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export KIND [INPUT] --out FILE",
		Short: "Write a patch sheet, a GDTF fixture, the scene, or a take",
		Long:  "Write a file for another program. KIND is one of:\n",
		Example: `  drone-sim export patch show.toml --out patch.csv
  drone-sim export gdtf --profile capture --out drone-sim@camera.gdtf
  drone-sim export skybrush finale.take --out finale.zip
  drone-sim export keys finale.take --out finale.toml
  drone-sim export csv show.toml --play opening --out opening.csv`,
		Args: atMost(2),
	}
	for _, export := range show.Exports {
		cmd.ValidArgs = append(cmd.ValidArgs, export.Kind)
		cmd.Long += fmt.Sprintf("\n  %-10sthe %s of a show file, or of the flags", export.Kind, export.About)
	}
	for _, export := range show.TakeExports {
		cmd.ValidArgs = append(cmd.ValidArgs, export.Kind)
		cmd.Long += fmt.Sprintf("\n  %-10sa take or a sequence as a %s, with %v rows a second", export.Kind, export.About, export.Rate)
	}
	e := exporter{flags: newShowFlags(cmd)}
	cmd.Flags().StringVar(&e.out, "out", "", "the `FILE` to write, or - for standard output")
	cmd.Flags().Var((*number)(&e.rate), "sample-rate", "rows a second of a take, in `HZ`")
	cmd.Flags().StringVar(&e.play, "play", "", "export the sequence of the show with this `NAME`, in place of a take")
	e.keys.add(cmd)
	e.flags.addScene()
	e.flags.addStage()
	e.flags.addDrones()
	e.flags.addPatch()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usagef("say what to export: %s", names(cmd.ValidArgs))
		}
		if args[0] == keysKind {
			return e.exportKeys(cmd, args[1:])
		}
		if err := e.keys.refuse(cmd); err != nil {
			return err
		}
		switch kind := slices.Index(cmd.ValidArgs, args[0]); {
		case kind < 0:
			return usagef("cannot export %q; use %s", args[0], names(cmd.ValidArgs))
		case kind < len(show.Exports):
			return e.exportShow(cmd, show.Exports[kind], args[1:])
		default:
			return e.exportTake(cmd, show.TakeExports[kind-len(show.Exports)], args[1:])
		}
	}
	return cmd
}

func (e *exporter) exportShow(cmd *cobra.Command, export show.Export, args []string) error {
	if e.out == "" {
		return usagef("name the file to write, as in --out %s", export.File)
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
	content, err := export.Make(s)
	if err != nil {
		return err
	}
	return e.write(cmd, sources, func(to io.Writer) error {
		_, err := to.Write(content)
		return err
	})
}

func (e *exporter) exportTake(cmd *cobra.Command, export show.TakeExport, args []string) error {
	if len(args) == 0 || e.out == "" {
		return usagef("name the take and the file to write, as in export %s flight.take --out flight%s", export.Kind, export.Extension)
	}
	if !cmd.Flags().Changed("sample-rate") {
		e.rate = export.Rate
	}
	if err := sampleRates.Check("--sample-rate", e.rate); err != nil {
		return err
	}
	flight, sources, err := e.flight(cmd, args)
	if err != nil {
		return err
	}
	bar := newProgress(cmd, "Exporting")
	defer bar.end()
	return e.write(cmd, sources, func(to io.Writer) error { return export.Write(flight, to, e.rate, bar.report) })
}

// flight returns the take among the arguments, or what --play names in the show among them, and the files that it came from.
func (e *exporter) flight(cmd *cobra.Command, args []string) (*take.Take, show.Sources, error) {
	if e.play == "" {
		reel, err := openReel(e.flags.assets, args[0], cmd.ErrOrStderr())
		if err != nil {
			return nil, nil, err
		}
		return reel.Take, args, nil
	}
	s, err := e.flags.show(args)
	if err != nil {
		return nil, nil, err
	}
	sources := append(s.Sources(), args[0], e.play)
	played, err := (&takeFlags{play: e.play, assets: e.flags.assets}).find(&s, cmd.ErrOrStderr())
	if err != nil {
		return nil, nil, err
	}
	if played.reel != nil {
		return played.reel.Take, sources, nil
	}
	sampled, err := s.Sample(played.sequence)
	return sampled, sources, err
}

func (e *exporter) write(cmd *cobra.Command, sources show.Sources, content func(io.Writer) error) error {
	if e.out == "-" {
		return content(cmd.OutOrStdout())
	}
	if err := sources.CheckTarget(e.out); err != nil {
		return usagef("--out: %v", err)
	}
	if strings.EqualFold(filepath.Ext(e.out), ".toml") {
		return usagef("--out: %s is named like a show, which an export must not replace", e.out)
	}
	return files.WriteWith(e.out, content)
}
