package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"drone-sim/ui/internal/app/action"
)

type failingWindow struct{}

func (failingWindow) Check() error { return nil }
func (failingWindow) Run(context.Context, *action.Runner, func(error)) error {
	return errors.New("the window failed: a device was plugged in")
}

// transcript is a log that any goroutine may write.
type transcript struct {
	sync.Mutex
	text strings.Builder
}

func (t *transcript) Write(b []byte) (int, error) {
	t.Lock()
	defer t.Unlock()
	return t.text.Write(b)
}

// flyUnseen runs a show on a desktop whose message box is answered at once, and returns what that said.
func flyUnseen(t *testing.T, content string, args ...string) (code int, offered string) {
	dir := t.TempDir()
	for _, variable := range []string{"XDG_CONFIG_HOME", "AppData", "HOME"} {
		t.Setenv(variable, dir)
	}
	path := filepath.Join(dir, "s.toml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	d := desktop{window: failingWindow{}, main: make(mainThread), unseen: len(args) > 0}
	d.offerQuit = func(message string) bool {
		offered = message
		return true
	}
	command := func() int { return execute(t.Context(), append(args, path, "--no-dmx"), io.Discard, &transcript{}, d) }
	code = d.main.serve(t.Context(), command, nil)
	return code, offered
}

func TestAFailedWindowEndsAShowUnlessItIsLocked(t *testing.T) {
	if code, offered := flyUnseen(t, "lock = false"); code != 1 || offered != "" {
		t.Errorf("unlocked: exit %d after %q", code, offered)
	}
	if code, offered := flyUnseen(t, "lock = true"); code != 0 || !strings.Contains(offered, "plugged in.\n\nThe show is locked") {
		t.Errorf("locked: exit %d after %q", code, offered)
	}
}

func TestAHeadlessRunWithNoConsoleOffersAWayToQuit(t *testing.T) {
	if code, offered := flyUnseen(t, "lock = false", "--headless"); code != 0 || !strings.Contains(offered, "without a window") {
		t.Errorf("exit %d after %q", code, offered)
	}
}

func TestACommandThatIgnoresItsContextIsGivenUp(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	stuck := func() int {
		interrupt()
		<-t.Context().Done()
		return 0
	}
	if code := make(mainThread).serve(ctx, stuck, func() int { return 7 }); code != 7 {
		t.Errorf("exit %d", code)
	}
}
