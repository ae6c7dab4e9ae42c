package video

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"drone-sim/ui/internal/app/system"
)

const program = "ffmpeg"

// ErrNoFFmpeg is in the error of [CheckFFmpeg].
var ErrNoFFmpeg = errors.New("an MP4 needs the program ffmpeg, which is not on the PATH")

// CheckFFmpeg says how to get ffmpeg on this system, if it is missing.
func CheckFFmpeg() error {
	if _, err := exec.LookPath(program); err == nil {
		return nil
	}
	advice := map[string]string{
		"windows": `run "winget install Gyan.FFmpeg" in a terminal, then start drone-sim again`,
		"darwin":  `run "brew install ffmpeg", then start drone-sim from a terminal`,
		"linux":   `install your system's package, as with "sudo apt install ffmpeg"`,
	}
	return fmt.Errorf("%w. To get it, %s", ErrNoFFmpeg, cmp.Or(advice[runtime.GOOS], "see ffmpeg.org"))
}

// ffmpeg is the running program.
type ffmpeg struct {
	cmd   *exec.Cmd
	input io.WriteCloser
	said  lastWords
}

// startFFmpeg runs it in a folder, until the context ends.
func startFFmpeg(ctx context.Context, folder string, args []string) (*ffmpeg, error) {
	f := &ffmpeg{cmd: exec.CommandContext(ctx, program, args...)}
	f.cmd.Dir = folder
	f.cmd.Stderr = &f.said
	f.cmd.WaitDelay = 200 * time.Millisecond // a launcher's child may hold the pipes open after the launcher is killed
	var err error
	if f.input, err = f.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := system.StartInBackground(f.cmd); err != nil {
		return nil, fmt.Errorf("cannot start ffmpeg: %w", err)
	}
	return f, nil
}

// feed gives it a frame. If it takes no more, the error says why.
func (f *ffmpeg) feed(pixels []byte) error {
	if _, err := f.input.Write(pixels); err != nil {
		return cmp.Or(f.finish(), f.failure(errors.New("it ended before the last frame")))
	}
	return nil
}

// finish waits for it to write the rest of its file.
func (f *ffmpeg) finish() error {
	_ = f.input.Close()
	if err := f.cmd.Wait(); err != nil {
		return f.failure(err)
	}
	return nil
}

// abandon ends it, if it still runs.
func (f *ffmpeg) abandon() {
	_ = f.cmd.Process.Kill()
	_ = f.finish()
}

func (f *ffmpeg) failure(cause error) error {
	if said := f.said.String(); said != "" {
		return fmt.Errorf("ffmpeg failed (%w): %s", cause, said)
	}
	return fmt.Errorf("ffmpeg failed (%w)", cause)
}

// lastWords keeps the end of what is written to it.
type lastWords struct{ tail []byte }

func (l *lastWords) Write(data []byte) (int, error) {
	const most = 1000 // bytes
	l.tail = append(l.tail, data...)
	l.tail = l.tail[max(0, len(l.tail)-most):]
	return len(data), nil
}

// String returns the last few lines as one.
func (l *lastWords) String() string {
	const most = 4
	isLineEnd := func(char rune) bool { return char == '\n' || char == '\r' }
	lines := strings.FieldsFunc(strings.ToValidUTF8(string(l.tail), "?"), isLineEnd)
	return strings.Join(lines[max(0, len(lines)-most):], "; ")
}
