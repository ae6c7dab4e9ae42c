package cli

import (
	"os"
	"slices"

	"github.com/spf13/cobra"

	"drone-sim/sim/files"
	"drone-sim/ui/internal/show"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export KIND [SHOW.toml] --out FILE",
		Short: "Write the patch sheet or a GDTF fixture",
		Long:  "Write a file that describes the output. KIND is one of:\n",
		Example: `  drone-sim export patch show.toml --out patch.csv
  drone-sim export gdtf --profile capture --out drone-sim@camera.gdtf`,
		Args: arguments(1, 2),
	}
	for _, export := range show.Exports {
		cmd.ValidArgs = append(cmd.ValidArgs, export.Kind)
		cmd.Long += "\n  " + export.Kind + "\tthe " + export.About
	}
	flags := newShowFlags(cmd)
	out := cmd.Flags().String("out", "", "the `FILE` to write, or - for standard output")
	flags.addStage()
	flags.addPatch()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind := slices.Index(cmd.ValidArgs, args[0])
		switch {
		case kind < 0:
			return usagef("cannot export %q; use %s", args[0], names(cmd.ValidArgs))
		case *out == "":
			return usagef("name the file to write, as in --out %s", show.Exports[kind].File)
		}
		s, err := flags.show(args[1:])
		if err != nil {
			return err
		}
		if slices.ContainsFunc(append(args[1:], s.Output.ProfileName), func(input string) bool { return sameFile(input, *out) }) {
			return usagef("--out: %s is one of the files that are read", *out)
		}
		content, err := show.Exports[kind].Make(s)
		if err != nil {
			return err
		} else if *out != "-" {
			return files.Write(*out, content)
		}
		_, err = cmd.OutOrStdout().Write(content)
		return err
	}
	return cmd
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a) // SameFile is false for a file that is not there
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
