// Package apptest runs sessions for the tests of the packages above it. They have no heartbeat, send nothing
// and make no sound.
package apptest

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"drone-sim/input"
	"drone-sim/sim"
	"drone-sim/ui/internal/app/action"
	"drone-sim/ui/internal/app/assets"
	"drone-sim/ui/internal/app/session"
	"drone-sim/ui/internal/app/show"
)

// FlagUniverse is the universe that the flags of every such session choose. They also turn sACN off.
const FlagUniverse = 9

// Frame is the time from one tick of [App.Fly] to the next.
const Frame = 50 * time.Millisecond

// App is a session, its actions, and the folder that has its configuration and its files.
type App struct {
	*action.Runner
	Dir   string
	Stage *Performers

	t      testing.TB
	closed bool
}

// Start begins a session in a folder, with the show file there that has a name, or with none for an empty name.
func Start(t testing.TB, dir, name string) *App {
	t.Helper()
	return start(t, dir, name, true)
}

// StartForgetful is like [Start], but the session keeps nothing for the next, as with no window.
func StartForgetful(t testing.TB, dir, name string) *App {
	t.Helper()
	return start(t, dir, name, false)
}

func start(t testing.TB, dir, name string, remember bool) *App {
	t.Helper()
	options := session.Options{
		Assets: &assets.Library{}, Show: show.Default(), ConfigDir: dir, Remember: remember, Log: io.Discard,
		Unhurried: true, Muted: true,
		Prepare: func(*sim.World) (bool, error) { return false, nil },
		Override: func(s *show.Show, _ show.File) error {
			s.Output.SACN.On = false
			s.Output.Universe = FlagUniverse
			return nil
		},
	}
	stage := &Performers{}
	options.Trackers = stage
	var err error
	if name != "" {
		options.Show, options.File, err = options.Assets.Show(filepath.Join(dir, name))
	}
	if err != nil {
		t.Fatal(err)
	}
	// Its clock starts ahead of the wall's, so that only the test moves the world on, and never the stream's pacer.
	s, err := session.New(options, time.Now().Add(time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	a := &App{Runner: action.NewRunner(s), Dir: dir, Stage: stage, t: t}
	t.Cleanup(a.Quit)
	return a
}

// Folder returns a new folder with some files, by their names.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		Write(t, filepath.Join(dir, name), content)
	}
	return dir
}

// Write makes a file, and its folder.
func Write(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// Sample returns a file of the module's testdata folder, from a package four folders below the module's.
func Sample(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("..", "..", "..", "..", "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Path returns that of a file in the folder.
func (a *App) Path(name string) string { return filepath.Join(a.Dir, name) }

// Quit closes the session, unless that has been done.
func (a *App) Quit() {
	if !a.closed {
		a.closed = true
		_ = a.Close() // a test of a failed recording asks the transport
	}
}

// Settle finishes every job, without moving time on.
func (a *App) Settle() {
	for range 2 { // a tick may start the check of a take
		a.Jobs.Wait()
		a.Tick(a.Now)
	}
}

// Fly holds a command for some simulated seconds.
func (a *App) Fly(c input.Command, seconds float64) {
	for range int(seconds/Frame.Seconds() + 0.5) {
		a.Flight.Fly(c, Frame.Seconds())
		a.Tick(a.Now.Add(Frame))
	}
}

// Said reports whether a notice that is shown holds a text.
func (a *App) Said(text string) bool {
	for _, n := range a.Notices.Shown() {
		if strings.Contains(n.Text, text) {
			return true
		}
	}
	return false
}

// Must ends the test on an error.
func (a *App) Must(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatalf("%v; notices: %v", err, a.Notices.Shown())
	}
}

// Save writes the show to a file in the folder, and waits for that.
func (a *App) Save(name string) {
	a.t.Helper()
	a.Document.Save(a.Path(name), true, a.Must)
	a.Settle()
}
