package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"drone-sim/dmx"
	"drone-sim/sim/setting"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
	"drone-sim/ui/internal/app/system"
)

func flyCommand(d desktop) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "drone-sim [SHOW.toml]",
		Short: "Fly a drone over a stage and stream its pose as DMX",
		Long: `Fly a drone over a stage with a gamepad or the mouse, and stream its pose as
16-bit DMX over sACN. With no flags it multicasts on universe 1, address 1.
Flags override the show file.`,
		Example: `  drone-sim --dmx-rate 60
  drone-sim --dmx-to 10.0.0.5 --dmx-universe 7 --stage 40x25x12
  drone-sim --drones 50 --formation circle --record rehearsal.take
  drone-sim --headless --play rehearsal.take --loop show.toml`,
		Args:                       atMost(1),
		SuggestionsMinimumDistance: 2,
	}
	flags := newShowFlags(cmd)
	headless := cmd.Flags().Bool("headless", false, "stream with no window, and so with no gamepad")
	limit := durationFlag(cmd, 0, "stop after this long, such as 5s")
	flags.addWorld()
	flags.addShading()
	start := newStartFlags(cmd.Flags())
	takes := newTakeFlags(flags)
	flags.addPatch()
	flags.addOutputs()
	flags.addOSCListen()
	remote := newRemoteFlags(cmd.Flags())

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := flyOptions(cmd, args, flags, remote, *headless)
		if err != nil {
			return err
		}
		signal.Ignore(syscall.SIGPIPE) // a log that nobody reads any more must not end a show
		favourTheStream()
		options.Prepare = start.prepare
		options.Record = takes.record
		played, err := takes.find(&options.Show, cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		options.Play = played.reel
		if played.sequence != nil {
			options.Sequence = played.sequence.Name
		}
		run := d.runHeadless
		if !*headless {
			run = func(ctx context.Context, r *action.Runner) error { return adviseHeadless(d.runWindow(ctx, r)) }
			if err := d.window.Check(); err != nil {
				return adviseHeadless(err)
			}
		}
		if options.Remote, err = remote.open(cmd.ErrOrStderr()); err != nil {
			return err
		}
		s, err := session.New(options, time.Now())
		if err != nil {
			return err
		}
		actions := action.NewRunner(s)
		s.Run(actions.Beat)
		ctx, cancel := limit.within(cmd.Context())
		defer cancel()
		defer context.AfterFunc(ctx, s.Silence)() // on time, whatever else is stuck
		return cmp.Or(run(ctx, actions), actions.Close())
	}
	return cmd
}

// favourTheStream tunes the system and Go's runtime. A pacer that wakes while the window's goroutines
// hold every scheduler slot waits for milliseconds, and so does one that meets a garbage collection.
func favourTheStream() {
	const pacers, apiLanes = 2, 2
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + pacers + apiLanes)
	debug.SetGCPercent(300)
	system.AvoidThrottling()
}

// flyOptions reads the show, and finds what is wrong with it or the flags before anything starts.
func flyOptions(cmd *cobra.Command, args []string, flags *showFlags, remote *remoteFlags, headless bool) (session.Options, error) {
	options := session.Options{Assets: flags.assets, ConfigDir: configDir(), Remember: !headless, Log: cmd.ErrOrStderr()}
	options.Trackers = &dmx.TrackerReceiver{}
	var err error
	if options.Show, options.File, err = flags.load(args); err != nil {
		if _, missing := os.Stat(args[0]); missing != nil && len(cmd.SuggestionsFor(args[0])) > 0 {
			return options, usagef("%w; did you mean the command %s?", err, strings.Join(cmd.SuggestionsFor(args[0]), " or "))
		}
		return options, err
	}
	if err := remote.load(cmd.ErrOrStderr()); err != nil {
		return options, err
	}
	options.Override = func(s *show.Show, file show.File) error {
		remote.prepare(s, file)
		if err := flags.apply(s); err != nil {
			return err
		}
		return remote.finish(s)
	}
	checked := options.Show.Clone()
	if err := options.Override(&checked, options.File); err != nil {
		return options, err
	}
	return options, checkInterface(flags, checked)
}

func checkInterface(flags *showFlags, s show.Show) error {
	return flags.blame(setting.In("output", dmx.CheckInterface(s.Output.Interface)))
}

func configDir() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		dir = os.TempDir() // a service may have no home
	}
	return filepath.Join(dir, "drone-sim")
}

func durationFlag(cmd *cobra.Command, fallback time.Duration, usage string) *duration {
	d := &duration{Duration: fallback}
	cmd.Flags().Var(d, "duration", usage)
	return d
}

// within returns a context that ends after the duration, if one was given.
func (d *duration) within(ctx context.Context) (context.Context, context.CancelFunc) {
	if d.given {
		return context.WithTimeout(ctx, d.Duration)
	}
	return context.WithCancel(ctx)
}
