package cli

import (
	"github.com/spf13/cobra"

	"drone-sim/ui/internal/app/gym"
	"drone-sim/ui/internal/app/gym/watch"
)

func gymCommand(d desktop) *cobra.Command {
	cmd := &cobra.Command{
		Use:    "gym --protocol VERSION",
		Short:  "Serve the Python package drone_sim_gym on standard input and output",
		Args:   atMost(0),
		Hidden: true, // only that package starts it
	}
	protocol := cmd.Flags().Int("protocol", 0, "the `VERSION` that the package speaks")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *protocol != gym.Protocol {
			return usagef("--protocol: got %d, but version %s of this program speaks %d",
				*protocol, version(), gym.Protocol)
		}
		windows := watch.Desktop{Check: d.window.Check, Run: d.runWindow, ConfigDir: configDir()}
		return gym.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), windows)
	}
	return cmd
}
