package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/fit"
	"drone-sim/ui/internal/app/show"
)

// keysKind is the export that makes a show of a take.
const keysKind = "keys"

// keysFlags are those that only that export has.
type keysFlags struct{ tolerance float64 }

func (k *keysFlags) add(cmd *cobra.Command) {
	cmd.ValidArgs = append(cmd.ValidArgs, keysKind)
	cmd.Long += fmt.Sprintf("\n  %-10sa take as a new show, whose sequence is named take", keysKind)
	k.tolerance = fit.Usual
	cmd.Flags().Var((*number)(&k.tolerance), "tolerance", "keys stay within these `METRES` of the take, and 1° for each 0.05")
}

func (e *exporter) exportKeys(cmd *cobra.Command, args []string) error {
	if err := refuseFlags(cmd, "tolerance", "drone"); err != nil {
		return err
	}
	if len(args) == 0 || e.out == "" {
		return usagef("name the take and the show to write, as in export keys flight.take --out flight.toml")
	}
	if e.play != "" {
		return usagef("--play: a sequence has keys already; name a take instead")
	}
	if err := fit.Tolerances.Check("--tolerance", e.keys.tolerance); err != nil {
		return err
	}
	if err := e.checkNew(); err != nil {
		return err
	}
	s, err := e.flags.show(nil)
	if err != nil {
		return err
	}
	reel, err := openReel(e.flags.assets, args[0], cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	made, err := e.fit(cmd, reel)
	if err != nil {
		return err
	}
	reel.Shots.Give(made.Shots)
	s.Sequences = append(s.Sequences, made.Sequence("take", reel.Take, e.drone-1))
	s.Fleet.Count = max(s.Fleet.Count, e.drone)
	content, err := s.Encode(e.out, show.Title)
	if err != nil {
		return usagef("%s cannot become a sequence: %v", args[0], err)
	}
	if err := e.writeNew(cmd, content); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Drone %d of %d: %v.\n", e.drone, reel.Drones(), made)
	return nil
}

func (e *exporter) fit(cmd *cobra.Command, reel *assets.Reel) (fit.Result, error) {
	bar := newProgress(cmd, "Fitting")
	defer bar.end()
	made, err := fit.Take(reel.Take, e.drone-1, e.keys.tolerance, nil, bar.report)
	if err != nil && !errors.Is(err, errInterrupted) {
		return made, usagef("%s: %v", filepath.Base(reel.Path), err)
	}
	return made, err
}

// checkNew says if the file to write exists.
func (e *exporter) checkNew() error {
	if _, err := os.Lstat(e.out); err == nil && e.out != "-" {
		return usagef("--out: %s exists, and export keys never replaces a file; choose another name", e.out)
	}
	return nil
}

func (e *exporter) writeNew(cmd *cobra.Command, content []byte) error {
	if e.out == "-" {
		_, err := cmd.OutOrStdout().Write(content)
		return err
	}
	if err := e.checkNew(); err != nil { // fitting takes a while
		return err
	}
	return files.Write(e.out, content)
}
