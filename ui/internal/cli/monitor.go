package cli

import (
	"fmt"
	"io"
	"net/netip"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"drone-sim/dmx"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/system"
	"drone-sim/ui/internal/format/text"
)

func monitorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "monitor [SHOW.toml]",
		Short: "Receive and decode DMX, tracking and timecode from any source",
		Long: `List every source that is heard, once a second, with its rate, its longest gap
and the pose that its levels decode to. It shares its ports with other receivers.
OSC has no port of its own: give one with --listen.`,
		Args: atMost(1),
	}
	flags := newShowFlags(cmd)
	limit := durationFlag(cmd, 0, "stop after this long, such as 5s")
	flags.addStage()
	flags.addPatch()
	flags.addInterface("`NAME` or address of the one interface to join groups on")
	listen := cmd.Flags().String("listen", "", "receive only what is sent to this `ADDRESS:PORT`")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := flags.show(args)
		if err != nil {
			return err
		}
		if err := checkInterface(flags, s); err != nil {
			return err
		}
		settings := dmx.MonitorSettings{Universe: s.Output.Universe, Interface: s.Output.Interface}
		settings.Address, _ = netip.ParseAddrPort(*listen)
		if *listen != "" && !settings.Address.Addr().Is4() {
			return usagef("--listen: write an address and a port, like 127.0.0.1:5570")
		}
		monitor, skipped, err := dmx.Listen(settings)
		if err != nil {
			return err
		}
		if skipped != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), skipped)
		}
		defer monitor.Close()

		ctx, cancel := limit.within(cmd.Context())
		defer cancel()
		screen, restore := openScreen(cmd.OutOrStdout())
		defer restore()
		ticker := time.NewTicker(time.Second)
		defer ticker.Stop()
		fmt.Fprintln(cmd.ErrOrStderr(), "Listening. Ctrl+C stops.")
		for ctx.Err() == nil {
			select {
			case <-ctx.Done():
			case <-ticker.C:
			}
			if err := screen.show(describeSenders(monitor.Senders(time.Now()), &s)); err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// screen replaces the last report on a terminal that obeys ANSI codes, and appends to anything else.
type screen struct {
	to   io.Writer
	ansi bool
}

// openScreen also returns a function that leaves the terminal as it was found.
func openScreen(to io.Writer) (s screen, restore func()) {
	terminal, ok := asTerminal(to)
	if !ok {
		return screen{to: to}, func() {}
	}
	restore, enabled := system.EnableANSI(terminal)
	return screen{to: to, ansi: enabled}, restore
}

func asTerminal(w io.Writer) (*os.File, bool) {
	file, ok := w.(*os.File)
	return file, ok && term.IsTerminal(int(file.Fd()))
}

func (s screen) show(report string) error {
	const clearScreen = "\x1b[H\x1b[2J"
	if s.ansi {
		report = clearScreen + report
	} else {
		report += "\n"
	}
	_, err := io.WriteString(s.to, report)
	return err
}

func protocolNames() []string {
	var names []string
	for _, output := range dmx.Outputs() {
		names = append(names, string(output.Protocol))
	}
	return names
}

// joinWords lists two words or more: "a, b and c".
func joinWords(words []string, conjunction string) string {
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// describeSenders quotes every name, since anyone on the network may have chosen it.
func describeSenders(senders []dmx.Sender, s *show.Show) string {
	const mostTrackers = 10
	const mostLines = 13
	if len(senders) == 0 {
		heardOn := protocolNames()
		heardOn[0] += fmt.Sprint(" universe ", s.Output.Universe) // sACN, which is joined by universe
		return "Nothing heard on " + joinWords(heardOn, "or") + ". OSC needs --listen.\n"
	}
	var out strings.Builder
	for _, sender := range senders {
		out.WriteString(sender.Title())
		fmt.Fprintf(&out, "  from %s  %s\n  %.1f Hz  %d frames", sender.From, sender.State, sender.Rate, sender.Frames)
		if sender.Numbered {
			fmt.Fprintf(&out, "  %d missed", sender.Missed)
		}
		fmt.Fprintf(&out, "  longest gap %.1f ms\n", sender.LongestGap.Seconds()*1000)
		readings := s.Output.Profile.Decode(sender.Levels, s.Output.Address, s.Stage.Bounds())
		for _, r := range readings {
			fmt.Fprintf(&out, "  %s %s%s", r.Channel.Source, text.Fixed(r.Value, 2), r.Channel.Source.Unit())
		}
		if len(readings) > 0 {
			out.WriteByte('\n')
		}
		for _, t := range sender.Trackers[:min(len(sender.Trackers), mostTrackers)] {
			fmt.Fprintf(&out, "  tracker %d %q  position %s m  speed %s m/s  rotation %s rad\n", t.ID,
				t.Name, text.Triple(t.Position, 3), text.Triple(t.Speed, 3), text.Triple(t.Orientation, 3))
		}
		if more := len(sender.Trackers) - mostTrackers; more > 0 {
			fmt.Fprintf(&out, "  and %d more trackers\n", more)
		}
		for _, line := range sender.Decoded[:min(len(sender.Decoded), mostLines)] {
			fmt.Fprintf(&out, "  %s\n", line)
		}
		if more := len(sender.Decoded) - mostLines; more > 0 {
			fmt.Fprintf(&out, "  and %d more\n", more)
		}
	}
	return out.String()
}
